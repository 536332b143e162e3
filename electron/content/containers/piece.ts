import type { BinaryPart, TextPart } from '#shared/content/content';
import { typeFromName } from '../file-kind';
import { type Allowance, type Content, type Naming, type Piece, type Reading, tablesIn } from '../piece';
import { quote } from '../quoting';
import { sum, textTokens } from '../tokens';
import { type Contents, few, label, type Member, notSent } from './contents';

export interface MemberReader {
  fromBytes(reading: Reading, bytes: Uint8Array, naming: Naming): Promise<Piece>;
  textPart(chatId: string, text: string): Promise<TextPart>;
}

const tokensOf = (content: Content): number =>
  typeof content === 'string' ? textTokens(content) : content.tokens;

function take(allowance: Allowance, { bytes }: Member): boolean {
  if (allowance.files <= 0 || bytes.length > allowance.bytes || Date.now() > allowance.until) return false;
  allowance.files--;
  allowance.bytes -= bytes.length;
  return true;
}

/** Reads each file inside as if it were attached by itself, and makes one piece of them all. */
export async function containerPiece(
  converter: MemberReader,
  reading: Reading & Required<Pick<Reading, 'within'>>,
  part: BinaryPart,
  { items, losses, remarks, mostTokens = Infinity }: Contents,
): Promise<Piece> {
  const texts: string[] = [];
  const skipped: string[] = [];
  const sent: (Piece & { name: string })[] = [];
  const media: Content[] = [];
  let room = mostTokens;
  for (const item of items) {
    reading.signal?.throwIfAborted();
    if (typeof item === 'string') {
      if (item) texts.push(item.toWellFormed());
      continue;
    }
    const name = label(item.name);
    const piece = take(reading.within.allowance, item)
      ? await converter.fromBytes(reading, item.bytes, {
          name,
          mimeType: item.mimeType ?? typeFromName(name),
        })
      : undefined;
    const tokens = sum(piece?.forClaude.map(tokensOf) ?? []);
    if (!piece || tokens > room) {
      const reason = piece ? 'too long to fit' : 'over the limit for unpacking';
      skipped.push(`${name} (${reason})`);
      texts.push(`[Not included: ${name}, ${reason}]`);
      continue;
    }
    room -= tokens;
    sent.push({ ...piece, name });
    // Images and PDFs follow the whole text, so each leaves a mark in its place.
    const lines = piece.forClaude.map((content) => {
      if (typeof content === 'string') return content;
      media.push(content);
      return `[The ${content.type === 'pdf' ? 'PDF' : 'image'} follows this text.]`;
    });
    // A tag for each depth, since a quotation cannot hold its own tag.
    texts.push(quote(`file${reading.within.depth}`, { name }, lines.join('\n')));
  }
  const said = (kind: 'loss' | 'remark', own: string[]): string | undefined => {
    const inner = sent.flatMap((one) => (one[kind] ? [`${one.name}: ${one[kind]}`] : []));
    return [...own, few(inner, ' ')].filter(Boolean).join(' ') || undefined;
  };
  const ownLosses = [...losses, ...notSent(skipped)];
  const text = texts.join('\n\n');
  return {
    part: { ...part, read: await converter.textPart(reading.chatId, text) },
    forClaude: [
      ...(ownLosses.length > 0 ? [`[${ownLosses.join(' ')}]`] : []),
      text || '(It has no text.)',
      ...media,
    ],
    loss: said('loss', ownLosses),
    remark: said('remark', remarks),
    tables: tablesIn(sent),
    hasCaution: sent.some(({ hasCaution }) => hasCaution),
    undecoded: sent.find(({ undecoded }) => undecoded)?.undecoded,
  };
}
