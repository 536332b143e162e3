import type { LoadedSkill } from '../chat/skills';
import type { Encoding } from '../text/encodings';

/** `<chat id>/<SHA-256>`: a file in the blob folder. */
export type BlobId = string;

interface Shown {
  /** Its server marked it as only for the person, so Claude does not get it. */
  onlyShown?: true;
}

interface Named extends Shown {
  name?: string;
  uri?: string;
  mimeType?: string;
}

export interface ShownRows {
  header: string[];
  rows: string[][];
  /** What the person should know of them, such as how many are not shown. */
  note: string;
  /** Where only some are shown, the SQL that gives them all. */
  everyRow?: string;
  /** Where all are shown, the SQL that gives them with their types. */
  typedRows?: string;
}

/** `text` is the beginning only when `blob` holds the whole. */
export interface TextPart extends Named {
  kind: 'text';
  text: string;
  length: number;
  blob?: BlobId;
  /** The same as rows, where Trefoil itself wrote the text from them. */
  grid?: ShownRows;
}

export interface BinaryPart extends Named {
  kind: 'image' | 'audio' | 'file';
  blob: BlobId;
  size: number;
  /** A copy of an image that the window cannot show as it is. */
  preview?: { blob: BlobId; mimeType: string };
  /** The text that was read from a document. */
  read?: TextPart;
  /** Why Claude got a description rather than the content. */
  note?: string;
}

export interface LinkPart extends Named {
  kind: 'link';
  server: string;
  uri: string;
  description?: string;
}

export interface DataPart extends Shown {
  kind: 'data';
  value: unknown;
}

/** Content as the person sees it. */
export type Part = TextPart | BinaryPart | LinkPart | DataPart;

export interface PdfBlock {
  type: 'pdf';
  blob: BlobId;
  title: string;
  pages: number;
  tokens: number;
  /** What goes instead to a model that cannot take the file, which is `fileSize` bytes. Older chats have none. */
  asText?: { blob: BlobId; tokens: number; fileSize: number; loss?: string };
  /** No page has any text. */
  isScan?: boolean;
}

export type MediaBlock = { type: 'image'; blob: BlobId; mediaType: ImageType; tokens: number } | PdfBlock;

/** Content as Claude gets it, already in a form that the API accepts. */
export type Block =
  { type: 'text'; text: string } | { type: 'stored-text'; blob: BlobId; tokens: number } | MediaBlock;

/** An attachment, a prompt's message or a tool's result, as Claude gets it. */
export interface Carrier {
  blocks: Block[];
  /** The names of the tables that the blocks outline or hold. */
  tables?: string[];
  skill?: LoadedSkill;
}

export const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'] as const;
export type ImageType = (typeof IMAGE_TYPES)[number];

export type AttachmentSource =
  | { kind: 'resource'; server: string; uri: string }
  /** The path of an `imported` one is inside the data folder, so people and Claude are told only its name. */
  | { kind: 'file'; path: string; imported?: boolean }
  | { kind: 'upload'; blob: BlobId }
  | { kind: 'result'; server: string; callId: string }
  | { kind: 'view'; server: string; callId: string };

/** How the person has asked for an attachment to be read. */
export interface ReadingChoices {
  encoding?: Encoding;
  /** Every row of a large table goes to Claude, instead of an outline. */
  whole?: boolean;
  /** It is only for the person, so no table in it is kept for Claude to query. */
  onlyShown?: boolean;
}

export interface Attachment extends Carrier {
  id: string;
  name: string;
  source: AttachmentSource;
  parts: Part[];
  tokens: number;
  /** Of the content as read, to tell whether its source has changed. */
  fingerprint: string;
  choices?: ReadingChoices;
  /** What of it Claude will not get. Send asks first. */
  warning?: string;
  /** How it was changed in order to arrive. */
  remark?: string;
  /** The remark holds a doubt about a table, which could change an answer. */
  hasCaution?: boolean;
  /** For a large table, of which Claude gets an outline: what all of it would cost. */
  wholeTokens?: number;
  /** Its bytes, if it is text that is not UTF-8. */
  undecoded?: BlobId;
  /** Its bytes, if reading it as text changed them, as by dropping a byte-order mark. */
  original?: BlobId;
}

/** What it takes to list an attachment. Where `parts` is absent, the window asks main for it. */
export type AttachmentSummary = Omit<Attachment, 'parts' | 'blocks' | 'fingerprint'> & {
  parts?: Part[];
};

/** An attachment in the composer. A `mentioned` one is removed when its @-mention is deleted from the text. */
export type Chip<Content = Attachment> = {
  id: string;
  name: string;
  source: AttachmentSource;
  mentioned: boolean;
  choices?: ReadingChoices;
} & (
  | { state: 'reading' }
  | { state: 'unread' }
  | { state: 'failed'; reason: string }
  | { state: 'ready'; attachment: Content }
);

export type ChipSummary = Chip<AttachmentSummary>;

/** A chip without its content, which would be too large to send to the window at every change. */
export function summariseChip(chip: Chip): ChipSummary {
  if (chip.state !== 'ready') return chip;
  const { parts, blocks, fingerprint, ...attachment } = chip.attachment;
  return { ...chip, attachment };
}

export interface DiffLine {
  /** A gap stands for lines that are left out. A note is no part of either text. */
  change: 'added' | 'removed' | 'same' | 'gap' | 'note';
  text: string;
}

export function blobUrl(blob: BlobId, mimeType = '', host = 'app'): string {
  return `trefoil://${host}/blob/${blob}?type=${encodeURIComponent(mimeType)}`;
}
