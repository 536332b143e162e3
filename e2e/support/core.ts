import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { imageSize } from 'image-size';
import { expect, onTestFinished } from 'vitest';
import { contextCost } from '../../electron/chat/request/cost';
import { createCore } from '../../electron/core';
import { Store } from '../../electron/store/store';
import { KEY, ModelDouble } from '../model/double.ts';
import { startProcess } from './processes.ts';
import { scripted, writeJson } from './servers.ts';

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'trefoil-unit-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

const cipher = ['aes-256-ctr', randomBytes(32), randomBytes(16)];
/** The desktop's keychain and image decoder need a window, and are covered end to end. These take their place. */
export const keychain = {
  isAvailable: () => true,
  encrypt: (text) => createCipheriv(...cipher).update(text),
  decrypt: (sealed) =>
    createDecipheriv(...cipher)
      .update(sealed)
      .toString(),
};

async function fitImage(bytes) {
  try {
    return { images: [imageSize(bytes)], pages: 1 };
  } catch {
    return undefined;
  }
}

/** The scripts' own runtime, in a thread. The page that walls it in, and measures its memory, is covered end to end. */
async function startScript({ onMessage, onGone }) {
  const worker = (await import('./script.worker.ts?nodeWorker')).default();
  await once(worker.on('message', onMessage).on('error', onGone), 'online');
  return {
    send: (message) => worker.postMessage(message),
    usage: () => ({ processorMs: worker.performance.eventLoopUtilization().active, megabytes: 0 }),
    end: () => void worker.terminate(),
  };
}

/** Trefoil without its window: real SQLite, real servers, and the model double. */
export class Harness {
  home = mkdtempSync(join(tmpdir(), 'trefoil-core-'));
  model = new ModelDouble();
  opened = [];

  scripted = (script) => scripted(this.home, script);

  configure({ servers, settings }) {
    if (servers)
      writeJson(join(this.home, 'mcp.json'), typeof servers === 'string' ? servers : { mcpServers: servers });
    if (settings) writeJson(join(this.home, 'settings.json'), settings);
    this.core?.servers.file.reload();
    this.core?.settings.reload();
  }

  async start({ env = this.env ?? {}, ready = true, capabilities = undefined, ...config } = {}) {
    this.env = env;
    if (!this.model.url) await this.model.start();
    await this.stop();
    this.configure(config);
    const base = {
      PATH: process.env.PATH,
      HOME: this.home,
      ANTHROPIC_API_KEY: KEY,
      ANTHROPIC_BASE_URL: this.model.url,
    };
    const openBrowser = async (url) => void this.opened.push(url);
    const { close, ...parts } = createCore(
      {
        home: this.home,
        env: { ...base, ...env },
        fetch,
        keychain,
        fitImage: ({ blob }) => fitImage(this.core.store.blobs.read(blob)),
        locale: () => 'de-CH',
        startProcess,
        startScript,
        openBrowser,
        terminalEnv: async () => ({ ...base, ...env }),
      },
      capabilities,
    );
    this.core = Object.assign({ close }, ...Object.values(parts));
    this.chatId ??= this.core.store.chats.blank();
    this.core.servers.start();
    if (ready) await this.settled();
    return this.core;
  }

  async stop() {
    await this.core?.close();
    this.core = undefined;
  }

  settled = () =>
    expect
      .poll(() => this.core.servers.all.filter(({ status }) => status.state === 'starting').length)
      .toBe(0);
  status = (server) => this.core.servers.get(server).status;
  idle = () => expect.poll(() => this.core.conversation.jobs.activities[this.chatId]).toBeUndefined();
  chat = () => this.core.chat(this.chatId);
  chooseModel = (provider, model) => this.core.store.chats.setOptions(this.chatId, { provider, model });
  cost = () => contextCost(this.chat(), this.core.briefing);
  path = () => this.core.store.entries.path(this.chatId);
  calls = () => this.core.store.calls.between(this.chatId, 0, Number.MAX_SAFE_INTEGER);
  notices = () => this.path().flatMap((entry) => (entry.kind === 'notice' ? [entry.text] : []));

  /** Reads bytes as a file that was dropped on the chat. */
  async read(name, bytes, options = {}) {
    const { reader } = this.core;
    return reader.read(this.chatId, name, await reader.upload(this.chatId, bytes), options);
  }

  async send(text, ...steps) {
    this.model.script(...steps);
    await this.core.conversation.send(this.chatId, text);
  }

  async turn(text, ...steps) {
    await this.send(text, ...steps);
    await this.idle();
  }

  async question() {
    await expect.poll(() => this.core.questions.list.length).toBeGreaterThan(0);
    return this.core.questions.list[0];
  }

  async answer(given) {
    const question = await this.question();
    expect(await this.core.questions.answer(question.id, given)).toEqual({});
    return question;
  }

  async dispose() {
    await this.stop();
    await this.model.close();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 3 });
    expect(this.model.rejections).toEqual([]);
  }
}

export function harness() {
  const made = new Harness();
  onTestFinished(() => made.dispose());
  return made;
}

export function openStore(home = temporaryFolder()) {
  const store = new Store(home, startProcess);
  onTestFinished(() => store.isOpen && store.close());
  return store;
}

export const BYPASS = { permissions: { defaultMode: 'bypassPermissions' } };

/** The index's own timer would interrupt the work, so the index catches up first. */
export async function runUpkeep(store) {
  await store.search.catchUp();
  await store.upkeep.run();
}
