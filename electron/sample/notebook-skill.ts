import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { ErrorCode, McpError } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { sha256 } from '../base/hash';

const URI = 'skill://weekly-review/SKILL.md';
const ABOUT = {
  name: 'weekly-review',
  description: 'Turns the notebook into a one-page review of the week, with what is still open.',
};

const TEXT = `---
name: ${ABOUT.name}
description: ${ABOUT.description}
---

1. Search the notebook, and read each note that has something to do or to decide.
2. Write review.md, with the headings Done, Still open and Next week.
3. Change no note unless the user asks.
`;

const ENTRY = {
  uri: URI,
  frontmatter: ABOUT,
  resources: [{ uri: URI, digest: `sha256:${sha256(TEXT)}`, size: Buffer.byteLength(TEXT) }],
};

/** The sample's one skill, served by the Skills extension. */
export function registerSkill(server: McpServer): void {
  server.server.registerCapabilities({ extensions: { 'io.modelcontextprotocol/skills': {} } });
  server.registerResource(
    ABOUT.name,
    URI,
    { description: ABOUT.description, mimeType: 'text/markdown' },
    () => ({ contents: [{ uri: URI, text: TEXT }] }),
  );
  server.server.setRequestHandler(z.object({ method: z.literal('skills/list') }), () => ({
    skills: [ENTRY],
  }));
  server.server.setRequestHandler(
    z.object({ method: z.literal('skills/get'), params: z.object({ uri: z.string() }) }),
    ({ params }) => {
      if (params.uri !== URI) throw new McpError(ErrorCode.InvalidParams, 'There is no such skill.');
      return { skill: ENTRY };
    },
  );
}
