import type { Recalled } from '#shared/chat/memory';
import { fold } from '#shared/text/fold';
import { sliceText, truncate } from '#shared/text/format';
import { quote } from '../../content/quoting';
import type { Asker, PastChat, PastChats, PastMessage } from '../../store/search/past-chats';
import { placeOf, snippetOf } from '../../store/search/search-text';
import type { Findings } from './findings';
import { rankedMessages, searchTermsOf } from './ranking';

const HITS_PER_CHAT = 2;
const HIT = { before: 100, chars: 320 };
const LATEST = { chats: 15, looked: 100, chars: 160 };
/** What `open` gives: so many messages on each side, and so much of each and of its own. */
const OPENED = { reach: 3, chars: 1_200, ownChars: 6_000 };

/** In the person's own time zone, as Claude is told the time. */
const dateOf = (at: number): string =>
  `${new Date(at).toLocaleDateString('en', { weekday: 'short' })} ${new Date(at).toLocaleString('sv').slice(0, 16)}`;

/** A chat, with only the messages that the asking chat's provider has had. */
interface Shared extends PastChat {
  ids: number[];
}

/** What one chat may read of the others: only what the person and Claude wrote, and never a server's input or result. */
export class OldChats {
  readonly #shared = new Map<string, Shared>();

  constructor(
    private readonly past: PastChats,
    private readonly asker: Asker,
  ) {}

  async search(query: string, most: number): Promise<Findings> {
    const hits: [Shared, PastMessage][] = [];
    for (const message of await rankedMessages(this.past, this.asker, query)) {
      const chat = this.#holding(message.id);
      if (chat && hits.filter(([other]) => other === chat).length < HITS_PER_CHAT) hits.push([chat, message]);
      if (hits.length === most) break;
    }
    const terms = searchTermsOf(query);
    const texts = hits.map(([chat, message]) => {
      const { text } = message;
      const held = terms.filter((term) => fold(text).includes(term));
      if (text.length <= HIT.chars) return this.#quoted(chat, message, text);
      const place = placeOf(text, held[0] ?? '');
      const offset = place > OPENED.ownChars / 2 ? place - OPENED.chars : 0;
      return this.#quoted(chat, message, `${snippetOf(text, held, HIT).snippet}…`, offset);
    });
    const firsts = hits.filter(([chat], at) => hits.findIndex(([other]) => other === chat) === at);
    return { texts, recalled: firsts.map(([chat, { id }]) => this.#sourceOf(chat, id)) };
  }

  latest(): Findings {
    const findings: Findings = { texts: [], recalled: [] };
    for (const past of this.past.latest(this.asker, LATEST.looked)) {
      const chat = this.#share(past);
      const [first] = this.past.read(chat.ids.slice(0, 1));
      if (!first) continue;
      const about = {
        id: `chat-${first.id}`,
        title: chat.title,
        began: dateOf(first.at),
        last_used: dateOf(chat.updatedAt),
      };
      findings.texts.push(quote('chat', about, truncate(first.text, LATEST.chars)));
      if (findings.recalled.push(this.#sourceOf(chat)) === LATEST.chats) break;
    }
    return findings;
  }

  /** `offset` reads on in a long message. */
  open(entryId: number, offset: number): Findings | undefined {
    const chat = this.#holding(entryId);
    if (!chat) return undefined;
    const position = chat.ids.indexOf(entryId);
    const hasText = ({ text }: PastMessage): boolean => text !== '';
    const reach = offset > 0 ? 0 : OPENED.reach;
    // Many replies hold nothing but calls.
    const near = (ids: number[]): PastMessage[] =>
      this.past
        .read(ids.slice(0, 20 * reach))
        .filter(hasText)
        .slice(0, reach);
    const messages = [
      ...near(chat.ids.slice(0, position).reverse()).reverse(),
      ...this.past.read([entryId]),
      ...near(chat.ids.slice(position + 1)),
    ];
    const texts = messages.map((message) => {
      const { text } = message;
      const [from, to] = message.id === entryId ? [offset, offset + OPENED.ownChars] : [0, OPENED.chars];
      const rest = to < text.length ? `\n[It goes on: open chat-${message.id}+${to}.]` : '';
      return this.#quoted(chat, message, (from > 0 ? '…' : '') + sliceText(text, from, to) + rest);
    });
    const isLast = messages.at(-1)?.id === chat.ids.at(-1);
    if (!isLast)
      texts.push('[The chat goes on, and may say otherwise later. To read on, open the last of these.]');
    return { texts, recalled: [this.#sourceOf(chat, entryId)] };
  }

  #quoted({ title }: Shared, { id, at, kind }: PastMessage, text: string, offset = 0): string {
    const address = `chat-${id}${offset > 0 ? `+${offset}` : ''}`;
    return quote(
      'message',
      { id: address, chat: title, date: dateOf(at), by: kind === 'prompt' ? 'user' : kind },
      text,
    );
  }

  #holding(entryId: number): Shared | undefined {
    const past = this.past.holding(this.asker, entryId);
    const chat = past && this.#share(past);
    return chat?.ids.includes(entryId) ? chat : undefined;
  }

  /** A title may come from words that only another provider had. */
  #share(past: PastChat): Shared {
    const known = this.#shared.get(past.id);
    if (known) return known;
    const title = this.past.isMixed(this.asker, past.id) ? 'An earlier chat' : past.title;
    const chat = { ...past, title, ids: this.past.branchOf(this.asker, past.id) };
    this.#shared.set(past.id, chat);
    return chat;
  }

  #sourceOf({ id: chatId, title }: PastChat, entryId?: number): Recalled {
    return { kind: 'chat', chatId, title, entryId, provider: this.asker.provider };
  }
}
