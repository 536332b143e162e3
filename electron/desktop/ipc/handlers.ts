import { existsSync } from 'node:fs';
import { type BrowserWindow, shell } from 'electron';
import { isBundleName } from '#shared/servers/bundles';
import type { Handlers } from '#shared/contract';
import { Problem } from '#shared/base/failure';
import { formatNumber } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import { pause } from '../../base/pacing';
import type { Core } from '../../core';
import { exportChat } from '../../chat/archive/export';
import { passagesFrom } from '../../chat/passages';
import { replyText } from '../../chat/reply-text';
import { previewEncodings } from '../../content/encodings';
import { parseCount } from '../../store/settings/values';
import { argumentErrors } from '../../tools/permission/approval';
import { fileOnDisk } from '../../tools/permission/arguments/file-on-disk';
import { FileDialogs } from './file-dialogs';
import { keychain } from '../keychain';
import { rereadPath } from '../login-shell';
import type { Mirror } from './mirror';
import { openLink } from '../window/security';
import type { ViewHost } from '../window/view-host';
import { suggestedSandbox } from '../../servers/sandbox/offer';

/** The handlers whose names start with one of `Area`. */
type Section<Area extends string> = Pick<Handlers, Extract<keyof Handlers, `${Area}.${string}`>>;

function appHandlers({ settings, servers }: Core, mirror: Mirror, onPainted: () => void): Section<'app'> {
  return {
    'app.sync': () => mirror.sync(),
    'app.toggleSidebar': () => mirror.toggleSidebar(),
    'app.painted': onPainted,
    'app.finishWelcome': () => mirror.finishWelcome(),
    'app.openLink': ({ url }) => openLink(url),
    'app.openFile': async ({ file }) => {
      const [json, firstKey] = file === 'mcp.json' ? [servers.file, 'mcpServers'] : [settings, 'permissions'];
      if (!existsSync(json.path)) json.set([firstKey], {});
      const error = await shell.openPath(json.path);
      if (error) throw new Problem(`${json.path} could not be opened: ${error}`);
    },
  };
}

