import type { HandlersOf } from '#shared/contract';
import { keychain } from '../../keychain';
import type { Account } from '../../../model/providers/account';
import type { Models } from '../../../model/models';
import type { ProviderEditor } from '../../../model/providers/editor';
import type { Mirror } from '../mirror';

interface Needs {
  account: Account;
  models: Models;
  providerEditor: ProviderEditor;
  mirror: Mirror;
}

export function providerHandlers({
  account,
  models,
  providerEditor,
  mirror,
}: Needs): HandlersOf<'providers'> {
  return {
    'providers.hasKeychain': () => keychain.isAvailable(),
    'providers.save': async ({ form, check }) => {
      const result = await providerEditor.save(form, check);
      if (result === 'saved') mirror.finishWelcome();
      return result;
    },
    'providers.addOllama': async () => {
      await providerEditor.addOllama();
      mirror.finishWelcome();
    },
    'providers.removeKey': ({ name }) => account.removeKey(name),
    'providers.remove': ({ name }) => providerEditor.remove(name),
    'providers.listModels': async ({ afresh }) => {
      if (afresh) models.forgetLessons();
      await Promise.all(models.providers.all.map(({ name }) => models.load(name, afresh)));
    },
  };
}
