import { z } from 'zod';
import { isBlank } from '#shared/text/format';
import { asObject, type JsonObject, tryParseJson } from '#shared/json/json';
import type { ProcessExit } from '../base/run-process';
import type { HookEvent } from '../store/settings/settings-schema';

export interface HookAnswer {
  action: 'accept' | 'decline' | 'cancel';
  content?: JsonObject;
}

export interface HookVerdict {
  answer?: HookAnswer;
  /** What went wrong. Beside an answer, it is what the note about that answer should add. */
  report?: string;
}

/** Returns the answer to use, or what is wrong with it. */
export type Vet = (answer: HookAnswer) => Promise<HookAnswer | string>;

const SHOWN_CHARS = 500;
/** A shorter value would be found in any output. */
const SHORTEST_HIDDEN = 3;

const hookOutput = z.object({
  decision: z.string().optional(),
  reason: z.string().optional().catch(undefined),
  hookSpecificOutput: z
    .object({
      hookEventName: z.string().optional(),
      action: z.enum(['accept', 'decline', 'cancel']).optional(),
      content: z.record(z.string(), z.unknown()).nullish(),
    })
    .optional(),
});

/** Output that leaves the question to the person on purpose. */
const noAnswer = z.strictObject({
  continue: z.literal(true).optional(),
  suppressOutput: z.boolean().optional(),
  systemMessage: z.string().optional(),
  hookSpecificOutput: z.strictObject({ hookEventName: z.string().optional() }).optional(),
});

/** Output in brackets, fit for a note. Notes are stored and answers never are, so those are left out. */
function excerpt(output: string, answered: unknown): string {
  const text = Object.values(asObject(answered))
    .flat()
    .map(String)
    .filter(({ length }) => length >= SHORTEST_HIDDEN)
    .reduce((rest, value) => rest.replaceAll(value, '…'), output)
    .replace(/(\bcontent["']?\s?:\s*\{)[^]*/, '$1…')
    .replace(/\s+/g, ' ')
    .trim();
  // Some programs put the cause first, and others last.
  const shown =
    text.length > SHOWN_CHARS ? `${text.slice(0, SHOWN_CHARS / 2)} … ${text.slice(-SHOWN_CHARS / 2)}` : text;
  return shown && ` (${shown.toWellFormed()})`;
}

/** What a hook's exit means. `answered` is the person's answer, if the hook was given it. */
export async function interpret(
  event: HookEvent,
  exit: ProcessExit,
  vet: Vet,
  answered: unknown,
): Promise<HookVerdict> {
  if ('failure' in exit) return { report: exit.failure };
  const decline = (report: string): HookVerdict => ({ answer: { action: 'decline' }, report });
  const invalid = (why: string): HookVerdict => ({ report: `gave an invalid answer: ${why}` });
  if (exit.code !== 0) {
    const ending = `exit code ${exit.code}${excerpt(`${exit.stderr}\n${exit.stdout}`, answered)}`;
    return exit.code === 2 ? decline(`ended with ${ending}`) : { report: `failed with ${ending}` };
  }
  const json = tryParseJson(exit.stdout.trim());
  if (isBlank(exit.stdout) || noAnswer.safeParse(json).success) return {};
  const output = hookOutput.safeParse(json).data;
  if (output?.decision === 'block') return decline(`blocked it${excerpt(output.reason ?? '', answered)}`);
  const { action, content, hookEventName = event } = output?.hookSpecificOutput ?? {};
  if (!action)
    return invalid(`its output is not the JSON that a hook should print${excerpt(exit.stdout, answered)}`);
  if (hookEventName !== event) return invalid(`it is for another event, ${hookEventName}`);
  const answer = await vet(content ? { action, content } : { action });
  return typeof answer === 'string' ? invalid(answer.replace(/\.$/, '')) : { answer };
}
