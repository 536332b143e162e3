import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: '../e2e',
  testMatch: '*.spec.ts',
  projects: [
    { name: 'quick', testIgnore: /[\\/]e2e[\\/](slow|live)[\\/]/ },
    { name: 'slow', testDir: '../e2e/slow' },
    { name: 'live', testDir: '../e2e/live' },
  ],
  outputDir: '../test-results',
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
});
