import { LIMITS } from '#shared/base/limits';
import { LIBRARIES, RUN_TOOL } from '#shared/scripts/script';
import type { ToolDefinition } from '../../servers/catalog';
import type { Capability, ChatFacts, Tool } from '../../tools/capability';
import type { ScriptServices } from './run';

const DEFINITION: ToolDefinition = {
  name: RUN_TOOL,
  title: 'Run a script',
  description:
    'Runs JavaScript with top-level await, and gives you only what it logs or returns. Use it to compute, to make Excel, Word, PowerPoint or PDF files, and for many or chained tool calls ' +
    'whose data you need not read. For one or two calls, call the tool directly. It has no network or disk, and keeps nothing but its files. It has: ' +
    '`await tools.mcp__server__tool(args)` → {text, data, content}, where data is the parsed JSON, for any tool, loaded or not; it throws if the call fails or is denied. ' +
    '`await query(sql, values?)` → rows as objects. `await files.list()`, `.read(name)`, `.text(name)` and `.write(name, data)` for this chat’s files and attachments. ' +
    `\`import\` of ${LIBRARIES.join(', ')}. Put calls that belong together in Promise.all, so that the user can approve them at once. ` +
    'Before you make a file, load the skill "scripts".',
  inputSchema: {
    type: 'object',
    properties: {
      title: { type: 'string', description: 'What it does, in a few words for the user' },
      code: { type: 'string', maxLength: LIMITS.scriptChars },
    },
    required: ['title', 'code'],
  },
  // Each call inside it is judged by itself.
  labels: { readOnly: false, destructive: false, openWorld: false },
  meta: {},
};

/** Claude computes, makes files and calls tools in bulk, outside its window. */
export function scripts(services: ScriptServices): Capability {
  const tool = (chat: ChatFacts): Tool => ({
    definition: DEFINITION,
    consent: 'unless-a-rule-objects',
    run: async ({ code }, context) =>
      (await import('./run')).runScript(String(code), chat, context, services),
  });
  return { name: 'Scripts', feature: 'scripts', definitions: [DEFINITION], tools: (chat) => [tool(chat)] };
}
