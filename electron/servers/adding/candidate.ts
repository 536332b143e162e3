// A server between being proposed and being written to mcp.json.
import { Problem } from '#shared/base/failure';
import { asObject, isObject, type JsonObject } from '#shared/json/json';
import type { Sandbox } from '#shared/servers/sandbox';
import type { ProposedServer } from '#shared/servers/servers';
import type { SetupValues } from '#shared/servers/setup';
import { interpretServer, type Launch } from '../config/server-config';
import { referencesIn } from '../config/variables';
import { offerFor, withSandbox } from '../sandbox/offer';
import { applyFields, fieldsFor, withValues } from './fields';
import type { Found } from './found';
import { reviewOf } from './review';
import { type Extracted, extractEmbeddedSecrets, extractSecrets } from './secrets';
import { valuesIn, withEdits } from './values';

/** What all the servers of one review share. */
export interface Setting {
  /** Why no server can be sandboxed here. */
  onComputer: string | undefined;
  data: string;
  /** The secrets of the server that is being replaced. */
  kept?: Map<string, string>;
  /** Secrets that were written in mcp.json, and stay there because nothing else would outlast a restart. */
  mustStay?: string[];
  /** The sandbox of the server that is being replaced. */
  former?: Sandbox;
}

export interface Candidate extends Extracted {
  launch: Launch;
  notes: string[];
  review: ProposedServer;
}

const inputsIn = (config: JsonObject): string[] =>
  referencesIn(config).flatMap(({ name, isInput }) => (isInput ? [name] : []));

/** Its review has no name yet, since that depends on the other servers. */
export function candidateOf({ config: given, notes = [], fields = [] }: Found, setting: Setting): Candidate {
  const { config, secrets: typed } = extractSecrets(asObject(JSON.parse(JSON.stringify(given ?? null))));
  const read = interpretServer('', isObject(given) ? config : given);
  const secrets = new Map([...(setting.kept ?? []), ...typed]);
  const leaving = new Map([...secrets].filter(([id]) => !setting.mustStay?.includes(id)));
  const review = {
    ...reviewOf({ ...read, notes: [...read.notes, ...notes] }, leaving),
    fields: fieldsFor(config, fields, secrets),
    values: valuesIn(config),
    sandbox: offerFor(read, setting),
    wasSandboxed: setting.former !== undefined,
  };
  return { config, secrets, launch: read.launch, notes, review };
}

/** A secret that is typed into a value is taken out like a pasted one, and a field that no value names any more goes. */
export function revised(candidate: Candidate, edits: Record<string, string>, setting: Setting): Candidate {
  if (Object.keys(edits).length === 0) return candidate;
  const { name, fields } = candidate.review;
  const config = withEdits(candidate.config, edits);
  const wanted = inputsIn(config);
  const next = candidateOf(
    { config, notes: candidate.notes, fields: fields.filter(({ id }) => wanted.includes(id)) },
    { ...setting, kept: candidate.secrets },
  );
  if (next.review.problem) throw new Problem(next.review.problem);
  return { ...next, review: { ...next.review, name } };
}

/** What goes to mcp.json, and what to the keychain. */
export function finish(
  candidate: Candidate,
  values: SetupValues,
  sandbox: unknown,
  setting: Setting,
): Extracted {
  const { mustStay = [], former } = setting;
  const filled = applyFields(withSandbox(candidate.config, sandbox, former), candidate.review.fields, values);
  // An ordinary field may be given a value that holds a secret. A bundle says for itself which of its settings do.
  const late = filled.config.bundle ? undefined : extractEmbeddedSecrets(filled.config);
  const retyped = [...candidate.secrets.keys()].flatMap((id) => {
    const secret = Object.hasOwn(values, id) ? values[id]?.[0]?.trim() : undefined;
    return secret ? [[id, secret] as const] : [];
  });
  const all = new Map([...candidate.secrets, ...retyped, ...filled.secrets, ...(late?.secrets ?? [])]);
  const staying = new Map(mustStay.map((id) => [id, [all.get(id) ?? '']]));
  const config = withValues(late?.config ?? filled.config, staying);
  const wanted = inputsIn(config);
  return { config, secrets: new Map([...all].filter(([id]) => wanted.includes(id))) };
}
