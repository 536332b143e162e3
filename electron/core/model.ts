import { Models } from '../model/models';
import { Ledger } from '../model/prices/ledger';
import { Account } from '../model/providers/account';
import { ProviderEditor } from '../model/providers/editor';
import { Providers } from '../model/providers/providers';
import type { Settings } from '../store/settings/settings';
import type { Store } from '../store/store';
import type { Platform } from './platform';

export interface ModelPart {
  account: Account;
  models: Models;
  ledger: Ledger;
  providerEditor: ProviderEditor;
}

export function createModelPart(
  { home, keychain, env, fetch, terminalEnv }: Platform,
  store: Store,
  settings: Settings,
): ModelPart {
  const network = { fetch, env: terminalEnv };
  const account = new Account(home, keychain);
  const providers = new Providers(account, settings, env);
  const models = new Models(providers, store.remember('lessons'), network);
  return {
    account,
    models,
    ledger: new Ledger(store, models),
    providerEditor: new ProviderEditor(providers, account, settings, network),
  };
}
