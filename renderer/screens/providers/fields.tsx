import type { ReactNode } from 'react';
import type { ProviderType } from '#shared/model/provider-kinds';
import { ANTHROPIC_ADDRESS } from '#shared/model/providers';
import { act } from '../../state/bridge';

export type FieldName = 'key' | 'address' | 'workspace' | 'region' | 'project' | 'profile' | 'models';

type Field = [FieldName, { label: string; description?: ReactNode; placeholder?: string }];

const KEYS_PAGE = 'https://platform.claude.com/settings/keys';

const whereToGetAKey = (
  <>
    Get one in the{' '}
    <button
      type="button"
      role="link"
      title={KEYS_PAGE}
      className="rounded underline"
      onClick={() => act('app.openLink', { url: KEYS_PAGE })}
    >
      Claude Console
    </button>
    , where you pay for what you use. A Claude subscription (Pro or Max) is not an API key.
  </>
);

const modelIds = (placeholder: string): Field => [
  'models',
  { label: 'Models', description: 'The ids your account can use, separated by commas.', placeholder },
];

const ownAddress: Field = [
  'address',
  { label: 'Address', description: 'Only for a private endpoint or a gateway.' },
];

/** Each kind's fields: those that most people need, and those under "More options". */
export const FORMS: Record<ProviderType, { main: Field[]; more: Field[] }> = {
  anthropic: {
    main: [
      ['key', { label: 'API key', description: whereToGetAKey, placeholder: 'sk-ant-…' }],
      [
        'address',
        {
          label: 'Address',
          description: 'Leave it empty for Anthropic, or enter a gateway or a local server.',
          placeholder: ANTHROPIC_ADDRESS,
        },
      ],
    ],
    more: [
      [
        'workspace',
        { label: 'Workspace', description: 'For an organisation’s key.', placeholder: 'wrkspc_…' },
      ],
      ['models', { label: 'Models', description: 'Any ids it doesn’t list, separated by commas.' }],
    ],
  },
  bedrock: {
    main: [
      ['region', { label: 'Region', placeholder: 'us-east-1' }],
      modelIds('global.anthropic.claude-opus-5-6'),
      [
        'key',
        { label: 'API key', description: 'A Bedrock API key. Leave it empty to use your AWS credentials.' },
      ],
    ],
    more: [['profile', { label: 'AWS profile', placeholder: 'default' }], ownAddress],
  },
  vertex: {
    main: [
      [
        'project',
        {
          label: 'Project',
          description: 'Sign in first, with “gcloud auth application-default login”.',
          placeholder: 'my-project-id',
        },
      ],
      ['region', { label: 'Region', placeholder: 'global' }],
      modelIds('claude-opus-5-6'),
    ],
    more: [ownAddress],
  },
  foundry: {
    main: [
      [
        'address',
        {
          label: 'Address',
          description: 'The resource’s address, or just its name.',
          placeholder: 'https://my-resource.services.ai.azure.com/anthropic',
        },
      ],
      ['key', { label: 'API key' }],
      modelIds('claude-opus-5-6'),
    ],
    more: [],
  },
};
