import { z } from 'zod';
import { skillRequests } from './skills';
import { memoryRequests } from './memory';
import { FEATURES } from '../chat/features';
import { fileRequests } from './files';
import { previewRequests } from './previews';
import { workbookRequests } from './workbooks';
import { documentRequests } from './documents';
import { changeRequests } from './changes';
import { activityRequests } from './activity';
import { action, chatId, id, returns } from './define';
import type { Call } from '../chat/calls';
import type { Listing, RegistryPage } from '../servers/catalogue';
import type { Found, Page, Passages, PromptExpansion } from '../chat/chat';
import type { DiffLine, Part } from '../content/content';
import { type EncodingPreview, ENCODINGS } from '../text/encodings';
import type { FieldErrors } from '../forms/form';
import type { JsonObject } from '../json/json';
import type { ProjectCost } from '../chat/projects';
import { answer, type FileOnDisk, formDraft } from '../chat/questions';
import {
  type LogLine,
  OTHER_CLIENTS,
  type Proposal,
  type ProposedServer,
  type Suggestions,
  type ToolSummary,
} from '../servers/servers';
import {
  type DamagedCopy,
  EFFORTS,
  type KeyStorage,
  ON_DEMAND,
  PERMISSION_MODES,
  RULE_LISTS,
  THEMES,
} from '../settings/settings';
import type { PricedUse } from '../model/spending';
import type { ChartTable, OpenView } from '../content/views';
import type { BundleSettings } from '../servers/bundles';
import type { ClosedPath, Sandbox } from '../servers/sandbox';
import { projectSetup } from '../schemas/projects';
import { providerForm } from '../schemas/providers';
import { sandboxChoice } from '../schemas/sandbox';
import { setupValues } from '../schemas/setup';

const text = z.string();
const strings = z.record(z.string(), z.string());
const object = z.record(z.string(), z.unknown());
const blob = z.string().regex(/^[0-9a-f-]{36}\/[0-9a-f]{64}$/);
const completionRef = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ref/prompt'), name: text }),
  z.object({ type: z.literal('ref/resource'), uri: text }),
]);
const readingChoices = z.object({
  encoding: z.enum(ENCODINGS.map((encoding) => encoding.id)).optional(),
  whole: z.boolean().optional(),
});
const withoutKeyring = z.enum(['memory', 'plain']);
const resource = { server: text, uri: text };

