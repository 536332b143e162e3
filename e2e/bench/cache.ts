import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_PIN, DAY_TOOLS, scriptedDay } from '../support/scripted-day.ts';
import { row } from './rows.ts';

export async function cache(rig) {
  rig.configure([{ tools: DAY_TOOLS }], { webSearch: true });
  const path = join(rig.home, 'harbour.txt');
  writeFileSync(path, DAY_PIN);
  const page = await rig.open();
  const projectId = await rig.request('projects.create', { name: 'Harbour' });
  await rig.request('projects.change', { projectId, change: { pinned: [{ kind: 'file', path }] } });
  const chats = [];
  for (const { chat, text, steps } of scriptedDay()) {
    if (chats[chat]) await page.getByRole('button', { name: chats[chat], exact: true }).click();
    else await rig.request('chats.new', { projectId: chat < 2 ? projectId : undefined });
    await page
      .getByRole('heading', { level: 1, name: chats[chat] ?? /^(?!.*Question)/ })
      .first()
      .waitFor();
    // A chat is named after its first message.
    chats[chat] ??= text;
    await rig.send(text, ...steps);
    await page.locator('[role=log][aria-busy=false]', { hasText: text }).waitFor();
  }
  const total = (kind) => rig.model.cache.uses.reduce((sum, use) => sum + use[kind], 0);
  const share = total('read') / total('shared');
  return [row('shared tokens read from the cache', `${(100 * share).toFixed(1)}%`, '99%', share >= 0.99)];
}
