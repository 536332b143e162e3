import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { harness } from './core.ts';

export const bytes = (value) => Buffer.from(typeof value === 'string' ? value : JSON.stringify(value));
export const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, value]) => [name, bytes(value)])));

export async function started(config?) {
  const app = harness();
  await app.start(config);
  return app;
}

export async function bring(app, content, name = 'conversations.json') {
  const path = join(app.home, name);
  writeFileSync(path, content instanceof Uint8Array ? content : bytes(content));
  await app.core.transfers.import([path]);
  app.chatId = app.core.store.chats.list()[0]?.id;
  return app.core.transfers.current;
}

export const said = (app) =>
  app.path().flatMap((entry) => entry.text ?? entry.blocks?.flatMap(({ text }) => text ?? []) ?? []);
export const skips = ({ skipped }) => skipped.map(({ names }) => names).flat();
