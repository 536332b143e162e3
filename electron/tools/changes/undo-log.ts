import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Direction } from '#shared/chat/changes';
import { stringifyJson } from '#shared/json/exact-json';
import { tryParseJson } from '#shared/json/json';
import { undoFolderIn } from '../../store/upkeep/undo-folder';

export interface Undone {
  at: number;
  direction: Direction;
  path: string;
  /** The entry of the call that had made the change. */
  entryId: number;
}

/** What the person has undone and redone in each chat, so that a request need not read every call to find out. */
export class UndoLog {
  constructor(private readonly home: string) {}

  add(chatId: string, events: Undone[]): void {
    const file = this.#fileOf(chatId);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    // The line break comes first, so that a line which an exit cut short spoils no other.
    appendFileSync(file, events.map((event) => `\n${stringifyJson(event)}`).join(''), { mode: 0o600 });
  }

  of(chatId: string): Undone[] {
    const file = this.#fileOf(chatId);
    const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
    return lines.flatMap((line) => (tryParseJson(line) as Undone | undefined) ?? []);
  }

  #fileOf(chatId: string): string {
    return join(undoFolderIn(this.home), chatId, 'undone.jsonl');
  }
}
