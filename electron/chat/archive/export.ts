import type { Call } from '#shared/chat/calls';
import type { Item, Page, Segment } from '#shared/chat/chat';
import { citedMarkdown, stepMarkdown } from '#shared/chat/citations';
import type { Part } from '#shared/content/content';
import { stringifyJson } from '#shared/json/exact-json';
import { formatBytes } from '#shared/text/format';
import { mapInSlices } from '../../base/pacing';
import type { Blobs } from '../../store/blobs';
import type { ChatRow } from '../../store/chats';
import type { Store } from '../../store/store';
import { pageOf } from '../transcript';
import { type Branch, otherBranches } from './branches';
import { fenced } from './fence';
import { asPlainMessages } from './plain-text';

function literal(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>!#|&]/g, '\\$&');
}

function fullText(part: Part, blobs: Blobs): string {
  if (part.kind === 'text') return part.blob && blobs.has(part.blob) ? blobs.text(part.blob) : part.text;
  if (part.kind === 'data') return stringifyJson(part.value, 2);
  return part.kind === 'link'
    ? `[Link: ${part.uri}]`
    : `[${part.mimeType ?? 'Binary content'}, ${formatBytes(part.size)}]`;
}

async function itemAsMarkdown(item: Item, calls: Map<string, Call>, blobs: Blobs): Promise<string[]> {
  const { inertMarkdown } = await import('./inert-markdown');
  const parts = (all: Part[]): string[] => all.map((part) => fenced(fullText(part, blobs)));
  const segment = (one: Segment): string[] => {
    if (one.type === 'web') return [stepMarkdown(one)];
    if (one.type !== 'call') return one.type === 'text' ? [inertMarkdown(citedMarkdown([one]))] : [];
    const call = calls.get(one.id);
    if (!call) return [];
    const heading = `**Tool:** ${literal(call.tool)}${call.server ? ` from ${literal(call.server)}` : ''} (${call.state})`;
    return [heading, fenced(stringifyJson(call.arguments, 2), 'json'), ...parts(call.outcome?.parts ?? [])];
  };
  switch (item.kind) {
    case 'user':
      return [
        '## You',
        ...item.attachments.flatMap((one) => [`**Attached:** ${literal(one.name)}`, ...parts(one.parts)]),
        inertMarkdown(item.text),
      ];
    case 'prompt':
      return [
        `## Prompt: ${literal(item.name)} from ${literal(item.server)}`,
        ...item.messages.flatMap((one) => [`**${one.role}:**`, ...parts(one.parts)]),
      ];
    case 'reply':
      return [`## ${literal(item.speaker ?? 'Claude')}`, ...item.segments.flatMap(segment)];
    case 'summary':
      return ['## Summary so far', inertMarkdown(item.text)];
    case 'file':
      return [
        `## You edited ${literal(item.name)}`,
        fenced(blobs.has(item.blob) ? blobs.text(item.blob) : ''),
      ];
    case 'notice':
      return [`> ${literal(item.text)}`];
  }
}

async function asJson(store: Store, { id, title }: ChatRow, page: Page, others: Branch[]): Promise<string> {
  const whole = (parts: Part[]): Part[] =>
    parts.map((part) => (part.kind === 'text' ? { ...part, text: fullText(part, store.blobs) } : part));
  const withWholeText = (item: Item): Item & { text?: string } => {
    if (item.kind === 'file')
      return { ...item, text: store.blobs.has(item.blob) ? store.blobs.text(item.blob) : undefined };
    return item.kind === 'user'
      ? { ...item, attachments: item.attachments.map((one) => ({ ...one, parts: whole(one.parts) })) }
      : item;
  };
  const withWholeOutcome = (call: Call): Call => ({
    ...call,
    changes: undefined,
    outcome: call.outcome && { ...call.outcome, parts: whole(call.outcome.parts) },
  });
  const wholeBranch = ({ after, entries }: Branch): object => {
    const { items, calls } = pageOf(store, id, entries);
    return { after, items: items.map(withWholeText), calls: calls.map(withWholeOutcome) };
  };
  const items = await mapInSlices(page.items, withWholeText);
  const calls = await mapInSlices(page.calls, withWholeOutcome);
  const branches = await mapInSlices(others, wholeBranch);
  return stringifyJson({ format: 'trefoil-chat', version: 1, title, items, calls, branches }, 2);
}

export async function exportChat(store: Store, chatId: string, format: 'md' | 'json'): Promise<string> {
  const chat = store.chats.get(chatId);
  const path = [...store.entries.path(chatId)];
  const others = otherBranches(store, chatId, path);
  const page = pageOf(store, chatId, path);
  if (format === 'json') return asJson(store, chat, page, others);
  const byId = new Map(page.calls.map((call) => [call.id, call]));
  const sections = await mapInSlices(page.items, (item) => itemAsMarkdown(item, byId, store.blobs));
  const note = others.length > 0 && '> This is one branch of the chat. The JSON export holds every branch.';
  return `${[`# ${literal(chat.title)}`, note, ...sections.flat()].filter(Boolean).join('\n\n')}\n`;
}

/** One JSON object on each line, in the shape that hooks written for Claude Code read. */
export function exportForHooks(store: Store, chatId: string): string {
  const messages = store.entries.path(chatId).flatMap((entry) => asPlainMessages(entry, store.blobs));
  const lines = messages.map(({ role, text }) =>
    stringifyJson({ type: role, sessionId: chatId, message: { role, content: [{ type: 'text', text }] } }),
  );
  return lines.map((line) => `${line}\n`).join('');
}
