import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringifyJson } from '#shared/json/exact-json';
import { messageOf } from '#shared/base/failure';
import { canonicalJson, type JsonObject } from '#shared/json/json';
import type { PermissionMode } from '#shared/settings/settings';
import type { Settings } from '../store/settings/settings';
import type { Hook, HookEvent } from '../store/settings/settings-schema';
import type { ProcessGroups } from '../base/process-groups';
import { runProcess } from '../base/run-process';
import { type HookVerdict, interpret, type Vet } from './hook-output';
import type { Asker } from './queue';

export interface HookSurroundings {
  home: string;
  env: () => Promise<NodeJS.ProcessEnv>;
  processGroups: ProcessGroups;
  describeChat: (chatId: string) => { transcript: string; mode: PermissionMode };
}

/** Claude Code's rule: plain names are a list of exact names, and anything else is a regular expression. */
export function matchesServer(matcher: string | undefined, server: string): boolean {
  if (!matcher || matcher === '*') return true;
  if (/^[\w\- ,|]+$/.test(matcher)) return matcher.split(/[,|]/).some((name) => name.trim() === server);
  return new RegExp(matcher).test(server);
}

/** Command hooks, which speak Claude Code's protocol. */
export class Hooks {
  constructor(
    private readonly settings: Settings,
    private readonly surroundings: HookSurroundings,
  ) {}

  async run(event: HookEvent, asker: Asker, details: JsonObject, vet: Vet): Promise<HookVerdict> {
    try {
      const hooks = this.#matching(event, asker.server);
      if (hooks.length === 0 || asker.signal.aborted) return {};
      const verdicts = await this.#runAll(event, hooks, asker, details, vet);
      const answers = verdicts.flatMap(({ answer }) => answer ?? []);
      const reports = verdicts.flatMap(({ report }) => (report ? `The ${event} hook ${report}.` : []));
      return {
        answer: answers.find(({ action }) => action === 'decline') ?? answers[0],
        report: reports.join(' ') || undefined,
      };
    } catch (error) {
      return { report: `The ${event} hook could not run: ${messageOf(error)}.` };
    }
  }

  #matching(event: HookEvent, server: string): Hook[] {
    const { hooks, disableAllHooks } = this.settings.value;
    const matching = disableAllHooks
      ? []
      : hooks[event].filter(({ matcher }) => matchesServer(matcher, server));
    return [
      ...new Map(
        matching.flatMap((group) => group.hooks).map((hook) => [canonicalJson(hook), hook]),
      ).values(),
    ];
  }

  async #runAll(
    event: HookEvent,
    hooks: Hook[],
    asker: Asker,
    details: JsonObject,
    vet: Vet,
  ): Promise<HookVerdict[]> {
    const { home: cwd, describeChat, processGroups } = this.surroundings;
    const env = { ...(await this.surroundings.env()), CLAUDE_PROJECT_DIR: cwd };
    const folder = await mkdtemp(join(tmpdir(), 'trefoil-hook-'));
    try {
      const chat = asker.chatId === undefined ? undefined : describeChat(asker.chatId);
      const transcriptPath = join(folder, 'transcript.jsonl');
      await writeFile(transcriptPath, chat?.transcript ?? '', { mode: 0o600 });
      const input = stringifyJson({
        session_id: asker.chatId ?? '',
        transcript_path: transcriptPath,
        cwd,
        permission_mode: chat?.mode,
        hook_event_name: event,
        mcp_server_name: asker.server,
        ...details,
      });
      return await Promise.all(
        hooks.map(async (hook): Promise<HookVerdict> => {
          const exit =
            hook.type === 'command' && hook.command
              ? await runProcess(hook, `${input}\n`, { cwd, env, signal: asker.signal, processGroups })
              : { failure: 'is not a command hook, the only kind that Trefoil runs' };
          const verdict = await interpret(event, exit, vet, details.content);
          return verdict.report && hook.onFailure === 'block'
            ? { ...verdict, answer: { action: 'decline' } }
            : verdict;
        }),
      );
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
}
