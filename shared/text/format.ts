function scaled(value: number, unit: string): string {
  return `${value >= 100 ? Math.round(value) : Number(value.toFixed(1))}${unit}`;
}

export function formatTokens(tokens: number): string {
  if (tokens >= 999_500) return scaled(tokens / 1e6, 'M');
  return tokens >= 1000 ? scaled(tokens / 1000, 'k') : String(tokens);
}

export const countTokens = (tokens: number): string =>
  `${formatTokens(tokens)} ${tokens === 1 ? 'token' : 'tokens'}`;

export function formatBytes(bytes: number): string {
  if (bytes >= 999_500_000) return scaled(bytes / 1e9, ' GB');
  if (bytes >= 999_500) return scaled(bytes / 1e6, ' MB');
  return bytes >= 1000 ? scaled(bytes / 1000, ' kB') : `${bytes} B`;
}

export function formatDuration(ms: number): string {
  if (ms < 100) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${ms < 10_000 ? (ms / 1000).toFixed(1) : Math.floor(ms / 1000)} s`;
  const seconds = Math.floor(ms / 1000) % 60;
  return `${Math.floor(ms / 60_000)} min${seconds ? ` ${seconds} s` : ''}`;
}

/** Its first use loads locale data, which takes 10 ms, so no constant is made with it as a module loads. */
export function formatNumber(value: number): string {
  return value.toLocaleString('en-US');
}

/** To the cent, and below ten cents to two digits, so that a small amount never reads as nothing. */
export function formatDollars(dollars: number): string {
  if (dollars > 0 && dollars < 0.0001) return '<$0.0001';
  const digits = dollars > 0 && dollars < 0.1 ? 1 - Math.floor(Math.log10(dollars)) : 2;
  return `$${dollars.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: Math.min(digits, 4) })}`;
}

export function count(amount: number, noun: string): string {
  return `${formatNumber(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

/** A slice that never splits a surrogate pair; the API refuses half of one. */
export function sliceText(text: string, start: number, end: number): string {
  const whole = (index: number): number =>
    index > 0 && (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
  return text.slice(whole(start), whole(end));
}

export function truncate(text: string, length: number): string {
  return text.length <= length ? text : `${sliceText(text, 0, length - 1)}…`;
}

export function isBlank(text: string): boolean {
  // eslint-disable-next-line no-control-regex -- the API counts these separators as white space too
  return !/[^\s\u001c-\u001f\u0085]/.test(text);
}

/** For words from elsewhere that another sentence will follow. */
export function asSentence(text: string): string {
  const trimmed = text.trimEnd();
  return /[.!?…。]["”’)]?$|^$/.test(trimmed) ? trimmed : `${trimmed}.`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