/** Everything that the renderer can ask of main. */
export const requests = {
  ...activityRequests,
  ...changeRequests,
  ...fileRequests,
  ...memoryRequests,
  ...skillRequests,
  ...previewRequests,
  ...workbookRequests,
  ...documentRequests,
  'app.sync': action({}),
  'app.painted': action({}),
  'app.toggleSidebar': action({}),
  'app.finishWelcome': action({}),
  'app.openLink': action({ url: text }),
  'app.openFile': action({ file: z.enum(['mcp.json', 'settings.json']) }),

  'providers.hasKeychain': returns<boolean>()({}),
  'providers.save': returns<'saved' | 'needs-workspace'>()({ form: providerForm, check: z.boolean() }),
  'providers.addOllama': action({}),
  'providers.removeKey': action({ name: text }),
  /** The model and the effort that new chats start with. */
  'providers.setDefault': action({
    provider: text,
    model: text.min(1).max(2_048),
    effort: z.enum([...EFFORTS, 'default']),
  }),
  /** Gives every chat and project that names a provider which is not set up here another one. */
  'providers.standIn': action({ missing: text, provider: text }),
  'providers.remove': action({ name: text }),
  /** With `afresh`, lists that are already known are fetched again, and what was learned from refusals is forgotten. */
  'providers.listModels': action({ afresh: z.boolean() }),

  'settings.spending': returns<PricedUse[]>()({}),
  'settings.damagedCopies': returns<DamagedCopy[]>()({}),
  'settings.deleteDamagedCopy': action({ path: text }),
  'settings.addFolder': action({}),
  'settings.removeFolder': action({ path: text }),
  'settings.setDefaultMode': action({ mode: z.enum(PERMISSION_MODES) }),
  'settings.setInstructions': action({ text }),
  'settings.setToolsOnDemand': action({ when: z.enum(ON_DEMAND) }),
  'settings.setBuiltInTools': action({ when: z.enum(ON_DEMAND) }),
  'settings.setWriteTitles': action({ on: z.boolean() }),
  'settings.setTheme': action({ theme: z.enum(THEMES) }),
  'settings.setSpellCheck': action({ on: z.boolean() }),
  'settings.setOutputTokens': action({ tokens: text }),
  'settings.addRule': action({ list: z.enum(RULE_LISTS), rule: text }),
  'settings.removeRule': action({ list: z.enum(RULE_LISTS), rule: text }),
  'settings.trust': action({ servers: z.array(text), trusted: z.boolean() }),

  /** These ask for a file, and say whether there is now an import or export to show. */
  'archive.import': returns<boolean>()({}),
  'archive.export': returns<boolean>()({}),
  'archive.cancel': action({}),
  'archive.dismiss': action({}),

  'projects.create': returns<string>()({ name: text }),
  'projects.change': action({ projectId: id, change: projectSetup.partial() }),
  /** Each of these can be undone for a while. */
  'projects.unpin': action({ projectId: id, pin: projectSetup.shape.pinned.element }),
  'projects.answerProposal': action({ projectId: id, accept: z.boolean() }),
  'projects.cost': returns<ProjectCost>()({ projectId: id }),
  'projects.delete': action({ projectId: id }),

  /** Gives its id. */
  'chats.new': returns<string>()({ projectId: id.optional() }),
  /** With no project, out of the one that it is in. */
  'chats.move': action({ chatId, projectId: id.optional() }),
  'chats.open': action({ chatId, entryId: z.int().optional() }),
  'chats.search': returns<Found[]>()({ query: text }),
  'chats.visit': action({ chatId, entryId: z.int() }),
  'chats.rename': action({ chatId, title: text }),
  'chats.pin': action({ chatId, pinned: z.boolean() }),
  'chats.delete': action({ chatId }),
  'chats.undo': action({}),
  'chats.keepChange': action({}),
  'chat.more': returns<Page>()({ chatId, side: z.enum(['before', 'after']), entryId: z.int() }),
  'chat.passages': returns<Passages>()({ chatId, from: z.int() }),
  'chat.replyText': returns<string>()({ chatId, entryId: z.int() }),
  'chat.tableRows': returns<ChartTable>()({ chatId, name: id }),
  'chat.copyRows': returns<{ text: string; html: string }>()({ chatId, sql: text }),
  'chat.saveRows': action({ chatId, sql: text }),
  'chat.edit': action({ chatId, entryId: z.int(), text }),
  'chat.regenerate': action({ chatId, entryId: z.int() }),
  'chat.retry': action({ chatId }),
  'chat.setEffort': action({ chatId, effort: z.enum([...EFFORTS, 'default']) }),
  'chat.send': action({ chatId, text, acceptedLosses: z.array(text).default([]) }),
  'chat.runPrompt': action({
    chatId,
    server: text,
    name: text,
    arguments: strings,
    keptText: text.optional(),
    acceptedLosses: z.array(text).default([]),
  }),
  'chat.runTool': action({ chatId, server: text, tool: text, arguments: object }),
  'chat.discardRun': action({ id }),
  'chat.resume': action({ chatId }),
  'chat.compact': action({ chatId, instructions: text.max(20_000).optional() }),
  'chat.withdrawQueued': action({ chatId }),
  'chat.stop': action({ chatId }),
  'chat.setModel': action({ chatId, provider: text.optional(), model: text.min(1).max(2_048) }),
  'chat.setMode': action({ chatId, mode: z.enum(PERMISSION_MODES) }),
  'chat.setWebSearch': action({ chatId, on: z.boolean() }),
  'chat.switchTool': action({ chatId, server: text, tool: text.optional(), on: z.boolean() }),
  'chat.switchFeature': action({ chatId, feature: z.enum(FEATURES), on: z.boolean() }),
  'chat.endAllowance': action({ chatId, id: text.optional() }),
  'chat.export': action({ chatId, format: z.enum(['md', 'json']) }),
  'call.cancel': action({ callId: id }),
  /** A page of the calls that a script made. With `only`, just those. */
  'call.children': returns<Call[]>()({
    chatId,
    callId: id,
    from: z.int().min(0),
    only: z.array(id).optional(),
  }),

  /** A preview's frame is closed as a view's is. */
  'view.openPreview': returns<OpenView>()({ runsScripts: z.boolean() }),
  'view.open': returns<OpenView>()({ chatId, callId: id }),
  'view.close': action({ id }),
  'view.callTool': returns<JsonObject>()({ id, tool: text, arguments: object }),
  'view.readResource': returns<JsonObject>()({ id, uri: text }),
  'view.setContext': action({ id, context: object }),

  'draft.save': action({ chatId, text }),
  'draft.attachResource': action({ chatId, ...resource }),
  'draft.attachFile': action({ chatId, path: text }),
  'draft.attachUpload': action({ chatId, name: text, bytes: z.instanceof(Uint8Array) }),
  'draft.attachResult': action({ chatId, callId: id }),
  'draft.pickFiles': action({ chatId }),
  'draft.read': action({ chatId, chipId: id, choices: readingChoices.optional() }),
  'draft.remove': returns<string>()({ chatId, chipId: id }),

  'attachment.parts': returns<Part[]>()({ chatId, attachmentId: id }),
  'attachment.difference': returns<DiffLine[]>()({ chatId, attachmentId: id }),
  'resources.suggest': returns<Suggestions>()({
    projectId: id.optional(),
    query: text,
    server: text.optional(),
    files: z.boolean(),
  }),
  'resources.preview': returns<{ parts: Part[]; tokens: number }>()({ chatId, ...resource }),
  'resources.save': action({ chatId, ...resource }),
  'file.save': action({ name: text, content: z.union([text, z.instanceof(Uint8Array)]) }),
  'blob.text': returns<string>()({ blob }),
  'blob.encodings': returns<EncodingPreview[]>()({ blob }),
  'blob.save': action({ blob, name: text, mimeType: text.optional() }),

  'catalogue.search': returns<{ listings: Listing[]; registries: string[] }>()({ query: text }),
  'catalogue.searchRegistry': returns<RegistryPage>()({
    address: text,
    query: text,
    cursor: text.optional(),
  }),
  'catalogue.propose': returns<Proposal>()({ json: text }),
  'catalogue.proposeNamed': returns<Proposal | null>()({ query: text }),

  'servers.proposePaste': returns<Proposal>()({ text, replacing: text.optional(), name: id.optional() }),
  'servers.proposeClient': returns<Proposal>()({ client: z.enum(OTHER_CLIENTS) }),
  'servers.proposeFile': returns<Proposal | null>()({}),
  'servers.proposeBundle': returns<Proposal>()({ name: text, bytes: z.instanceof(Uint8Array) }),
  'servers.revise': returns<ProposedServer>()({ id, index: z.number(), edits: strings }),
  'servers.accept': action({
    id,
    names: z.array(id.nullable()),
    values: z.array(setupValues).optional(),
    edits: z.array(strings).optional(),
    sandboxes: z.array(sandboxChoice.optional()).optional(),
    withoutKeyring: withoutKeyring.optional(),
  }),
  'servers.pickPaths': returns<string[]>()({ kind: z.enum(['folder', 'file']) }),
  'servers.configText': returns<string>()({ server: text }),
  'servers.supply': action({ server: text, values: strings }),
  'servers.bundleSettings': returns<BundleSettings>()({ server: text }),
  'servers.configureBundle': action({ server: text, values: setupValues }),
  'servers.secretStorage': returns<KeyStorage>()({}),
  'servers.keepSecrets': action({ storage: withoutKeyring }),
  'servers.signIn': action({ server: text, withoutPkce: z.boolean().optional() }),
  'servers.cancelSignIn': action({ server: text }),
  'servers.signOut': action({ server: text }),
  'servers.addSample': action({}),
  'servers.remove': action({ server: text }),
  'servers.restart': action({ server: text }),
  'servers.switch': action({ server: text, on: z.boolean() }),
  'servers.silence': action({ server: text, silenced: z.boolean() }),
  'servers.sandboxOffer': returns<Sandbox>()({ server: text }),
  'servers.sandbox': action({ server: text, sandbox: sandboxChoice }),
  'servers.closedPaths': returns<ClosedPath[]>()({ server: text }),
  'servers.keepClosed': action({ server: text, path: text }),
  'servers.shareFolder': action({ server: text }),
  'servers.unshareFolder': action({ server: text, path: text }),
  'servers.log': returns<LogLine[]>()({ server: text, after: z.number().optional() }),
  'servers.icon': returns<string | null>()({ server: text, theme: z.enum(['light', 'dark']) }),
  'servers.runTool': action({ server: text, tool: text, arguments: object }),
  'servers.tryResource': returns<{ parts: Part[]; tokens: number }>()(resource),
  'servers.tryPrompt': returns<PromptExpansion>()({ server: text, name: text, arguments: strings }),
  'servers.watch': action({ server: text, on: z.boolean() }),
  'servers.attachLog': action({ chatId, server: text }),
  'servers.tools': returns<ToolSummary[]>()({}),
  'servers.checkArguments': returns<string[]>()({ server: text, tool: text, arguments: object }),
  'servers.complete': returns<string[]>()({ server: text, ref: completionRef, name: text, values: strings }),

  'proxy.answer': action({ address: text, login: z.object({ name: text, password: text }).nullable() }),
  'question.answer': returns<FieldErrors>()({ id, answer }),
  'question.saveDraft': action({ id, draft: formDraft }),
  'question.fileOnDisk': returns<FileOnDisk | null>()({ id }),
  'question.openBrowser': action({ id }),
};
