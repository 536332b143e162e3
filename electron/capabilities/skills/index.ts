import { Problem } from '#shared/base/failure';
import type { ToolDefinition } from '../../servers/catalog';
import { type Capability, textResult, type Tool } from '../../tools/capability';

const DEFINITION: ToolDefinition = {
  name: 'trefoil_skill',
  title: 'Load a skill',
  description: 'Loads a guide for one kind of work. There is:\nscripts: How to make files in a script.',
  inputSchema: { type: 'object', properties: { name: { type: 'string' } }, required: ['name'] },
  labels: { readOnly: true },
  meta: {},
};

/** Guidance that costs one line until Claude needs it. */
export function skills(): Capability {
  const tool: Tool = {
    definition: DEFINITION,
    consent: 'unless-a-rule-objects',
    async run({ name }) {
      if (name !== 'scripts') throw new Problem('There is no such skill.');
      return textResult((await import('../scripts/guide.md?raw')).default);
    },
  };
  return { name: 'Skills', feature: 'skills', definitions: [DEFINITION], tools: () => [tool] };
}
