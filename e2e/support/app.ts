import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { _electron, test as base, expect } from '@playwright/test';
import { KEY, ModelDouble } from '../model/double.ts';
import { inspect } from './inspect.ts';
import { startKeyring } from './keyring.ts';
import { electronFlags, readLines, ROOT, scripted, workshopHttp, writeJson } from './servers.ts';

/** Chromium's temporary files come and go. */
function readIfThere(path) {
  try {
    return readFileSync(path);
  } catch (error) {
    if (error.code === 'ENOENT') return '';
    throw error;
  }
}

const executablePath = createRequire(import.meta.url)('electron');
const NOT_INHERITED = /^(ANTHROPIC_|MCP_|MAX_MCP_|ELECTRON_|DBUS_SESSION|XDG_CONFIG|CLAUDE_|TREFOIL_LIVE_)/;
/** Playwright's own checks slow to one a second, which every launch would wait out. */
const OFTEN = { intervals: [50] };

/** The built app in real Electron, with a data folder of its own. */
class Trefoil {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'trefoil-e2e-')));
  home = join(this.folder, 'home');
  /** Another copy of the app to run, instead of the checkout's. */
  installed;
  pageErrors = [];
  cleanups = [];

  constructor(model) {
    this.model = model;
    mkdirSync(this.home);
    // Stands in for the system's browser, and notes what it was given.
    this.write('bin/xdg-open', `#!/bin/sh\nprintf '%s\\n' "$1" >> '${this.folder}/opened'\n`, 0o755);
  }

  write(name, content, mode?) {
    const path = join(this.folder, name);
    mkdirSync(join(path, '..'), { recursive: true });
    writeFileSync(path, content, { mode });
    return path;
  }

  configure({ servers, settings }) {
    if (servers)
      writeJson(join(this.home, 'mcp.json'), typeof servers === 'string' ? servers : { mcpServers: servers });
    if (settings) writeJson(join(this.home, 'settings.json'), settings);
  }

  scripted = (script) => scripted(this.folder, script);
  opened = () => readLines(join(this.folder, 'opened'));
  settings = () => JSON.parse(readFileSync(join(this.home, 'settings.json'), 'utf8'));

  inspect = (name) => inspect(this.page, name);

  /** What `launch` needs in order to have a keyring. */
  async keyring() {
    const { launch, close, isReady = () => true } = await startKeyring(this.folder);
    this.cleanups.push(close);
    await expect.poll(isReady).toBe(true);
    return launch;
  }

  async workshopHttp() {
    const server = await workshopHttp();
    this.cleanups.push(server.close);
    return server;
  }

  /** Every file in the data folder that holds `text`. */
  filesHolding(text) {
    const files = readdirSync(this.home, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    return files
      .map((file) => join(file.parentPath, file.name))
      .filter((path) => readIfThere(path).includes(text));
  }

  async launch({ env = this.env ?? {}, args = this.args ?? [], ready = true, ...config } = {}) {
    Object.assign(this, { env, args });
    this.configure(config);
    const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name));
    const own = {
      TREFOIL_HOME: this.home,
      HOME: this.folder,
      SHELL: '/bin/sh',
      ANTHROPIC_API_KEY: KEY,
      ANTHROPIC_BASE_URL: this.model.url,
      PATH: join(this.folder, 'bin') + delimiter + process.env.PATH,
    };
    this.app = await _electron.launch({
      executablePath: this.installed ?? executablePath,
      cwd: this.folder,
      args: [...(this.installed ? [] : [ROOT]), ...electronFlags, ...args],
      env: Object.fromEntries(
        Object.entries({ ...Object.fromEntries(inherited), ...own, ...env }).filter(
          ([, value]) => value !== undefined,
        ),
      ),
    });
    const page = (this.page = await this.app.firstWindow());
    // Only Linux opens links through a program on the PATH.
    if (process.platform !== 'linux')
      await this.inMain(
        ({ shell }, log) => {
          shell.openExternal = async (url) => process.getBuiltinModule('fs').appendFileSync(log, `${url}\n`);
        },
        join(this.folder, 'opened'),
      );
    page.on('pageerror', (error) => this.pageErrors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && this.pageErrors.push(message.text()));
    this.composer = page.getByLabel('Message', { exact: true });
    this.transcript = page.getByLabel('Conversation');
    this.dialog = page.getByRole('dialog').or(page.getByRole('alertdialog'));
    this.chips = page.getByRole('list', { name: 'Attachments' }).getByRole('listitem');
    const starting = page.getByRole('list', { name: 'Server status' }).getByText('Starting');
    await expect.poll(() => page.locator('h1').first().isVisible(), OFTEN).toBe(true);
    if (ready) await expect.poll(() => starting.count(), OFTEN).toBe(0);
    return page;
  }

  /** Runs in a task of its own: when the inspector interrupts running code instead, its answer can be lost. */
  inMain(work, argument?) {
    return this.app.evaluate(
      (electron, [source, given]) =>
        new Promise((resolve) => setImmediate(resolve)).then(() => (0, eval)(source)(electron, given)),
      [`(${work})`, argument],
    );
  }

  async kill() {
    const exited = once(this.app.process(), 'exit');
    this.app.process().kill('SIGKILL');
    await exited;
  }

  async restart(options?) {
    await this.app.close();
    return this.launch(options);
  }

  button = (name, within = this.page) =>
    within.getByRole('button', { name, exact: typeof name === 'string' });
  option = (name) => this.page.getByRole('option', { name });
  card = (name) => this.transcript.getByRole('group', { name: `Tool call ${name}` });
  runs = () => this.transcript.locator('[data-run]');

  /** Opens every folded run of calls. */
  async unfold() {
    for (const run of await this.runs().all())
      if ((await run.getAttribute('aria-expanded')) === 'false') await run.click();
  }

  /** Opens every card of this tool, wherever it is folded, and gives them. */
  async openCards(name) {
    await this.unfold();
    for (const card of await this.card(name).all()) {
      const heading = card.getByRole('button').first();
      if ((await heading.getAttribute('aria-expanded')) === 'false') await heading.click();
    }
    return this.card(name);
  }

  answer = (name) => this.button(name, this.dialog).click();

  /** Chooses from the dialog's More menu. Of two items with one name, the first is for this chat. */
  async more(name) {
    await this.answer('More');
    await this.page.getByRole('menuitem', { name }).first().click();
  }

  /** A question ignores keys until it has been on screen long enough to be seen. */
  async answerByKey(key) {
    await expect(this.dialog.getByRole('button').first()).toBeEnabled();
    await this.page.keyboard.press(key);
  }

  async send(text) {
    await this.composer.fill(text);
    await this.composer.press('Enter');
  }

  /** Waits for this text, and then for the turn to be over. */
  async finished(text) {
    await expect(this.transcript).toContainText(text);
    await expect(this.button('Send')).toBeVisible();
  }

  /** Scripts the model, ending on a reply that is new, sends a message and waits for that reply. */
  async turn(text, ...steps) {
    const ending = `Reply ${this.model.requests.length} is done.`;
    this.model.script(...steps, ending);
    await this.send(text);
    await this.finished(ending);
  }

  async pick(query, option = query) {
    await this.page.keyboard.press('ControlOrMeta+k');
    await this.page.keyboard.type(query);
    await this.option(option).first().click();
  }

  async openContext() {
    await this.button(/^Used in this chat/).click();
    await this.page.getByRole('menuitem', { name: 'The whole context' }).click();
  }

  async chooseMode(label) {
    await this.button(/^Permission mode/).click();
    await this.page.getByRole('menuitemradio', { name: label }).click();
  }

  /** The system's file dialogs cannot be driven, so this gives the answer that a person would. */
  async answerFileDialogs(path) {
    await this.inMain(({ dialog }, chosen) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen].flat() });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: chosen });
    }, path);
  }

  async dispose() {
    await this.app?.close().catch(() => undefined);
    for (const cleanup of this.cleanups) await cleanup();
    const logged = readLines(join(this.home, 'logs/main.log'));
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
    return logged;
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  model: async ({}, provide) => {
    const model = await new ModelDouble().start();
    await provide(model);
    await model.close();
    expect(model.rejections, 'requests that the API would refuse').toEqual([]);
  },
  trefoil: async ({ model }, provide, info) => {
    const trefoil = new Trefoil(model);
    await provide(trefoil);
    if (info.status !== 'passed')
      await trefoil.page
        ?.screenshot({ path: info.outputPath('failure.png'), timeout: 5_000 })
        .catch(() => undefined);
    expect(await trefoil.dispose(), 'errors in the main process').toEqual([]);
    expect(trefoil.pageErrors, 'errors in the page').toEqual([]);
  },
});

export const allowing = (...servers) => ({
  permissions: { allow: servers.map((server) => `mcp__${server}`) },
});

export { expect };
