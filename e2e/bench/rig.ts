import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { _electron } from '@playwright/test';
import { KEY, ModelDouble } from '../model/double.ts';
import { electronFlags, ROOT, scripted, writeJson } from '../support/servers.ts';

const quantile = (share) => (values) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
export const median = quantile(0.5);
export const p95 = quantile(0.95);

export async function repeat(times, measure) {
  const values = [];
  for (let n = 0; n < times; n++) values.push(await measure(n));
  return values;
}

/** A data folder and a model double, for one measurement. */
export class Rig {
  home = mkdtempSync(join(tmpdir(), 'trefoil-bench-'));
  model = new ModelDouble();

  get env() {
    const inherited = Object.entries(process.env).filter(([name]) => name !== 'ELECTRON_RUN_AS_NODE');
    return {
      ...Object.fromEntries(inherited),
      HOME: this.home,
      SHELL: '/bin/sh',
      TREFOIL_HOME: this.home,
      ANTHROPIC_API_KEY: KEY,
      ANTHROPIC_BASE_URL: this.model.url,
    };
  }

  configure(scripts, settings = {}) {
    const entries = scripts.map((script, n) => [`s${n}`, scripted(this.home, script).config]);
    writeJson(join(this.home, 'mcp.json'), { mcpServers: Object.fromEntries(entries) });
    writeJson(join(this.home, 'settings.json'), { permissions: { allow: ['mcp__s0'] }, ...settings });
  }

  async open() {
    this.app = await _electron.launch({
      executablePath: process.execPath,
      args: [ROOT, ...electronFlags],
      env: this.env,
    });
    this.page = await this.app.firstWindow();
    this.composer = this.page.getByLabel('Message', { exact: true });
    await this.composer.waitFor();
    await delay(2_000);
    return this.page;
  }

  async send(text, ...steps) {
    this.model.script(...steps);
    await this.composer.fill(text);
    await this.composer.press('Enter');
  }

  async turn(...steps) {
    const ending = `Turn ${(this.turns = (this.turns ?? 0) + 1)} is over.`;
    await this.send('Go', ...steps, ending);
    await this.page.waitForFunction(
      (text) => document.querySelector('[role=log][aria-busy=false]')?.textContent.includes(text),
      ending,
      { polling: 50 },
    );
    this.model.requests.length = 0;
  }

  /** Makes a request of the IPC contract, as the window does. */
  async request(name, input = {}) {
    const { ok, value, failure } = await this.page.evaluate(
      (call) => window.trefoil.request(...call),
      [name, input],
    );
    if (!ok) throw new Error(`${name} failed: ${failure.message}`);
    return value;
  }

  /** A call that arrives while main is busy can lose its answer, and is then made again. */
  inMain(run, argument) {
    return this.app.evaluate(run, argument).catch((error) => {
      if (!error.message.includes('garbage collected')) throw error;
      return this.inMain(run, argument);
    });
  }

  /** Has the system's file dialogs answer with this path. */
  pick(path) {
    return this.inMain(({ dialog }, filePath) => {
      dialog.showOpenDialog = async () => ({ filePaths: [filePath] });
      dialog.showSaveDialog = async () => ({ filePath });
    }, path);
  }

  /** The longest delay of main's event loop while `work` runs. */
  async longestBlock(work) {
    await this.inMain(() => {
      globalThis.lag ??= process.getBuiltinModule('perf_hooks').monitorEventLoopDelay({ resolution: 1 });
      globalThis.lag.enable();
      globalThis.lag.reset();
    });
    // The monitor misses a block that comes before its second tick.
    await delay(20);
    await work();
    return this.inMain(() => globalThis.lag.max / 1e6);
  }
}

export async function withRig(measure) {
  const rig = new Rig();
  await rig.model.start();
  try {
    return await measure(rig);
  } finally {
    await rig.app?.close();
    await rig.model.close();
    rmSync(rig.home, { recursive: true, force: true, maxRetries: 3 });
  }
}
