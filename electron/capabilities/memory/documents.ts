import { setTimeout as delay } from 'node:timers/promises';
import { unlessStopped } from '#shared/base/waiting';
import type { IndexStatus, Recalled } from '#shared/chat/memory';
import { count, formatNumber, truncate } from '#shared/text/format';
import { quote } from '../../content/quoting';
import type { FoundPassage } from '../../context/documents/index.worker';
import type { ProjectIndex } from '../../context/documents/project-index';
import type { Findings } from './findings';

const HITS = 5;
/** How many passages `open` gives on each side of its own. */
const REACH = 2;
/** A search waits this long for files that are still being read. */
const WAIT_MS = 10_000;
const NAMED_PROBLEMS = 5;
const REASON_CHARS = 80;

const idOf = ({ id }: FoundPassage): string => `doc-${id}`;

function findingsOf(passages: FoundPassage[], projectId: string, notes: string[]): Findings {
  return {
    texts: [
      ...passages.map((one) => quote('passage', { id: idOf(one), file: one.name, at: one.place }, one.text)),
      ...notes,
    ],
    recalled: passages.map(({ path, name, place, text }): Recalled => ({
      kind: 'document',
      projectId,
      path,
      name,
      place,
      text,
    })),
  };
}

/** Without these, Claude would take a gap in the index for a gap in the documents. */
function gapsIn({ files, left, problems, problemCount }: IndexStatus): string[] {
  const named = problems
    .slice(0, NAMED_PROBLEMS)
    .map(({ name, reason }) => `${name} (${truncate(reason, REASON_CHARS)})`)
    .join(', ');
  return [
    ...(left > 0
      ? [
          `[${formatNumber(left)} of ${count(files, 'document')} have not been read yet, so this search is incomplete.]`,
        ]
      : []),
    ...(problemCount > 0
      ? [
          `[Not searched, or only in part: ${named}${problemCount > NAMED_PROBLEMS ? ` and ${formatNumber(problemCount - NAMED_PROBLEMS)} more` : ''}.]`,
        ]
      : []),
  ];
}

export async function searchDocuments(
  index: ProjectIndex,
  projectId: string,
  query: string,
  signal: AbortSignal,
): Promise<Findings> {
  await unlessStopped(Promise.race([index.whenRead, delay(WAIT_MS, undefined, { ref: false })]), signal);
  const gaps = gapsIn(index.status);
  return findingsOf(await index.search(query, HITS), projectId, gaps);
}

export async function openDocument(
  index: ProjectIndex,
  projectId: string,
  id: string,
): Promise<Findings | undefined> {
  const passages = await index.around(id.replace(/^doc-/, ''), REACH);
  return passages.length > 0
    ? findingsOf(passages, projectId, [
        '[To read on in either direction, open the first or the last of these.]',
      ])
    : undefined;
}
