/** What **Read as** offers, by the names that the web's Encoding Standard gives them. */
export const ENCODINGS = [
  { id: 'windows-1252', label: 'Western European' },
  { id: 'windows-1250', label: 'Central European' },
  { id: 'windows-1251', label: 'Cyrillic' },
  { id: 'shift_jis', label: 'Japanese' },
  { id: 'gb18030', label: 'Simplified Chinese' },
  { id: 'big5', label: 'Traditional Chinese' },
  { id: 'euc-kr', label: 'Korean' },
  { id: 'windows-1256', label: 'Arabic' },
  { id: 'windows-1255', label: 'Hebrew' },
  { id: 'windows-1253', label: 'Greek' },
  { id: 'windows-1254', label: 'Turkish' },
  { id: 'windows-1257', label: 'Baltic' },
  { id: 'windows-1258', label: 'Vietnamese' },
  { id: 'windows-874', label: 'Thai' },
  { id: 'macintosh', label: 'Western European, from a Mac' },
  { id: 'iso-8859-2', label: 'Central European, from Unix' },
  { id: 'koi8-r', label: 'Cyrillic, from Unix' },
  { id: 'euc-jp', label: 'Japanese, from Unix' },
  { id: 'utf-8', label: 'Unicode, with some damage' },
] as const;

export type Encoding = (typeof ENCODINGS)[number]['id'];

export interface EncodingPreview {
  id: Encoding;
  text: string;
}
