export class Rejection extends Error {
  details;

  constructor(path, message, details?) {
    super(path ? `${path}: ${message}` : message);
    this.details = details;
  }
}

export function refuseIf(condition, path, message, details?) {
  if (condition) throw new Rejection(path, message, details);
}

export function onlyKeys(object, keys, path) {
  const extra = Object.keys(object).find((key) => !keys.split(' ').includes(key));
  refuseIf(extra, [path, extra].filter(Boolean).join('.'), 'Extra inputs are not permitted');
}

export const blocksOf = ({ content }) =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;
export const isThinking = ({ type }) => type === 'thinking' || type === 'redacted_thinking';
export const systemBlocksOf = ({ system = [] }) => blocksOf({ content: system });

/** The same text for the same content, whatever its order of keys and its cache marks. */
export const canonical = (value) =>
  JSON.stringify(value, (key, item) => {
    if (key === 'cache_control') return undefined;
    return item && typeof item === 'object' && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item;
  });

export const estimate = (value) =>
  JSON.stringify(value, (key, item) =>
    key === 'source' ? 'x'.repeat(2_000) : key === 'cache_control' ? undefined : item,
  ).length / 2.8;
