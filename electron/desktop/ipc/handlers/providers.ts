import type { HandlersOf } from '#shared/contract';
import type { Basis } from '../../../core/basis';
import type { ModelPart } from '../../../core/model';
import { keychain } from '../../keychain';
import type { Mirror } from '../mirror';

export function providerHandlers(
  { store, settings }: Basis,
  { account, models, providerEditor }: ModelPart,
  mirror: Mirror,
): HandlersOf<'providers'> {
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
    'providers.setDefault': ({ provider, model, effort }) => {
      providerEditor.setDefault(provider, model);
      if (effort !== settings.value.effort) settings.set(['effort'], effort);
    },
    'providers.standIn': ({ missing, provider }) =>
      store.transaction(() => {
        store.chats.replaceProvider(missing, provider);
        store.projects.replaceProvider(missing, provider);
      }),
    'providers.remove': ({ name }) => providerEditor.remove(name),
    'providers.listModels': async ({ afresh }) => {
      if (afresh) models.forgetLessons();
      await Promise.all(models.providers.all.map(({ name }) => models.load(name, afresh)));
    },
  };
}
