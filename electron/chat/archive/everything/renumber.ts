import type { Recalled } from '#shared/chat/memory';
import { type Call, callId, isOpen } from '#shared/chat/calls';
import type { AttachmentSource, Carrier, Chip } from '#shared/content/content';
import { parseJson, stringifyJson } from '#shared/json/exact-json';
import type { EntryBody } from '../../../store/entries/entry';
import { leftOpen } from '../../../tools/endings';
import { derivedId } from '../records';

/** The entries of the other chat have new ids too. */
const withoutEntry = (source: Recalled): Recalled =>
  source.kind === 'chat' ? { ...source, entryId: undefined } : source;

const withoutApproval = <Holder extends Carrier>(holder: Holder): Holder =>
  holder.skill?.held ? { ...holder, skill: { ...holder.skill, held: undefined } } : holder;

/** Entries get new ids in another database. This changes all that refers to them, and to their chat. */
export class Renumbering {
  /** From an id in the stream to the one here. */
  readonly entries = new Map<number, number>();

  constructor(
    private readonly formerChatId: string,
    private readonly chatId: string,
  ) {}

  body(body: EntryBody): EntryBody {
    if (body.kind === 'user')
      return { ...body, attachments: body.attachments.map((one) => this.#withSource(one)) };
    // Someone else's archive must not claim that the person has approved a server's skill.
    if (body.kind === 'results') return { ...body, results: body.results.map(withoutApproval) };
    if (body.kind === 'prompt') return { ...body, messages: body.messages.map(withoutApproval) };
    if (body.kind !== 'summary' || body.keepFrom === undefined) return body;
    return { ...body, keepFrom: this.entries.get(body.keepFrom) };
  }

  call(call: Call, entryId: number): Call {
    return {
      ...call,
      ...(isOpen(call) && { ...leftOpen(call), progress: undefined }),
      id: this.#callId(call.id),
      formerId: call.outcome?.overflow && (call.formerId ?? call.id),
      parent: call.parent && this.#callId(call.parent),
      // Someone else's archive could name any file here, and brings no copies.
      changes: undefined,
      outcome: call.outcome?.recalled
        ? { ...call.outcome, recalled: call.outcome.recalled.map(withoutEntry) }
        : call.outcome,
      chatId: this.chatId,
      entryId,
    };
  }

  /** Blob ids begin with their chat's id, which changes only when a draft joins the blank chat here. */
  withBlobs<Value>(value: Value): Value {
    return parseJson(stringifyJson(value).replaceAll(`"${this.formerChatId}/`, `"${this.chatId}/`)) as Value;
  }

  chip(chip: Chip): Chip {
    const moved = this.#withSource(this.withBlobs(chip));
    return moved.state === 'ready' ? { ...moved, attachment: this.#withSource(moved.attachment) } : moved;
  }

  #withSource<Holder extends { source: AttachmentSource }>(holder: Holder): Holder {
    const { source } = holder;
    if (!('callId' in source) || !source.callId) return holder;
    return { ...holder, source: { ...source, callId: this.#callId(source.callId) } };
  }

  /** A view's calls have ids of their own, which must not collide with those of another chat. */
  #callId(id: string): string {
    const [, entry, position] = /^(\d+)-(\d+)$/.exec(id) ?? [];
    const entryId = this.entries.get(Number(entry));
    return entryId ? callId(entryId, Number(position)) : derivedId(this.chatId, id);
  }
}
