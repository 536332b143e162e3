import type { JsonObject } from '#shared/json/json';
import type { ScriptAnswer, ScriptError, ScriptRequest } from '#shared/scripts/messages';
import { count, truncate } from '#shared/text/format';
import { type CallContext, type ChatFacts, textResult, type ToolResult } from '../../tools/capability';
import { ChatData, type DataServices } from './chat-data';
import type { StartScript } from './process';
import { Supervisor } from './supervisor';
import { callableIn, callTool } from './tool-calls';

export interface ScriptServices extends DataServices {
  startScript: StartScript;
}

const ERROR_CHARS = 4_000;
const LINE_CHARS = 300;
const MOST_FILES = 20;
const MOST_IMAGES = 4;

function describeError({ message, line }: ScriptError, code: string): string {
  const source = line === undefined ? undefined : code.split(/\r\n|[\r\n\u2028\u2029]/)[line - 1];
  const place = source === undefined ? '' : `\nOn line ${line ?? ''}: ${truncate(source.trim(), LINE_CHARS)}`;
  return truncate(message, ERROR_CHARS) + place;
}

/** The output goes last, since the end of a long result is cut off. */
function report(
  error: string | undefined,
  output: string,
  data: ChatData,
  { files }: CallContext,
): ToolResult {
  const written = [...data.written.values()];
  const notes = [
    ...written.slice(-MOST_FILES).map(({ line }) => line),
    ...(written.length > MOST_FILES
      ? [`Before these, it saved ${count(written.length - MOST_FILES, 'file')}.`]
      : []),
    ...[...data.cautions].map((caution) => `Caution: ${caution}`),
  ];
  const images = written
    .flatMap(({ image }) => image ?? [])
    .slice(-MOST_IMAGES)
    .map(({ blob, mimeType }): JsonObject => ({
      type: 'image',
      mimeType,
      data: files.read(blob).toString('base64'),
    }));
  const texts = [error ?? '', notes.join('\n'), output.trimEnd()].filter(Boolean);
  const { content } = textResult(...(texts.length > 0 ? texts : ['The script ran, and logged nothing.']));
  return { content: [...content, ...images], isError: error !== undefined };
}

export async function runScript(
  code: string,
  chat: ChatFacts,
  context: CallContext,
  services: ScriptServices,
): Promise<ToolResult> {
  const data = new ChatData(chat, context, services);
  const answer = (request: ScriptRequest): Promise<ScriptAnswer> => {
    switch (request.kind) {
      case 'tool':
        return callTool(request.name, request.json, chat, context);
      case 'query':
        return data.query(request.sql, request.json);
      case 'list':
        return data.list();
      case 'read':
        return data.read(request.name);
      case 'text':
        return data.text(request.name);
      case 'write':
        return data.write(request.name, request.bytes);
    }
  };
  const showLastLine = (text: string): void =>
    context.onProgress?.({ message: text.slice(-LINE_CHARS).trimEnd().split('\n').at(-1) });
  const supervisor = new Supervisor(answer, showLastLine);
  const error = await supervisor.run(
    services.startScript,
    { type: 'run', code, tools: callableIn(chat) },
    context.signal,
  );
  return {
    ...report(error && describeError(error, code), supervisor.output, data, context),
    wasStopped: context.signal.aborted,
  };
}
