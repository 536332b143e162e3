import { completable } from '@modelcontextprotocol/sdk/server/completable.js';
import { McpServer, ResourceTemplate } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SubscribeRequestSchema, UnsubscribeRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { Notes } from './notebook-notes';
import { registerSkill } from './notebook-skill';
import { registerTools } from './notebook-tools';
import { type NoteShelf, noteUri } from './notes';

const TONES = ['friendly', 'formal', 'brief'];

function registerResources(server: McpServer, notes: Notes): void {
  const template = new ResourceTemplate('note://notes/{name}', {
    list: () => ({
      resources: notes.all().map(([name, text]) => ({
        name,
        uri: noteUri(name),
        title: name,
        description: text.replace(/^# /, '').split('\n')[0],
      })),
    }),
    complete: { name: (typed) => notes.namesWith(typed) },
  });
  server.registerResource(
    'note',
    template,
    { title: 'A note, by name', mimeType: 'text/markdown' },
    (_uri, { name }) => ({
      contents: [notes.contents(decodeURIComponent(String(name)))],
    }),
  );
  server.server.setRequestHandler(SubscribeRequestSchema, ({ params }) => {
    notes.subscribed.add(params.uri);
    return {};
  });
  server.server.setRequestHandler(UnsubscribeRequestSchema, ({ params }) => {
    notes.subscribed.delete(params.uri);
    return {};
  });
}

function registerPrompts(server: McpServer, notes: Notes): void {
  server.registerPrompt(
    'summarise_note',
    {
      title: 'Summarise a note',
      description: 'Sums up one note in three sentences',
      argsSchema: {
        name: completable(z.string().describe('The name of the note'), (typed) => notes.namesWith(typed)),
      },
    },
    ({ name }) => ({
      messages: [
        { role: 'user', content: { type: 'resource', resource: notes.contents(name) } },
        { role: 'user', content: { type: 'text', text: 'Summarise this note in at most three sentences.' } },
      ],
    }),
  );
  server.registerPrompt(
    'draft_note',
    {
      title: 'Draft a note',
      description: 'Has Claude write a note and save it',
      argsSchema: {
        topic: z.string().describe('What the note is about'),
        tone: completable(z.string().optional().describe('How it should sound'), (typed = '') =>
          TONES.filter((tone) => tone.startsWith(typed)),
        ),
      },
    },
    ({ topic, tone = 'friendly' }) => ({
      messages: [
        {
          role: 'user',
          content: {
            type: 'text',
            text: `Write a ${tone} note about ${topic}, and save it in the notebook.`,
          },
        },
      ],
    }),
  );
}

/** The sample server: a notebook that uses every surface of MCP. */
export function createNotebook(shelf: NoteShelf): McpServer {
  const server = new McpServer(
    { name: 'notebook', title: 'Sample notebook', version: '1.0.0' },
    {
      instructions:
        'A notebook of short Markdown notes. Search before you write, so that you do not replace a note by accident.',
      capabilities: { resources: { subscribe: true, listChanged: true } },
    },
  );
  const notes = new Notes(shelf, server);
  registerResources(server, notes);
  registerPrompts(server, notes);
  registerTools(server, notes);
  registerSkill(server);
  return server;
}
