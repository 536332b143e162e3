import type { z } from 'zod';
import type { providerFields, providerForm } from '../schemas/providers';
import type { Effort, KeyStorage } from '../settings/settings';
import type { ProviderType } from './provider-kinds';

export const TYPE_WORDS: Record<ProviderType, string> = {
  anthropic: 'Anthropic',
  bedrock: 'Amazon Bedrock',
  vertex: 'Google Vertex',
  foundry: 'Microsoft Foundry',
};

/** The provider that account.json and the ANTHROPIC_ variables describe. */
export const DEFAULT_PROVIDER = 'default';
export const ANTHROPIC_ADDRESS = 'https://api.anthropic.com';

/** A header with such a name is kept in the keychain, and settings.json gets `${input:Name}`. */
export const SECRET_HEADER = /key|token|secret|auth|password|cookie/i;

export type ProviderFields = z.infer<typeof providerFields>;

export const BLANK_PROVIDER: ProviderFields = {
  type: 'anthropic',
  title: '',
  address: '',
  headers: '',
  auth: 'both',
  workspace: '',
  region: '',
  project: '',
  profile: '',
  models: '',
};

export type ProviderForm = z.infer<typeof providerForm>;

export interface ModelSummary {
  id: string;
  name: string;
  /** Absent when it is only a guess. */
  window?: number;
}

/** The models that were known before stay while a list loads or after it fails. */
export type ModelList = { models: ModelSummary[] } & (
  | { state: 'loading' }
  | {
      state: 'ready';
      /** What to do, when there is nothing to chat with. */ advice?: string;
      /** The provider has no list. */ isMissing: boolean;
    }
  | { state: 'failed'; reason: string }
);

export interface ProviderState {
  name: string;
  label: string;
  fields: ProviderFields;
  addressFromEnvironment: boolean;
  /** `forgotten` was held only until Trefoil closed. The key itself never leaves main. */
  key: KeyStorage | 'environment' | 'forgotten' | 'none';
  needsKey: boolean;
  problem?: string;
  list: ModelList;
}

/** The model that a chat talks to. */
export interface ChatModel {
  provider: string;
  id: string;
  name: string;
  /** What the interface calls it in a sentence. */
  speaker: string;
  efforts: Effort[];
  takesTools: boolean;
}
