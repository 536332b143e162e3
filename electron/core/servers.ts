import type { ClosedPath } from '#shared/servers/sandbox';
import { ProcessGroups } from '../base/process-groups';
import { exportForHooks } from '../chat/archive/export';
import { notice } from '../chat/chat';
import type { Models } from '../model/models';
import { Elicitation } from '../questions/elicitation';
import { Hooks } from '../questions/hooks';
import { Questions } from '../questions/queue';
import { Sampling } from '../questions/sampling';
import { ServerIcons } from '../servers/about/icons';
import { ServerEditor } from '../servers/adding/editor';
import type { BundleInstaller } from '../servers/bundles/installer';
import { type Catalogue, createCatalogue } from '../servers/catalogue/catalogue';
import { closedPaths } from '../servers/sandbox/named-paths';
import { Sandboxes } from '../servers/sandbox/sandboxes';
import { Servers } from '../servers/servers';
import { Vault } from '../store/secrets/vault';
import { saveIfPossible } from '../store/sqlite/faults';
import { followRename } from '../tools/permission/renaming';
import { loadValidator } from '../tools/schema/validate';
import type { Basis } from './basis';
import type { Platform } from './platform';

export interface ServerPart {
  servers: Servers;
  questions: Questions;
  vault: Vault;
  sandboxes: Sandboxes;
  /** What the person is offered to open in a server's sandbox. */
  pathsToOpen: (server: string) => Promise<ClosedPath[]>;
  editor: ServerEditor;
  icons: ServerIcons;
  catalogue: Catalogue;
  bundles: () => Promise<BundleInstaller>;
}

export function createServerPart(
  platform: Platform,
  { store, settings, chat, scopeOf, scopeIn }: Basis,
  models: Models,
): ServerPart {
  const { home, env, fetch, keychain, startProcess, startNode, terminalEnv, openBrowser } = platform;
  const vault = new Vault(home, keychain);
  const questions = new Questions((chatId) => store.chats.isScratch(chatId));
  const processGroups = new ProcessGroups(store.remember('process-groups'));
  const hooks = new Hooks(settings, {
    home,
    processGroups,
    env: terminalEnv,
    describeChat: (chatId) => ({ transcript: exportForHooks(store, chatId), mode: scopeOf(chatId).mode }),
  });
  const elicitation = new Elicitation(
    questions,
    hooks,
    (chatId, text) => chatId && saveIfPossible(() => chat(chatId).append(notice(text))),
  );
  const sandboxes = new Sandboxes(home, startProcess);
  const servers = new Servers(home, {
    settings,
    elicitation,
    sampling: new Sampling(questions, models, (chatId) => (chatId ? scopeOf(chatId) : scopeIn()).model),
    prepare: loadValidator,
    env: terminalEnv,
    fetch,
    vault,
    openBrowser,
    processGroups,
    sandboxes,
    startNode,
    greetings: store.remember('greetings'),
    sampleNotes: store.remember('sample-notes'),
  });
  servers.file.changed.on(() => void sandboxes.keepOnly(servers.names));

  const editor = new ServerEditor(servers, vault, env, terminalEnv, fetch);
  editor.renaming.on((names) =>
    followRename({ settings, servers, grants: store.grants, chats: store.chats }, names),
  );
  editor.renaming.on(({ from, to }) => store.projects.renameServer(from, to));
  editor.renaming.on(({ from, to }) => sandboxes.rename(from, to));
  let bundles: Promise<BundleInstaller> | undefined;
  return {
    servers,
    questions,
    vault,
    sandboxes,
    pathsToOpen: async (server) => {
      const closed = closedPaths(servers.get(server).config, await terminalEnv(), home);
      const declined = sandboxes.keptClosed(server);
      return closed.filter(({ path }) => !declined.includes(path));
    },
    editor,
    icons: new ServerIcons(fetch),
    catalogue: createCatalogue(settings, editor, { fetch, env: terminalEnv }),
    bundles: () =>
      (bundles ??= import('../servers/bundles/installer').then(
        ({ BundleInstaller }) => new BundleInstaller({ home, env, terminalEnv, servers, editor }),
      )),
  };
}
