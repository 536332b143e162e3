import { isNested } from '#shared/json/exact-number';

/** Without these keywords, a check takes no longer than the schema's size times the value's. */
const CAN_RUN_AWAY = /"(pattern|\$\w*[rR]ef)":"|"patternProperties":|"uniqueItems":true/;
/** Compiling a longer schema is itself a pause. */
const MOST_SCHEMA_CHARS = 10_000;
/** The schema's characters times the value's parts. */
const MOST_WORK = 2_000_000;
const CHARS_PER_PART = 200;

/** Whether checking `value` is sure to be over in a moment, whoever wrote the schema. */
export function isQuickToCheck(schemaJson: string, value: unknown): boolean {
  if (schemaJson.length > MOST_SCHEMA_CHARS || CAN_RUN_AWAY.test(schemaJson)) return false;
  let partsLeft = MOST_WORK / schemaJson.length;
  const parts = [value];
  // Nested values are pushed onto `parts` as the loop runs, so it visits them too.
  for (const part of parts) {
    if (typeof part === 'string') partsLeft -= part.length / CHARS_PER_PART;
    const inside: unknown[] = Array.isArray(part) ? part : isNested(part) ? Object.entries(part).flat() : [];
    partsLeft -= inside.length;
    if (partsLeft < 0) return false;
    for (const item of inside) parts.push(item);
  }
  return true;
}
