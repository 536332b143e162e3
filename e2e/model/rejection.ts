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
