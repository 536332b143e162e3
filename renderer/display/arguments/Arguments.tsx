import { type ReactNode, useMemo, useState } from 'react';
import { parseJson, stringifyJson } from '#shared/json/exact-json';
import type { JsonObject } from '#shared/json/json';
import type { FileOnDisk } from '#shared/chat/questions';
import { CopyButton } from '../../ui/CopyButton';
import { Code } from './Code';
import { Items } from './Items';
import { outline } from './outline';

/** Every argument of a call, whole: as text and differences, or as the exact JSON. */
export function Arguments({
  values,
  file,
  offersJson = true,
}: {
  values: JsonObject;
  file?: FileOnDisk;
  offersJson?: boolean;
}): ReactNode {
  const [wantsExact, setExact] = useState(false);
  const isExact = wantsExact && offersJson;
  // Main sends a fresh copy whenever anything near it changes, so the text says when to compare again.
  const json = useMemo(() => stringifyJson(values, 2), [values]);
  const items = useMemo(() => outline(parseJson(json) as JsonObject, file), [json, file]);
  if (items.length === 0) return <p className="well text-muted">No arguments</p>;
  return (
    <div
      role="group"
      aria-label="Arguments"
      tabIndex={0}
      className="well relative [tab-size:4] [&>dl>:first-child]:pr-12"
    >
      <div hidden={!offersJson} className="absolute top-1.5 right-1.5 flex items-center gap-1">
        {isExact && <CopyButton text={json} label="Copy JSON" />}
        <button
          type="button"
          aria-pressed={isExact}
          title="The exact arguments"
          onClick={() => setExact(!isExact)}
          className="text-muted hover:text-ink aria-pressed:bg-chosen aria-pressed:text-ink h-6 rounded-md px-1.5 font-sans"
        >
          JSON
        </button>
      </div>
      {isExact ? <Code text={json} language="json" /> : <Items items={items} />}
    </div>
  );
}
