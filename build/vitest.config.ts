import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{electron,renderer,shared,e2e}/**/*.test.ts'],
    testTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 10 } },
    execArgv: ['--disable-warning=ExperimentalWarning'],
  },
});
