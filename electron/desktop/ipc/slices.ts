import { asSentence } from '#shared/text/format';
import type { ContextCost, OpenChat } from '#shared/chat/chat';
import type { ServerSummary, ServersState } from '#shared/servers/servers';
import { RULE_LISTS, type SettingsState } from '#shared/settings/settings';
import { type ChipSummary, summariseChip } from '#shared/content/content';
import { LIMITS } from '#shared/base/limits';
import { DEFAULT_PROVIDER, type ProviderState } from '#shared/model/providers';
import { ruleInWords } from '../../tools/permission/rule-words';
import type { Ledger } from '../../model/prices/ledger';
import { notesElsewhere } from '../../chat/memory/briefing';
import { sourceFolderOf } from '../../servers/source-watch';
import { summaryOf } from '../../context/skills/skills';
import { describePlace } from '../../servers/adding/secret-places';
import type { Chat } from '../../chat/chat';
import type { Briefing } from '../../chat/request/briefing';
import { contextCost, inputPrice } from '../../chat/request/cost';
import { asSentTo, lostInHandover } from '../../chat/request/fitting';
import { fieldsOf } from '../../model/providers/editor';
import type { Models } from '../../model/models';
import type { Core } from '../../core';
import type { Drafts } from '../../context/drafts';
import { isAttachable } from '../../context/suggest';
import { describeSafely } from '../../servers/config/identity';
import { referencesIn } from '../../servers/config/variables';
import { withShortPaths } from '../../servers/sandbox/offer';

export function settingsState({
  basis: { settings, store },
  model: { account },
  mcp: { servers, vault },
  tools: { consent },
}: Core): SettingsState {
  const { folders, permissions, instructions, toolsOnDemand, spellCheck, writeTitles, theme } =
    settings.value;
  return {
    folders,
    instructions,
    toolsOnDemand,
    builtInTools: settings.value.builtInTools,
    spellCheck,
    writeTitles,
    theme,
    defaultMode: permissions.defaultMode,
    rules: RULE_LISTS.flatMap((list) =>
      [...new Set(permissions[list])].map((rule) => ({
        list,
        rule,
        ...ruleInWords(list, rule, servers.names),
        warning: consent.rulebook.faultOf(list, rule)?.reason,
      })),
    ),
    trustedServers: [...new Set(permissions.trustedServers)].map((name) => ({
      name,
      lapsed: servers.names.includes(name) && !consent.isTrusted(name),
    })),
    outputTokens: {
      value: settings.outputTokens ?? LIMITS.outputTokens,
      fromEnvironment: settings.variable('MAX_MCP_OUTPUT_TOKENS') !== undefined,
    },
    problems: [
      ...settings.problems,
      ...[account.file, vault.file, store.grants.copy].flatMap(({ problem }) =>
        problem ? `${asSentence(problem)} Nothing is saved to it until it is fixed or moved away.` : [],
      ),
      ...consent.rulebook.unreadable.map(
        ({ list, rule, fault }) =>
          `Your ${list} rule ${rule} has a mistake, so the tools that it may mean ask every time. ${fault.reason}`,
      ),
    ],
  };
}

export function providersState(models: Models): ProviderState[] {
  return models.providers.all.map((provider) => {
    const { name, label, key, needsKey, problem } = provider;
    const addressFromEnvironment =
      name === DEFAULT_PROVIDER && models.providers.addressVariable !== undefined;
    return {
      name,
      label,
      key,
      needsKey,
      problem,
      addressFromEnvironment,
      fields: fieldsOf(provider),
      list: models.list(name),
    };
  });
}

/** Each chip says what the chat's present model will not get of it. */
function chipsState({ id, scope, store }: Chat, drafts: Drafts): ChipSummary[] {
  return drafts.chips(id).map((chip) => {
    if (chip.state !== 'ready') return chip;
    return summariseChip({ ...chip, attachment: asSentTo(scope, chip.attachment, store.blobs) });
  });
}

export function serversState({
  mcp: { servers, sandboxes, questions },
  tools: { toolbox },
}: Core): ServersState {
  const summaries = servers.all.map(
    ({ name, config, status, about, catalog, log, authorization }): ServerSummary => ({
      name,
      revision: servers.history.revisionOf(name),
      isBundle: config.launch.kind === 'local' && config.launch.bundle !== undefined,
      launch: log.mask(describeSafely(config.launch)),
      status,
      claims: about?.claims,
      counts: {
        tools: catalog.tools.length,
        resources:
          catalog.resources.filter(isAttachable).length + catalog.templates.filter(isAttachable).length,
        prompts: catalog.prompts.length,
        skills: catalog.skills.length,
      },
      notes: [...config.notes, ...Object.values(catalog.notes).flat(), ...toolbox.faults(name)],
      roots: config.roots,
      watch:
        config.launch.kind === 'local'
          ? { isOn: config.watch === true, folder: sourceFolderOf(config.launch) }
          : undefined,
      sandbox:
        config.launch.kind === 'local'
          ? {
              limits: config.launch.sandbox && withShortPaths(config.launch.sandbox),
              blocked: sandboxes.blocked(name),
              ended: config.launch.sandbox
                ? undefined
                : config.savedSandbox
                  ? 'switched-off'
                  : servers.history.lastSandboxOf(name) && 'removed',
            }
          : undefined,
      silenced: questions.isSilenced(name),
      signIn: status.state === 'off' ? undefined : authorization?.state,
      inputs: Object.fromEntries(
        referencesIn(config.launch)
          .filter(({ isInput }) => isInput)
          .map((input) => [
            input.name,
            servers.file.value.inputs.get(input.name) ?? describePlace(config.launch, input.name) ?? '',
          ]),
      ),
    }),
  );
  return {
    servers: summaries,
    prompts: servers.ready.flatMap(({ catalog }) => catalog.prompts),
    hasSample: servers.hasSample,
    problem: servers.file.problem,
  };
}

/** These read the whole chat, so they are sent together, after it has opened. */
export function costState(chat: Chat, briefing: Briefing, ledger: Ledger): ContextCost {
  return {
    ...contextCost(chat, briefing),
    price: inputPrice(chat, ledger.ratesOf(chat.scope.model)),
    lostInHandover: lostInHandover(chat.path, chat.scope.model, chat.store.blobs),
  };
}

export function openChatState(
  { context: { drafts, live, skills }, tools: { consent }, chats: { conversation } }: Core,
  chat: Chat,
): OpenChat {
  const { id, store } = chat;
  const { model, effort, mode, project, web } = chat.scope;
  return {
    id,
    project: project?.id,
    title: store.chats.get(id).title,
    model: {
      provider: model.provider,
      id: model.id,
      name: model.name,
      speaker: model.speaker,
      efforts: model.efforts,
      takesTools: model.takesTools,
    },
    effort,
    mode,
    web: model.webTools.length > 0 ? web : undefined,
    chips: chipsState(chat, drafts),
    changed: live.staleIds,
    allowances: consent.allowances.list(id),
    skills: skills
      .usableIn(chat.scope)
      .filter(({ isForPerson }) => isForPerson)
      .map(summaryOf),
    notesElsewhere: notesElsewhere(chat),
    returnedRuns: conversation.returnedRuns.of(id),
  };
}
