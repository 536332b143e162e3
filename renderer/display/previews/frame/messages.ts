import type { JsonObject } from '#shared/json/json';

export type Colour =
  'page' | 'side' | 'sunken' | 'chosen' | 'line' | 'ink' | 'muted' | 'tool' | 'resource' | 'danger';

export interface Theme extends Record<Colour, string> {
  isDark: boolean;
  font: string;
  /** One for each series of a chart. */
  series: string[];
}

export type Content =
  { kind: 'diagram' | 'picture' | 'page'; code: string } | { kind: 'chart'; spec: JsonObject };

export interface Drawing {
  content: Content;
  theme: Theme;
  /** It fills its frame, rather than asking for a height. */
  isLarge: boolean;
}

export type ImageFormat = 'svg' | 'png';

export type ToFrame =
  { type: 'draw'; drawing: Drawing } | { type: 'export'; format: ImageFormat } | { type: 'ping' };

export type FromFrame =
  | { type: 'drawn'; height: number }
  | { type: 'exported'; format: ImageFormat; bytes: Uint8Array<ArrayBuffer> }
  /** After a warning, it is still worth showing. */
  | { type: 'failed' | 'warning'; reason: string }
  | { type: 'download'; name: string; blob: Blob }
  /** `edited` says that the person has typed or chosen something in a page. */
  | { type: 'pong' | 'edited' };
