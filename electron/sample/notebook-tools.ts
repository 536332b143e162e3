import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { count } from '#shared/text/format';
import { serveConsentPage } from './consent-page';
import type { Notes } from './notebook-notes';
import { nameFromTitle, noteUri } from './notes';

/** The SDK would give up on a person after a minute. */
const PATIENCE_MS = 24 * 60 * 60 * 1000;

const say = (text: string): CallToolResult => ({ content: [{ type: 'text', text }] });

function registerSearch(server: McpServer, notes: Notes): void {
  server.registerTool(
    'search_notes',
    {
      title: 'Search notes',
      description: 'Finds the notes that contain some text.',
      inputSchema: { query: z.string().describe('The text to look for') },
      outputSchema: { matches: z.array(z.object({ name: z.string(), line: z.string() })) },
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    ({ query }) => {
      const matches = notes.all().flatMap(([name, text]) => {
        const line = [...text.split('\n'), name].find((one) =>
          one.toLowerCase().includes(query.toLowerCase()),
        );
        return line === undefined ? [] : [{ name, line }];
      });
      const links = matches.map(({ name }) => ({
        type: 'resource_link' as const,
        name,
        uri: noteUri(name),
        mimeType: 'text/markdown',
      }));
      return {
        content: [{ type: 'text', text: JSON.stringify({ matches }) }, ...links],
        structuredContent: { matches },
      };
    },
  );
}

function registerWrite(server: McpServer, notes: Notes): void {
  server.registerTool(
    'write_note',
    {
      title: 'Write a note',
      description: 'Saves a new note, or adds to the end of the note with that title.',
      inputSchema: {
        title: z.string().min(1).describe('A short title'),
        text: z.string().describe('The text, in Markdown'),
      },
      annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
    },
    async ({ title, text }) => {
      const name = nameFromTitle(title);
      const existing = notes.all().find(([other]) => other === name)?.[1];
      await notes.write(name, `${existing ?? `# ${title}`}\n\n${text}`);
      return say(`Saved ${noteUri(name)}`);
    },
  );
}

function registerDelete(server: McpServer, notes: Notes): void {
  server.registerTool(
    'delete_note',
    {
      title: 'Delete a note',
      description: 'Deletes a note, after asking the user to confirm which.',
      inputSchema: { name: z.string().optional().describe('The note to suggest') },
      annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
    },
    async ({ name }, { signal }) => {
      const names = notes.namesWith('');
      if (names.length === 0) return say('The notebook is empty.');
      const note = {
        type: 'string' as const,
        title: 'Note',
        enum: names,
        default: names.find((one) => one === name),
      };
      const keepCopy = { type: 'boolean' as const, title: 'Keep a copy in this chat', default: true };
      const { action, content } = await server.server.elicitInput(
        {
          message: 'Which note should be deleted?',
          requestedSchema: { type: 'object', properties: { note, keepCopy }, required: ['note'] },
        },
        { signal, timeout: PATIENCE_MS },
      );
      if (action !== 'accept') return say(`Nothing was deleted: the user chose to ${action}.`);
      const chosen = String(content?.note);
      const { text } = notes.contents(chosen);
      await notes.write(chosen, undefined);
      return say(`Deleted ${chosen}.${content?.keepCopy ? ` It said:\n\n${text}` : ''}`);
    },
  );
}

function registerStatistics(server: McpServer, notes: Notes): void {
  server.registerTool(
    'unlock_statistics',
    {
      title: 'Unlock statistics',
      description:
        'Counts the notes and their words, once the user has confirmed on a page in their browser.',
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ signal }) => {
      const page = await serveConsentPage();
      try {
        const elicitationId = randomUUID();
        const request = {
          mode: 'url' as const,
          message: 'Confirm in your browser to unlock the statistics',
          url: page.url,
          elicitationId,
        };
        const { action } = await server.server.elicitInput(request, { signal, timeout: PATIENCE_MS });
        if (action !== 'accept') return say(`The statistics stay locked: the user chose to ${action}.`);
        await Promise.race([page.confirmed, once(signal, 'abort')]);
        signal.throwIfAborted();
        await server.server.createElicitationCompletionNotifier(elicitationId)();
        const words = notes.all().flatMap(([, text]) => text.match(/[\p{L}\p{N}]+/gu) ?? []);
        return say(
          `Unlocked. The notebook has ${count(notes.all().length, 'note')} and ${count(words.length, 'word')}.`,
        );
      } finally {
        page.close();
      }
    },
  );
}

export function registerTools(server: McpServer, notes: Notes): void {
  for (const register of [registerSearch, registerWrite, registerDelete, registerStatistics])
    register(server, notes);
}
