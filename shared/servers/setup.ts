import type { z } from 'zod';
import type { setupValues } from '../schemas/setup';

/** Something that the person fills in as a server is added. Its config has `${input:id}` where the value belongs. */
export interface SetupField {
  id: string;
  label: string;
  description?: string;
  /** A secret goes to the keychain. Any other value is written into the config. */
  kind: 'text' | 'secret' | 'number' | 'boolean' | 'folder' | 'file';
  required: boolean;
  /** Each value becomes an argument of its own. */
  multiple?: boolean;
  choices?: string[];
  default?: string[];
}

export const INPUT_REFERENCE = /\$\{input:([^}:]+)\}/g;

export type SetupValues = z.infer<typeof setupValues>;

export const valuesOf = ({ id, default: preset = [] }: SetupField, values: SetupValues): string[] =>
  (Object.hasOwn(values, id) ? (values[id] ?? []) : preset).map((value) => value.trim()).filter(Boolean);
