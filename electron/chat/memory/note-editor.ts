import { Problem } from '#shared/base/failure';
import { callId } from '#shared/chat/calls';
import type { Note } from '#shared/chat/memory';
import { truncate } from '#shared/text/format';
import { hasRoomFor, memoryFull, tidyNote } from '../../context/notes';
import type { EntryBody } from '../../store/entries/entry';
import { saveIfPossible } from '../../store/sqlite/faults';
import type { Store } from '../../store/store';
import type { Organiser } from '../organiser';
import { toolUsesOf } from '../turn/record';

const DELETED = { note: '[The user has since deleted this note.]' };

/** What the person does to notes. */
export class NoteEditor {
  constructor(
    private readonly store: Store,
    private readonly organiser: Organiser,
  ) {
    const due = store.notes.dueForErasing();
    if (due.length > 0) saveIfPossible(() => this.#erase(due));
  }

  /** `undoneIn` is the chat whose line was clicked, and in which Claude is told of it. */
  change(id: string, change: Partial<Pick<Note, 'text' | 'project' | 'state'>>, undoneIn?: string): void {
    const { notes, projects, chats } = this.store;
    const before = this.#get(id);
    const note = { ...before, ...change, text: tidyNote(change.text ?? before.text) };
    if (note.project) projects.get(note.project);
    if (note.state === 'kept' && !hasRoomFor(notes, note))
      throw new Problem(`${memoryFull()} Shorten or delete some first.`);
    notes.save(note, undoneIn);
    if (note.text === before.text) return;
    chats.addEmptyDeleted();
    this.organiser.eraseDeleted();
  }

  delete(id: string): void {
    const { notes } = this.store;
    const note = this.#get(id);
    notes.markDeleted(id);
    this.organiser.offerUndo({
      description: `Deleted the note “${truncate(note.text, 40)}”`,
      undo: () =>
        notes.has(id) &&
        notes.save({
          ...note,
          state: note.state === 'kept' && !hasRoomFor(notes, note) ? 'waiting' : note.state,
        }),
      finish: () => saveIfPossible(() => this.#erase([note])),
    });
  }

  /** They must not become every chat's. */
  eraseOfProject(projectId: string): void {
    const { notes } = this.store;
    this.#erase([...notes.list(), ...notes.dueForErasing()].filter(({ project }) => project === projectId));
  }

  #get(id: string): Note {
    const note = this.store.notes.find(id);
    if (!note) throw new Problem('That note has been deleted.');
    return note;
  }

  #erase(doomed: Note[]): void {
    const { store } = this;
    store.transaction(() => {
      for (const note of doomed) {
        this.#takeOutOfChat(note);
        store.notes.remove(note.id);
      }
      store.chats.addEmptyDeleted();
    });
    this.organiser.eraseDeleted();
  }

  /** The call that kept the note holds its words too. */
  #takeOutOfChat({ id, chatId }: Note): void {
    const { calls, entries } = this.store;
    for (const call of chatId ? calls.keeping(chatId, id) : []) {
      let useId: string | undefined;
      const without = (body: EntryBody): EntryBody => {
        if (body.kind === 'results')
          return {
            ...body,
            results: body.results.map((one) =>
              one.toolUseId === useId ? { ...one, blocks: call.outcome?.blocks ?? [] } : one,
            ),
          };
        if (body.kind !== 'assistant' || useId) return body;
        useId = toolUsesOf(body).find((_, position) => callId(call.entryId, position) === call.id)?.id;
        const blocks = body.blocks.map((block) =>
          block.type === 'tool_use' && block.id === useId ? { ...block, input: DELETED } : block,
        );
        return { ...body, blocks };
      };
      entries.redact(call.chatId, call.entryId, without);
      calls.save({ ...call, arguments: DELETED, strangers: undefined });
    }
  }
}
