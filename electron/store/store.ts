import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Emitter } from '#shared/base/emitter';
import type { Call } from '#shared/chat/calls';
import type { DamagedCopy } from '#shared/settings/settings';
import type { StartProcess } from '../base/workers/jobs';
import { Versions } from './versions';
import { ActivityLog } from './activity/activity';
import { Blobs } from './blobs';
import { Calls, NO_ENTRY } from './calls';
import { Chats } from './chats';
import { Entries } from './entries/entries';
import { ChatFiles } from './files';
import { Grants } from './grants';
import { openMigrated } from './migrations';
import { Notes } from './notes';
import { Projects } from './projects';
import { eraseRecollections } from './recollections';
import { Remembered } from './remembered';
import { repair } from './repair/repair';
import { PastChats } from './search/past-chats';
import { Search } from './search/search';
import { TextIndex } from './search/text-index';
import { SkillDrafts } from './skill-drafts';
import { SkillGrants } from './skill-grants';
import { Spending } from './spending';
import { damagedCopiesOf, keepCopyIfMissing, removeDatabase } from './sqlite/copies';
import { Database } from './sqlite/database';
import { saveIfPossible } from './sqlite/faults';
import { Unsent } from './unsent';
import { Upkeep } from './upkeep/upkeep';
import { WholeChats } from './whole-chats';

/** Everything that is kept in trefoil.db and beside it. */
export class Store {
  readonly chats: Chats;
  readonly projects: Projects;
  readonly entries: Entries;
  readonly calls: Calls;
  readonly activity: ActivityLog;
  readonly whole: WholeChats;
  readonly unsent: Unsent;
  readonly spending: Spending;
  readonly grants: Grants;
  readonly notes: Notes;
  readonly skillDrafts: SkillDrafts;
  readonly skillGrants: SkillGrants;
  readonly blobs: Blobs;
  readonly search: Search;
  readonly pastChats: PastChats;
  readonly upkeep: Upkeep;
  /** It comes after the work that met the damage, so listeners may read. */
  readonly repaired = new Emitter();
  /** What the last repair found, until the person has been told. */
  repairReport?: string;
  readonly #database: Database;
  readonly #index: TextIndex;

  constructor(home: string, startProcess: StartProcess) {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    const [path, blobs] = [join(home, 'trefoil.db'), join(home, 'blobs')];
    this.repairReport = keepCopyIfMissing(path);
    const makeWay = (): boolean => this.upkeep.interrupt();
    const database = (this.#database = new Database(path, {
      open: () => openMigrated(path),
      repair: () => (this.repairReport = repair(path)),
      makeWay,
    }));
    database.repaired.on(() => queueMicrotask(() => this.repaired.emit()));
    this.#index = new TextIndex(join(home, 'search.db'), makeWay);
    this.upkeep = new Upkeep({ database, index: this.#index.database, blobs }, startProcess);
    this.blobs = new Blobs(blobs);
    this.search = new Search(database, this.#index, this.blobs);
    this.pastChats = new PastChats(database, this.#index, this.search, this.blobs);
    this.chats = new Chats(database);
    this.projects = new Projects(database);
    this.entries = new Entries(database);
    this.calls = new Calls(database);
    this.activity = new ActivityLog(database);
    this.whole = new WholeChats(database);
    this.unsent = new Unsent(database);
    this.spending = new Spending(database);
    this.notes = new Notes(database);
    this.skillDrafts = new SkillDrafts(database);
    this.skillGrants = new SkillGrants(database);
    this.grants = new Grants(home, database);
    for (const change of [this.entries.appended, this.entries.branched])
      change.on(() => this.search.indexSoon());
  }

  get isOpen(): boolean {
    return this.#database.isOpen;
  }

  get damagedCopies(): DamagedCopy[] {
    return damagedCopiesOf(this.#database.path);
  }

  deleteDamagedCopy(path: string): void {
    if (this.damagedCopies.some((copy) => copy.path === path)) removeDatabase(path);
  }

  filesOf(chatId: string): ChatFiles {
    return new ChatFiles(chatId, this.#database, this.blobs, new Versions(chatId, this.entries, this.blobs));
  }

  /** Everything that `work` writes is saved, or none of it. */
  transaction<T>(work: () => T): T {
    return this.#database.transaction(work);
  }

  afterCommit(act: () => void): void {
    this.#database.afterCommit(act);
  }

  /** Call this once for each topic: the result caches its values, so two for one topic would disagree. */
  remember<Value>(topic: string): Remembered<Value> {
    return new Remembered<Value>(this.#database, topic);
  }

  /** Has the chats that are marked as deleted erased at the next quiet moment, apart from those `spared`. */
  purgeDeleted(spared: string[] = []): void {
    const doomed = this.chats.deleted().filter((id) => !spared.includes(id) && this.#keepOnRecord(id));
    if (doomed.length > 0) saveIfPossible(() => eraseRecollections(this, doomed));
    this.upkeep.erase(doomed);
  }

  close(): void {
    this.upkeep.close();
    this.#index.database.close();
    this.#database.close();
  }

  /** The Servers screen's calls outlast their scratch chat, though their results do not. False if they are still in it. */
  #keepOnRecord(chatId: string): boolean {
    const left = (): Call[] => this.calls.between(chatId, NO_ENTRY, NO_ENTRY);
    if (left().length === 0) return true;
    saveIfPossible(() =>
      this.transaction(() => {
        const record = this.chats.record();
        for (const call of left()) this.calls.save({ ...call, chatId: record, outcome: undefined });
      }),
    );
    return left().length === 0;
  }
}
