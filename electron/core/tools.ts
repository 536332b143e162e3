import type { StartScript } from '../capabilities/scripts/process';
import type { CapabilityList } from '../capabilities';
import { sinceSummary } from '../chat/request/history';
import type { ContentConverter } from '../content/converter';
import type { Tables } from '../content/tables/tables';
import type { Questions } from '../questions/queue';
import type { Servers } from '../servers/servers';
import { watchSandbox } from '../tools/barriers/watch';
import { Bench } from '../tools/bench';
import { ChangeRecorder } from '../tools/changes/recorder';
import { Undo } from '../tools/changes/undo';
import { UndoLog } from '../tools/changes/undo-log';
import { Dispatch } from '../tools/dispatch';
import { Outcomes } from '../tools/outcome';
import { Origins } from '../tools/permission/addresses/origins';
import { Approvals } from '../tools/permission/approval';
import { Consent } from '../tools/permission/consent';
import { Registry } from '../tools/registry';
import { ToolRunner } from '../tools/runner';
import { Toolbox } from '../tools/toolbox';
import type { ContextPart } from './context';
import type { Basis } from './basis';

export interface ToolPart {
  consent: Consent;
  toolbox: Toolbox;
  registry: Registry;
  outcomes: Outcomes;
  runner: ToolRunner;
  dispatch: Dispatch;
  bench: Bench;
  tables: Tables;
  recorder: ChangeRecorder;
  undo: Undo;
  undoLog: UndoLog;
}

interface Needs extends Pick<ContextPart, 'drafts' | 'documents' | 'skills' | 'skillLoader'> {
  home: string;
  servers: Servers;
  questions: Questions;
  converter: ContentConverter;
  startScript: StartScript;
}

export function createToolPart(
  { store, settings, chat, scopeOf }: Basis,
  needs: Needs,
  list: CapabilityList,
): ToolPart {
  const { home, servers, questions, drafts, converter } = needs;
  const { tables } = converter;
  const capabilities = list.map((create) =>
    create({ ...needs, calls: store.calls, store, settings, tables }),
  );
  const ownTools = capabilities.flatMap(({ definitions }) => definitions);
  const consent = new Consent(store.chats, store.grants, settings, servers, scopeOf, ownTools);
  const toolbox = new Toolbox(servers, consent, scopeOf);
  const registry = new Registry(capabilities, servers, toolbox, consent, (id) => {
    const { scope, path } = chat(id);
    return { id, scope, path, visible: sinceSummary(path) };
  });
  const outcomes = new Outcomes(store, converter, scopeOf);
  const approvals = new Approvals(
    consent,
    new Origins(store, (id) => chat(id).scope.instructions),
    questions,
    (chatId, note) => drafts.prepend(chatId, note),
  );
  const recorder = new ChangeRecorder(home, store, servers);
  const undoLog = new UndoLog(home);
  const runner = new ToolRunner(
    store.calls,
    approvals,
    outcomes,
    (server) => watchSandbox(servers, server),
    recorder,
  );
  const dispatch = new Dispatch(toolbox, registry, store, servers, runner, scopeOf);
  return {
    consent,
    toolbox,
    registry,
    outcomes,
    runner,
    dispatch,
    bench: new Bench(store, dispatch),
    tables,
    recorder,
    undo: new Undo(store, recorder, undoLog),
    undoLog,
  };
}
