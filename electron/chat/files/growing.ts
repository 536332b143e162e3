import type { GrowingCall } from '#shared/chat/chat';
import { FILE_TOOL } from '#shared/chat/files';
import { asString, tryParseJson } from '#shared/json/json';

/** The text of a member of unfinished JSON, as far as it has arrived. A quote inside a text is escaped, so it starts no member. */
function memberOf(json: string, name: string): string | undefined {
  const opening = new RegExp(String.raw`(?<!\\)"${name}"\s*:\s*"`).exec(json);
  if (!opening) return undefined;
  const rest = json.slice(opening.index + opening[0].length);
  let end = 0;
  while (end < rest.length && rest[end] !== '"') {
    const step = rest[end] !== '\\' ? 1 : rest[end + 1] === 'u' ? 6 : 2;
    if (end + step > rest.length) break;
    end += step;
  }
  return asString(tryParseJson(`"${rest.slice(0, end)}"`));
}

/** A call that is being written, as the window shows it. */
export function growingCall({ tool, json }: { tool: string; json: string }): GrowingCall {
  const text = tool === FILE_TOOL ? memberOf(json, 'text') : undefined;
  return {
    tool,
    chars: json.length,
    file: text === undefined ? undefined : { name: memberOf(json, 'name') ?? '', text },
  };
}
