import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { asObject } from '#shared/json/json';
import { JsonFile } from '../../settings/json-file';

/** Converts the files beside the database. */
export function convertFiles(home: string): void {
  rmSync(join(home, 'trefoil.db.needs-repair'), { force: true });
  // The default provider's key had a place of its own.
  const account = new JsonFile(join(home, 'account.json'), (json) => json, {});
  const { key, secrets, ...rest } = account.value;
  if (key) account.replace({ ...rest, secrets: { default: { 'API key': key }, ...asObject(secrets) } });
}
