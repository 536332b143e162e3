import { FILE_TOOL } from '#shared/chat/files';
import type { ToolDefinition } from '../../servers/catalog';
import { PAGED } from '../../tools/page';

export const FILE_DEFINITION: ToolDefinition = {
  name: FILE_TOOL,
  title: 'File',
  description:
    'This chat’s files, which the user reads and edits beside the chat. "write" saves a whole text file. "replace" changes the one place that holds `old`: ' +
    'use it for every revision. "read" gives any file, attachments too, a page at a time.',
  inputSchema: {
    type: 'object',
    properties: {
      action: { enum: ['write', 'replace', 'read'] },
      name: { type: 'string' },
      text: { type: 'string' },
      old: { type: 'string' },
      new: { type: 'string' },
      version: { type: 'integer', minimum: 1, description: 'An earlier version to read' },
      offset: { type: 'integer', minimum: 0, description: 'The character to read from' },
    },
    required: ['action', 'name'],
  },
  // Every version is kept, and nothing leaves the chat.
  labels: { readOnly: false, destructive: false, openWorld: false },
  meta: PAGED,
};
