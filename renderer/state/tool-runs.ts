import { create } from 'zustand';
import { stringifyJson } from '#shared/json/exact-json';
import type { Call } from '#shared/chat/calls';
import type { FormDraft } from '#shared/forms/form';

interface ToolRun {
  open?: boolean;
  draft?: FormDraft;
  call?: Call;
}

/** For each tool on the Servers screen, what was typed and its latest call. They outlast leaving the screen. */
export const useToolRuns = create<Partial<Record<string, ToolRun>>>(() => ({}));

export const runKey = (server: string | undefined, tool: string): string => stringifyJson([server, tool]);

export function changeRun(key: string, change: ToolRun): void {
  useToolRuns.setState((runs) => ({ [key]: { ...runs[key], ...change } }));
}

export function noteCall(call: Call): void {
  changeRun(runKey(call.server, call.tool), { call });
}
