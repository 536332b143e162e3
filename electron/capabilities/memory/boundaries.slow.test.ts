import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resultsIn, systemOf, use } from '../../../e2e/model/double.ts';
import { MODELS } from '../../../e2e/model/models.ts';
import { Harness } from '../../../e2e/support/core.ts';

const PROVIDERS = ['default', 'other'];
const kinds = [
  'chat',
  'chat',
  'say',
  'say',
  'note',
  'note',
  'move',
  'delete',
  'provider',
  'memory',
  'moveNote',
  'deleteNote',
  'folder',
  'deleteProject',
  'import',
  'restart',
];
const step = fc.record({ kind: fc.constantFrom(...kinds), which: fc.nat(), choice: fc.nat() });

/** Does each step to the app and to a plain model of it. Every text has a mark, such as "mark7x", that can be traced. */
class World {
  chats = [];
  notes = [];
  projects = [];
  marks = 0;
  app = new Harness();

  async begin() {
    const { app } = this;
    await app.model.start();
    // One double plays both providers, and the second has no key.
    app.model.key = undefined;
    const providers = { other: { address: app.model.url } };
    await app.start({
      settings: { providers, permissions: { allow: ['trefoil_recall'] }, writeTitles: false },
    });
    for (const name of ['a', 'b']) {
      const [folder, mark] = [join(app.home, name), this.mark()];
      mkdirSync(folder);
      writeFileSync(join(folder, 'file.txt'), `topic ${mark}`);
      this.projects.push({
        id: app.core.store.projects.create({ name, folders: [folder], searched: [folder] }),
        folder,
        mark,
        isSearched: true,
      });
    }
  }

  mark = () => `mark${this.marks++}x`;
  place = (n) => [undefined, ...this.projects][n % (this.projects.length + 1)];

  async say(chat, ...steps) {
    const mark = this.mark();
    this.app.chatId = chat.id;
    await this.app.turn(`topic ${mark}`, ...steps, `On topic ${mark}`);
    chat.said.push({ mark, provider: chat.provider });
  }

  open(project, provider) {
    const chat = {
      id: (this.app.chatId = this.app.core.projectChats.newChat(project?.id)),
      project,
      provider,
      said: [],
    };
    this.app.chooseModel(provider, MODELS[0].id);
    return chat;
  }

  async take({ kind, which, choice }) {
    const { app } = this;
    const { core } = app;
    const [chat, note, project] = [this.chats, this.notes, this.projects].map(
      (all) => all[which % all.length],
    );
    if (kind === 'chat' || !chat) {
      this.chats.push(this.open(this.place(which), PROVIDERS[choice % 2]));
      return this.say(this.chats.at(-1));
    }
    app.chatId = chat.id;
    if (kind === 'say') await this.say(chat);
    if (kind === 'note' && !chat.isOut) {
      const mark = this.mark();
      await this.say(chat, use('trefoil_remember', { note: `topic ${mark}` }));
      this.notes.push({ id: app.calls().at(-1).outcome.note.id, mark, project: chat.project });
    }
    if (kind === 'move') core.projectChats.move(chat.id, (chat.project = this.place(choice))?.id);
    if (kind === 'delete') await core.organiser.delete(this.chats.splice(this.chats.indexOf(chat), 1)[0].id);
    if (kind === 'provider') app.chooseModel((chat.provider = PROVIDERS[choice % 2]), MODELS[0].id);
    if (kind === 'memory') app.chat().switchFeature('memory', !(chat.isOut = !chat.isOut));
    if (kind === 'moveNote' && note)
      core.noteEditor.change(note.id, { project: (note.project = this.place(choice))?.id ?? null });
    if (kind === 'deleteNote' && note)
      core.noteEditor.delete(this.notes.splice(this.notes.indexOf(note), 1)[0].id);
    if (kind === 'folder' && project) {
      project.isSearched = !project.isSearched;
      core.projectChats.change(project.id, { searched: project.isSearched ? [project.folder] : [] });
    }
    if (kind === 'deleteProject' && project) {
      await core.projectChats.delete(this.projects.splice(this.projects.indexOf(project), 1)[0].id);
      this.notes = this.notes.filter((one) => one.project !== project);
      for (const one of this.chats) if (one.project === project) one.project = undefined;
    }
    if (kind === 'restart') await app.start();
    if (kind === 'import') await this.moveHouse();
  }

  /** Everything goes to a new computer, where notes and folders wait for a yes. */
  async moveHouse() {
    const archive = join(this.app.home, 'all.zip');
    await this.app.core.transfers.export(archive);
    const { value: settings } = this.app.core.settings;
    const folder = this.app.home;
    this.app.home = join(folder, 'next');
    mkdirSync(this.app.home);
    await this.app.start({
      settings: {
        providers: { other: { address: this.app.model.url } },
        permissions: settings.permissions,
        writeTitles: false,
      },
    });
    await this.app.core.transfers.import([archive]);
    this.notes = [];
    for (const project of this.projects) Object.assign(project, { isSearched: false });
    for (const { id, folder: own } of this.projects)
      this.app.core.projectChats.change(id, { folders: [own] });
  }

  /** A new chat searches, lists and opens all that it can. Gives how many marks it was rightly told. */
  async probe(project, provider) {
    const { app } = this;
    const { id } = this.open(project, provider);
    const inputs = [
      { query: 'topic' },
      {},
      ...Array.from({ length: 70 }, (_, n) => ({ open: `chat-${n + 1}` })),
    ];
    await app.turn('Probe', { calls: inputs.map((input) => ({ name: 'trefoil_recall', input })) }, 'Probed.');
    const marksIn = (text) => new Set(text.match(/mark\d+x/g));
    const recalled = marksIn(
      resultsIn(app.model.last)
        .map(({ text }) => text)
        .join(),
    );
    const chats = this.chats.filter((chat) => chat.project === project && !chat.isOut);
    const allowed = chats.flatMap(({ said }) =>
      said.filter((one) => one.provider === provider).map(({ mark }) => mark),
    );
    if (project?.isSearched) allowed.push(project.mark);
    expect([...recalled].filter((mark) => !allowed.includes(mark))).toEqual([]);
    const notes = this.notes.filter((note) => !note.project || note.project === project);
    expect(marksIn(systemOf(app.model.last))).toEqual(new Set(notes.map(({ mark }) => mark)));
    await app.core.organiser.delete(id);
    return recalled.size;
  }
}

test(
  'no note, chat or document crosses a project, a provider, a deletion or a switch',
  { timeout: 300_000 },
  async () => {
    let told = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 14 }), async (steps) => {
        const world = new World();
        const { home } = world.app;
        try {
          await world.begin();
          for (const next of steps) await world.take(next);
          for (const project of [undefined, ...world.projects])
            for (const provider of PROVIDERS) told += await world.probe(project, provider);
        } finally {
          world.app.home = home;
          await world.app.dispose();
        }
      }),
      { seed: 27, numRuns: 20, endOnFailure: true },
    );
    expect(told).toBeGreaterThan(60);
  },
);
