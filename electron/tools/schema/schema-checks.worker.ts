import { parseJson } from '#shared/json/exact-json';
import { asObject } from '#shared/json/json';
import type { Check } from '../../base/workers/checks';
import { withinDeadline } from '../../base/workers/deadline';
import { serveJobs } from '../../base/workers/serve';
import { compile, type Validator } from './compile';

export interface Validation {
  schemaJson: string;
  value: unknown;
  renamed?: Map<string, string>;
}

const KEPT_SCHEMAS = 50;
const compiled = new Map<string, Validator | undefined>();

const check: Check<Validation, string[] | undefined> = ({ input: { schemaJson, value, renamed }, ms }) => {
  if (!compiled.has(schemaJson)) {
    if (compiled.size === KEPT_SCHEMAS) compiled.clear();
    compiled.set(schemaJson, compile(asObject(parseJson(schemaJson))));
  }
  return withinDeadline(ms, () => compiled.get(schemaJson)?.(value, renamed));
};

serveJobs({ check });
