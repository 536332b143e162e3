import { expect, test } from 'vitest';
import { ANTHROPIC_ADDRESS } from '#shared/model/providers';
import { traitsOf } from './traits';

const traits = (
  id,
  { answers = {}, overrides = {}, type = 'anthropic', destination = 'https://gateway.test' },
) => traitsOf({ name: 'p', type, destination, models: { [id]: overrides } }, id, answers);

const CLAUDE = {
  speaker: 'Claude',
  adaptiveThinking: true,
  maxOutput: 64_000,
  pdfs: true,
  window: 1_000_000,
};
const OTHER = { claude: undefined, caching: undefined, adaptiveThinking: false, pdfs: false, efforts: [] };

test.each([
  [
    'claude-opus-5-6',
    { destination: ANTHROPIC_ADDRESS },
    { ...CLAUDE, toolChanges: true, requestBytes: 128e6 },
  ],
  [
    'anthropic/claude-opus-5.6',
    {},
    { ...CLAUDE, caching: 'request', toolChanges: false, requestBytes: 32e6 },
  ],
  [
    'us.anthropic.claude-opus-5-6-v1:0',
    { type: 'bedrock' },
    { ...CLAUDE, caching: 'block', requestBytes: 20e6 },
  ],
  [
    'claude-haiku-4-5@20251001',
    { type: 'vertex' },
    { adaptiveThinking: false, efforts: [], window: 200_000, caching: 'block' },
  ],
  ['claude-opus-4-1', {}, { maxOutput: 32_000 }],
  ['claude-sonnet-4-6', {}, { efforts: ['low', 'medium', 'high', 'max'], thinksUnasked: false }],
  ['qwen3', {}, { ...OTHER, speaker: 'qwen3', windowIsGuess: true, maxOutput: 8_192 }],
  ['qwen3', { answers: { window: 4_096 } }, { windowIsGuess: false, maxOutput: 2_048 }],
  ['claude-opus-5-6', { answers: { isLocal: true } }, OTHER],
  ['smart', { answers: { name: 'Claude Opus 5.6' } }, CLAUDE],
  ['smart', { overrides: { sameAs: 'claude-opus-5-6' } }, { ...CLAUDE, name: 'smart' }],
  [
    'claude-opus-5-6',
    { answers: { window: 200_000, pdfs: false } },
    { window: 200_000, pdfs: false, mediaLimit: 100 },
  ],
  [
    'qwen3',
    { answers: { window: 4_096, tools: false }, overrides: { window: 32_768, tools: true } },
    { window: 32_768, servedWindow: 4_096, takesTools: true },
  ],
])('%s with %j', (id, given, expected) => {
  expect(traits(id, given)).toMatchObject(expected);
});
