import { Problem } from '#shared/base/failure';
import { type Note, REMEMBER_TOOL } from '#shared/chat/memory';
import { asString, type JsonObject } from '#shared/json/json';
import { hasRoomFor, memoryFull, newNoteId, tidyNote } from '../../context/notes';
import type { ToolDefinition } from '../../servers/catalog';
import type { Entry, Path } from '../../store/entries/entry';
import { isWebResult } from '../../store/entries/web-blocks';
import type { Store } from '../../store/store';
import { type ChatFacts, textResult, type Tool, type ToolResult } from '../../tools/capability';

export const REMEMBER: ToolDefinition = {
  name: REMEMBER_TOOL,
  title: 'Remember',
  description:
    'Keeps one short `note` for later chats, or drops the note whose id is `forget`. Use it when the user asks you to remember or forget, or states a lasting preference. Never keep secrets.',
  inputSchema: { type: 'object', properties: { note: { type: 'string' }, forget: { type: 'string' } } },
  labels: { readOnly: false, destructive: false, openWorld: false },
  meta: {},
};

/** Anything that neither the person nor Claude wrote here. This tool's own results do not count. */
function holdsOutsideText(path: Path): boolean {
  const own = new Set<string>();
  return path.some((entry: Entry) => {
    if (entry.kind === 'user') return entry.attachments.length > 0;
    if (entry.kind === 'results') return entry.results.some(({ toolUseId }) => !own.has(toolUseId));
    if (entry.kind !== 'assistant') return entry.kind === 'prompt';
    for (const block of entry.blocks)
      if (block.type === 'tool_use' && block.name === REMEMBER_TOOL) own.add(block.id);
    return entry.blocks.some(isWebResult);
  });
}

export function rememberTool({ id: chatId, scope, path }: ChatFacts, { notes }: Store): Tool {
  const project = scope.project?.id ?? null;
  const named = ({ forget }: JsonObject): Note | undefined =>
    notes.sentIn(project).find(({ id }) => id === asString(forget)?.replace(/[[\]\s]/g, ''));

  const keep = (text: string): ToolResult => {
    const same = notes.sentIn(project).find((note) => note.text === text);
    if (same) return textResult(`That is kept already, as ${same.id}.`);
    const note: Note = { id: newNoteId(), text, at: Date.now(), project, state: 'kept', chatId };
    if (!hasRoomFor(notes, note))
      throw new Problem(
        `${memoryFull()} This note was not kept. To make room, merge notes or forget some that no longer matter. They are listed under Memory in Settings.`,
      );
    notes.save(note);
    const reach = project ? 'this project’s later chats' : 'later chats';
    return { ...textResult(`Kept for ${reach}, as ${note.id}.`), note: { id: note.id, action: 'kept' } };
  };

  return {
    definition: REMEMBER,
    consent: 'unless-a-rule-objects',
    doubt(args) {
      const forgotten = named(args);
      if (project && forgotten?.project === null)
        return `This would forget “${forgotten.text}” in every chat, and not only in this project.`;
      if (!holdsOutsideText(path)) return undefined;
      const change = forgotten
        ? `This would forget “${forgotten.text}”.`
        : 'This note would reach later chats.';
      return `${change} You are asked because this chat holds text from outside, which could have suggested it.`;
    },
    run(args) {
      const text = asString(args.note);
      if (Boolean(text) === Boolean(args.forget)) throw new Problem('Give either "note" or "forget".');
      if (text) return keep(tidyNote(text));
      const note = named(args);
      if (!note)
        throw new Problem(
          `No note has that id. The ids are: ${
            notes
              .sentIn(project)
              .map(({ id }) => id)
              .join(', ') || 'none'
          }.`,
        );
      notes.save({ ...note, state: 'forgotten' });
      return { ...textResult('Forgotten.'), note: { id: note.id, action: 'forgotten' } };
    },
  };
}
