export const PROVIDER_TYPES = ['anthropic', 'bedrock', 'vertex', 'foundry'] as const;
export type ProviderType = (typeof PROVIDER_TYPES)[number];

/** The header that carries the key. Anthropic gets Bearer alone; any other address gets both unless one is chosen. */
export const KEY_HEADERS = ['both', 'bearer', 'x-api-key'] as const;
export type KeyHeader = (typeof KEY_HEADERS)[number];