function providerHandlers({ account, models, providerEditor }: Core, mirror: Mirror): Section<'providers'> {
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

function settingsHandlers({ settings, consent, ledger }: Core, dialogs: FileDialogs): Section<'settings'> {
  return {
    'settings.spending': () => ledger.thisMonth(),
    'settings.addFolder': async () => settings.addTo(['folders'], ...(await dialogs.pickFolders())),
    'settings.removeFolder': ({ path }) => settings.removeFrom(['folders'], path),
    'settings.setDefaultMode': ({ mode }) => settings.set(['permissions', 'defaultMode'], mode),
    'settings.setInstructions': ({ text }) => {
      if (text.length > LIMITS.customInstructionChars)
        throw new Problem(
          `Instructions can be at most ${formatNumber(LIMITS.customInstructionChars)} characters long.`,
        );
      settings.set(['instructions'], text.trim() || undefined);
    },
    'settings.setToolsOnDemand': ({ when }) => settings.set(['toolsOnDemand'], when),
    'settings.setWriteTitles': ({ on }) => settings.set(['writeTitles'], on),
    'settings.setTheme': ({ theme }) => settings.set(['theme'], theme),
    'settings.setSpellCheck': ({ on }) => settings.set(['spellCheck'], on),
    'settings.setOutputTokens': ({ tokens }) => {
      if (tokens.trim() && !parseCount(tokens))
        throw new Problem('Enter a whole number above zero, such as 25000.');
      settings.set(['maxMcpOutputTokens'], parseCount(tokens));
    },
    'settings.addRule': ({ list, rule }) => consent.addRule(list, rule.trim()),
    'settings.removeRule': ({ list, rule }) => settings.removeFrom(['permissions', list], rule),
    'settings.trust': ({ servers, trusted }) => consent.trust(servers, trusted),
  };
}

function chatListHandlers({ store, organiser, projectChats }: Core, mirror: Mirror): Section<'chats'> {
  return {
    'chats.new': ({ projectId }) => mirror.open(projectChats.newChat(projectId)),
    'chats.move': ({ chatId, projectId }) => projectChats.move(chatId, projectId),
    'chats.open': ({ chatId, entryId }) => mirror.open(chatId, entryId),
    'chats.search': ({ query }) => store.search.find(query),
    'chats.visit': ({ chatId, entryId }) => {
      organiser.visit(chatId, entryId);
      mirror.open(chatId, entryId);
    },
    'chats.rename': ({ chatId, title }) => organiser.rename(chatId, title),
    'chats.pin': ({ chatId, pinned }) => organiser.pin(chatId, pinned),
    'chats.delete': async ({ chatId }) => {
      await organiser.delete(chatId);
      if (chatId === mirror.chatId) mirror.open(store.chats.blank());
    },
    'chats.undo': () => {
      const chatId = organiser.undo();
      if (chatId && [chatId, store.chats.blank()].includes(mirror.chatId)) mirror.open(chatId);
    },
    'chats.keepChange': () => organiser.keep(),
  };
}

function projectHandlers({ store, projectChats, organiser }: Core, mirror: Mirror): Section<'projects'> {
  return {
    'projects.create': ({ name }) => store.projects.create({ name }),
    'projects.change': ({ projectId, change }) => projectChats.change(projectId, change),
    'projects.cost': ({ projectId }) => projectChats.cost(projectId),
    'projects.delete': async ({ projectId }) => {
      await projectChats.delete(projectId);
      if (!store.chats.has(mirror.chatId)) mirror.open(store.chats.blank());
      organiser.eraseDeleted();
    },
  };
}

function archiveHandlers({ transfers }: Core, dialogs: FileDialogs): Section<'archive'> {
  return {
    'archive.import': async () => {
      const paths = transfers.isRunning ? [] : await dialogs.pickFiles(['multiSelections']);
      if (paths.length > 0) void transfers.import(paths);
      return transfers.isRunning;
    },
    'archive.export': async () => {
      const name = `Trefoil ${new Date().toLocaleDateString('sv')}.zip`;
      const path = transfers.isRunning ? undefined : await dialogs.pickTarget(name);
      if (path) void transfers.export(path);
      return transfers.isRunning;
    },
    'archive.cancel': () => transfers.cancel(),
    'archive.dismiss': () => transfers.dismiss(),
  };
}

function chatHandlers(core: Core, mirror: Mirror, dialogs: FileDialogs): Section<'chat' | 'call'> {
  const { store, conversation, settings, consent, runner } = core;
  return {
    'chat.more': ({ chatId, side, entryId }) => mirror.more(chatId, side, entryId),
    'chat.passages': ({ chatId, from }) => passagesFrom(store, chatId, from),
    'chat.replyText': ({ chatId, entryId }) => replyText(store.entries.path(chatId), entryId),
    'chat.tableRows': ({ chatId, name }) => core.tables.rowsOf({ chatId }, name),
    'chat.edit': ({ chatId, entryId, text }) => conversation.edit(chatId, entryId, text),
    'chat.regenerate': ({ chatId, entryId }) => conversation.regenerate(chatId, entryId),
    'chat.retry': ({ chatId }) => conversation.retry(chatId),
    'chat.send': ({ chatId, text, acceptedLosses }) => conversation.send(chatId, text, acceptedLosses),
    'chat.runPrompt': ({ chatId, keptText, acceptedLosses, ...prompt }) =>
      conversation.runPrompt(chatId, prompt, keptText, acceptedLosses),
    'chat.runTool': ({ chatId, server, tool, arguments: args }) =>
      conversation.runTool(chatId, server, tool, args),
    'chat.discardRun': ({ id }) => conversation.returnedRuns.discard(id),
    'chat.resume': ({ chatId }) => conversation.resume(chatId),
    'chat.compact': ({ chatId, instructions }) => conversation.compact(chatId, instructions),
    'chat.withdrawQueued': ({ chatId }) => conversation.jobs.withdrawQueued(chatId),
    'chat.stop': ({ chatId }) => conversation.jobs.stop(chatId),
    'chat.setModel': ({ chatId, provider = core.chat(chatId).scope.model.provider, model }) => {
      const isListed = core.models.list(provider).models.some(({ id }) => id === model);
      if (!isListed) core.providerEditor.addModel(provider, model);
      core.chat(chatId).chooseModel(provider, model);
    },
    'chat.setEffort': ({ chatId, effort }) => {
      store.chats.setOptions(chatId, { effort });
      if (!settings.problem) settings.set(['effort'], effort);
    },
    'chat.setMode': ({ chatId, mode }) => consent.setMode(chatId, mode),
    'chat.setWebSearch': ({ chatId, on }) => store.chats.setOptions(chatId, { webSearch: on }),
    'chat.switchTool': ({ chatId, server, tool, on }) => core.chat(chatId).switchTool(server, tool, on),
    'chat.endAllowance': ({ chatId, id }) => consent.allowances.end(chatId, id),
    'chat.export': ({ chatId, format }) => {
      const name = `${store.chats.get(chatId).title.replace(/[/\\]/g, ' ') || 'Chat'}.${format}`;
      return dialogs.save(name, () => exportChat(store, chatId, format));
    },
    'call.cancel': ({ callId }) => runner.cancel(callId),
  };
}

function contextHandlers(
  core: Core,
  dialogs: FileDialogs,
): Section<'draft' | 'attachment' | 'resources' | 'blob' | 'file'> {
  const { store, drafts, reader, localFiles, suggester, live } = core;
  return {
    'draft.save': ({ chatId, text }) => drafts.saveText(chatId, text),
    'draft.attachResource': ({ chatId, server, uri }) =>
      drafts.attach(chatId, { kind: 'resource', server, uri }),
    'draft.attachFile': async ({ chatId, path }) => {
      if (!(await localFiles.offers(core.chat(chatId).scope.folders, path)))
        throw new Problem('That file is not in one of your folders.');
      drafts.attach(chatId, { kind: 'file', path });
    },
    'draft.attachUpload': ({ chatId, name, bytes }) =>
      drafts.attach(
        chatId,
        { kind: 'upload' },
        { name, read: ({ signal }) => reader.upload({ chatId, signal }, name, bytes) },
      ),
    'draft.attachResult': ({ chatId, callId }) => {
      const { outcome, server = '', tool = '' } = store.calls.get(chatId, callId) ?? {};
      if (!outcome?.raw) throw new Problem('That call has no result to attach.');
      drafts.attach(chatId, { kind: 'result', server, callId }, { name: tool });
    },
    'draft.pickFiles': async ({ chatId }) => {
      for (const path of await dialogs.pickFiles(['multiSelections']))
        drafts.attach(chatId, { kind: 'file', path });
    },
    'draft.read': ({ chatId, chipId, choices }) => drafts.read(chatId, chipId, choices),
    'draft.remove': ({ chatId, chipId }) => drafts.remove(chatId, chipId),
    'attachment.parts': ({ chatId, attachmentId }) => drafts.partsOf(chatId, attachmentId),
    'attachment.difference': ({ chatId, attachmentId }) => live.difference(chatId, attachmentId),
    'resources.suggest': ({ projectId, ...search }) => suggester.suggest(core.scopeIn(projectId), search),
    'resources.preview': ({ chatId, server, uri }) => reader.resource(chatId, server, uri, { quiet: true }),
    'resources.save': async ({ chatId, server, uri }) => {
      for (const part of (await reader.resource(chatId, server, uri)).parts)
        await dialogs.savePart(part, uri);
    },
    'file.save': ({ name, content }) => dialogs.save(name, () => Promise.resolve(content)),
    'blob.text': async ({ blob }) => {
      const text = (await store.blobs.load(blob)).toString();
      // Sending a long text takes as long again.
      await pause();
      return text;
    },
    'blob.encodings': async ({ blob }) => previewEncodings(await store.blobs.load(blob)),
    'blob.save': ({ blob, name, mimeType }) => dialogs.saveBlob(blob, name, mimeType),
  };
}

function serverHandlers(
  { servers, icons, bench, editor, bundles, questions, toolbox, vault }: Core,
  dialogs: FileDialogs,
): Section<'servers' | 'question'> {
  return {
    'servers.proposePaste': ({ text, replacing, name }) => editor.proposePaste(text, replacing, name),
    'servers.proposeClient': async ({ client }) =>
      client === 'Claude Desktop' ? (await bundles()).proposeClaudeDesktop() : editor.proposeClient(client),
    'servers.proposeBundle': async ({ name, bytes }) => (await bundles()).propose(name, bytes),
    'servers.proposeFile': async () => {
      const [path] = await dialogs.pickFiles(['showHiddenFiles']);
      if (path === undefined) return null;
      return isBundleName(path) ? (await bundles()).propose(path) : editor.proposeFile(path);
    },
    'servers.accept': async ({ id, names, ...choices }) => (await bundles()).accept(id, names, choices),
    'servers.pickPaths': ({ kind }) =>
      kind === 'folder' ? dialogs.pickFolders() : dialogs.pickFiles(['showHiddenFiles', 'multiSelections']),
    'servers.configText': ({ server }) => editor.textOf(server),
    'servers.supply': ({ server, values }) => editor.supply(server, values),
    'servers.forgetSecrets': ({ server }) => editor.forgetSecrets(server),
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
    'servers.sandboxOffer': ({ server }) => suggestedSandbox(servers.get(server).config),
    'servers.sandbox': ({ server, sandbox }) => editor.sandbox(server, sandbox),
    'servers.shareFolder': async ({ server }) => {
      const folders = await dialogs.pickFolders();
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
    'question.answer': ({ id, answer }) => questions.answer(id, answer),
    'question.saveDraft': ({ id, draft }) => questions.saveDraft(id, draft),
    'question.fileOnDisk': ({ id }) => fileOnDisk(questions, servers, id),
    'question.openBrowser': ({ id }) => questions.openBrowser(id, openLink),
  };
}

function viewHandlers(core: Core, window: BrowserWindow): Section<'view'> {
  let loading: Promise<ViewHost> | undefined;
  const host = (): Promise<ViewHost> =>
    (loading ??= import('../window/view-host').then(({ ViewHost }) => new ViewHost(core, window)));
  return {
    'view.openPreview': async ({ runsScripts }) => (await host()).openPreview(runsScripts),
    'view.open': async ({ chatId, callId }) => (await host()).open(chatId, callId),
    'view.close': async ({ id }) => (await host()).close(id),
    'view.callTool': async ({ id, tool, arguments: args }) => (await host()).views.callTool(id, tool, args),
    'view.readResource': async ({ id, uri }) => (await host()).views.readResource(id, uri),
    'view.setContext': async ({ id, context }) => (await host()).views.setContext(id, context),
  };
}

export function createHandlers(
  core: Core,
  mirror: Mirror,
  window: BrowserWindow,
  onPainted: () => void,
): Handlers {
  const dialogs = new FileDialogs(window, core.store.blobs);
  return {
    ...appHandlers(core, mirror, onPainted),
    ...providerHandlers(core, mirror),
    ...settingsHandlers(core, dialogs),
    ...chatListHandlers(core, mirror),
    ...projectHandlers(core, mirror),
    ...archiveHandlers(core, dialogs),
    ...chatHandlers(core, mirror, dialogs),
    ...contextHandlers(core, dialogs),
    ...core.catalogue,
    ...serverHandlers(core, dialogs),
    ...viewHandlers(core, window),
    'proxy.answer': ({ address, login }) => mirror.proxyLogins.answer(address, login),
  };
}
