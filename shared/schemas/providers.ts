import { z } from 'zod';
import { KEY_HEADERS, PROVIDER_TYPES } from '../model/provider-kinds';
import { KEY_STORAGE } from '../settings/settings';

const typed = z.string().max(20_000);

/** A provider as its form holds it. Whatever is empty is not set. */
export const providerFields = z.object({
  type: z.enum(PROVIDER_TYPES),
  /** What the interface calls it, once it has been renamed. */
  title: typed,
  address: typed,
  /** One `Name: value` on each line. */
  headers: typed,
  auth: z.enum(KEY_HEADERS),
  workspace: typed,
  region: typed,
  project: typed,
  profile: typed,
  /** Ids to offer besides those that the provider lists. */
  models: typed,
});

export const providerForm = providerFields.extend({
  /** Empty, for a new provider, to have one picked. */
  name: typed,
  isNew: z.boolean(),
  /** Empty keeps the key that this address already has. */
  key: typed,
  storage: z.enum(KEY_STORAGE),
});
