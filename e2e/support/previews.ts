import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from './app.ts';

export const fence = (info, code) =>
  `\`\`\`${info}\n${typeof code === 'string' ? code : JSON.stringify(code)}\n\`\`\`\n\n`;
export const card = (trefoil, name) => trefoil.transcript.getByRole('group', { name, exact: true }).last();
export const inside = (place) => place.frameLocator('iframe');

export async function reply(trefoil, text, ...before) {
  trefoil.model.script(
    ...before,
    (request) => `${typeof text === 'string' ? text : text(request)}Shown ${request.messages.length}.`,
  );
  const count = trefoil.model.requests.length;
  await trefoil.send('Show me');
  await expect.poll(() => trefoil.model.requests.length).toBe(count + before.length + 1);
  await trefoil.finished(`Shown ${trefoil.model.last.messages.length}.`);
}

export async function saved(trefoil, place, format) {
  const path = join(trefoil.folder, crypto.randomUUID());
  await trefoil.answerFileDialogs(path);
  await trefoil.button(/^Save/, place).click();
  if (format) await trefoil.page.getByRole('menuitem', { name: format }).click();
  await expect.poll(() => existsSync(path) && readFileSync(path).length).toBeGreaterThan(0);
  return readFileSync(path, 'latin1');
}
