import type { HandlersOf } from '#shared/contract';
import { isBundleName } from '#shared/servers/bundles';
import type { ServerPart } from '../../../core/servers';
import type { ToolPart } from '../../../core/tools';
import { suggestedSandbox } from '../../../servers/sandbox/offer';
import { argumentErrors } from '../../../tools/permission/approval';
import { fileOnDisk, hasChangedSinceShown } from '../../../tools/permission/arguments/file-on-disk';
import { rereadPath } from '../../login-shell';
import { openLink } from '../../window/security';
import type { FileDialogs } from '../file-dialogs';
import type { AuthoringRequest } from './authoring';

export function serverHandlers(
  { servers, icons, editor, bundles, catalogue, questions, vault, sandboxes, pathsToOpen }: ServerPart,
  { bench, toolbox }: ToolPart,
  dialogs: FileDialogs,
): Omit<HandlersOf<'servers' | 'catalogue' | 'question'>, AuthoringRequest> {
  return {
    ...catalogue,
    'servers.proposePaste': ({ text, replacing, name }) => editor.proposePaste(text, replacing, name),
    'servers.proposeClient': async ({ client }) =>
      client === 'Claude Desktop' ? (await bundles()).proposeClaudeDesktop() : editor.proposeClient(client),
    'servers.proposeBundle': async ({ name, bytes }) => (await bundles()).propose(name, bytes),
    'servers.proposeFile': async () => {
      const [path] = await dialogs.pickFiles(['showHiddenFiles']);
      if (path === undefined) return null;
      return isBundleName(path) ? (await bundles()).propose(path) : editor.proposeFile(path);
    },
    'servers.revise': ({ id, index, edits }) => editor.revise(id, index, edits),
    'servers.accept': async ({ id, names, ...choices }) => (await bundles()).accept(id, names, choices),
    'servers.pickPaths': ({ kind }) =>
      kind === 'folder' ? dialogs.pickFolders() : dialogs.pickFiles(['showHiddenFiles', 'multiSelections']),
    'servers.configText': ({ server }) => editor.textOf(server),
    'servers.supply': ({ server, values }) => editor.supply(server, values),
    'servers.bundleSettings': async ({ server }) => (await bundles()).settingsOf(server),
    'servers.configureBundle': async ({ server, values }) => (await bundles()).configure(server, values),
    'servers.secretStorage': () => vault.storage,
    'servers.keepSecrets': ({ storage }) => vault.keepWithoutKeyring(storage),
    'servers.signIn': ({ server, withoutPkce }) => servers.get(server).signIn(withoutPkce),
    'servers.cancelSignIn': ({ server }) => servers.get(server).authorization?.cancel(),
    'servers.signOut': ({ server }) => servers.get(server).signOut(),
    'servers.addSample': () => editor.addSample(),
    'servers.remove': async ({ server }) => (await bundles()).remove(server),
    'servers.restart': ({ server }) => {
      const connection = servers.get(server);
      if (connection.status.state === 'failed' && connection.config.launch.kind === 'local') rereadPath();
      connection.start();
    },
    'servers.switch': ({ server, on }) => editor.switch(server, on),
    'servers.silence': ({ server, silenced }) => questions.silence(server, silenced),
    'servers.sandboxOffer': ({ server }) => suggestedSandbox(servers, server),
    'servers.sandbox': ({ server, sandbox }) => editor.sandbox(server, sandbox),
    'servers.closedPaths': ({ server }) => pathsToOpen(server),
    'servers.keepClosed': ({ server, path }) => sandboxes.keepClosed(server, [path], true),
    'servers.shareFolder': async ({ server }) => {
      const folders = await dialogs.pickFolders();
      sandboxes.keepClosed(server, folders, false);
      if (folders.length > 0) editor.shareFolders(server, folders, true);
    },
    'servers.unshareFolder': ({ server, path }) => editor.shareFolders(server, [path], false),
    'servers.log': ({ server, after = -1 }) => servers.get(server).log.lines.filter(({ id }) => id > after),
    'servers.icon': ({ server, theme }) => icons.of(servers.get(server), theme),
    'servers.runTool': ({ server, tool, arguments: args }) => bench.run(server, tool, args),
    'servers.tools': () => toolbox.summaries,
    'servers.checkArguments': ({ server, tool, arguments: args }) => {
      const definition = servers.running(server).catalog.tools.find(({ name }) => name === tool);
      return definition ? argumentErrors({ definition }, args) : [];
    },
    'servers.complete': ({ server, ref, name, values }) =>
      servers.get(server).session.complete(ref, name, values),
    'question.answer': async ({ id, answer }) =>
      answer.action === 'allow' && (await hasChangedSinceShown(questions, servers, id))
        ? { file: 'The file has changed since it was shown. Look at it again before you allow this.' }
        : questions.answer(id, answer),
    'question.saveDraft': ({ id, draft }) => questions.saveDraft(id, draft),
    'question.fileOnDisk': ({ id }) => fileOnDisk(questions, servers, id),
    'question.openBrowser': ({ id }) => questions.openBrowser(id, openLink),
  };
}
