// Changing the settings of a bundle that is installed. Its folder is not touched.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { asObject, type JsonObject, sameJson } from '#shared/json/json';
import { followSettings, type Sandbox } from '#shared/servers/sandbox';
import { type SetupField, type SetupValues, valuesOf } from '#shared/servers/setup';
import { interpretServer } from '../config/server-config';
import { referencesIn } from '../config/variables';
import type { Command } from './manifest';

export const mentions = (value: unknown, fields: SetupField[]): boolean =>
  referencesIn(value).some(({ name, isInput }) => isInput && fields.some(({ id }) => id === name));

/** A secret that is left empty stays as it is. */
export const changedFields = (fields: SetupField[], typed: SetupValues): SetupField[] =>
  fields.filter((field) => !sameJson(valuesOf(field, typed), valuesOf(field, {})));

/** The entry with the manifest's own text wherever a changed setting belongs. Other edits by hand stay. */
export function reopened(
  entry: JsonObject,
  { command, args, env }: Command,
  changed: SetupField[],
): JsonObject {
  const variables = Object.entries(env).filter(([, value]) => mentions(value, changed));
  return {
    ...entry,
    ...(mentions(command, changed) && { command }),
    ...(mentions(args, changed) && { args }),
    env: { ...asObject(entry.env), ...Object.fromEntries(variables) },
  };
}

/** The entry's sandbox once it has followed the settings. Undefined if it has none, or that stays as it is. */
export function sandboxAfter(
  entry: JsonObject,
  fields: SetupField[],
  typed: SetupValues,
): Sandbox | undefined {
  const { launch } = interpretServer('', entry);
  if (launch.kind !== 'local' || !launch.sandbox) return undefined;
  const followed = followSettings(launch.sandbox, fields, typed, { home: homedir(), exists: existsSync });
  return sameJson(followed, launch.sandbox) ? undefined : followed;
}
