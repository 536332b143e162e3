import { stripVTControlCharacters } from 'node:util';
import { existsSync, statSync } from 'node:fs';
import {
  InsufficientScopeError,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SseError,
} from '@modelcontextprotocol/client';
import { stringifyJson } from '#shared/json/exact-json';
import { messageOf, Problem, systemCodeOf } from '#shared/base/failure';
import { truncate } from '#shared/text/format';
import { isObject } from '#shared/json/json';
import type { LocalLaunch } from './config/server-config';
import { ServerFailure } from './failure';
import { dockerAdvice, installAdvice } from './install-advice';
import { NotRun, OutcomeUnknown, SessionExpired } from './session/operation';
import { lastWords } from './transport/last-words';
import type { StdioTransport } from './transport/stdio';
import { STREAM_CUT } from './transport/tap';

const UNREACHABLE: Record<string, string> = {
  ECONNREFUSED: 'Nothing is listening at that address. Start the server, or check the port.',
  ENOTFOUND: 'That host name was not found. Check its spelling, and your connection.',
  EAI_AGAIN: 'That host name could not be looked up. Check your connection.',
  ENETUNREACH: 'The network is unreachable. Check your connection.',
  EHOSTUNREACH: 'That host is unreachable. Check your connection.',
  UND_ERR_CONNECT_TIMEOUT: 'The address did not answer. Check it, and any proxy or VPN.',
};

function explainStatus(status: number): string {
  if (status === 401 || status === 403) return `The server refused access (HTTP ${status}).`;
  if (status === 404 || status === 405)
    return `There is no MCP server at that address (HTTP ${status}). Check its path, which often ends in /mcp.`;
  if (status >= 300 && status < 400)
    return `The address redirects to another site (HTTP ${status}). Give the server’s own address.`;
  return `The server answered with HTTP ${status}.`;
}

/** A server's own words for an error, with its `data` where that adds to them. */
function describeError({ message, data }: ProtocolError): string {
  const words = message.replace(/^(MCP error -?\d+: )+/, '');
  const values = isObject(data) ? Object.values(data) : [data ?? ''];
  if (values.every((value) => typeof value === 'string' && words.includes(value))) return words;
  return `${words}\n${truncate(typeof data === 'string' ? data : stringifyJson(data), 2_000)}`;
}

function explainSpawnError(error: unknown, { command, env }: LocalLaunch): ServerFailure {
  const code = systemCodeOf(error);
  if (code === 'ENOENT') {
    const searched = /[/\\]/.test(command) ? undefined : `PATH searched: ${env.PATH ?? env.Path ?? ''}`;
    const general = searched ? 'Install it, or give its full path.' : 'Check its path.';
    const advice = installAdvice(command, process.platform) ?? general;
    return new ServerFailure(`The program “${command}” was not found. ${advice}`, {
      detail: searched,
    });
  }
  if (code === 'EACCES' && existsSync(command) && statSync(command).isDirectory())
    return new ServerFailure(`“${command}” is a folder. Give the program inside it that starts the server.`);
  if (code === 'EACCES')
    return new ServerFailure(
      `“${command}” is not executable. Make it so, or start it through its interpreter.`,
    );
  return new ServerFailure(`“${command}” could not be started. Check its path and its arguments.`, {
    detail: truncate(messageOf(error), 600),
  });
}

export function explainExit({ exit, lastLines, spawnError, launch, hungUp }: StdioTransport): ServerFailure {
  if (spawnError) return explainSpawnError(spawnError, launch);
  // Errors belong on stderr, but some programs print their complaint to stdout.
  const output =
    lastLines.stderr.length > 0 ? lastLines.stderr : lastLines.stdout.map(stripVTControlCharacters);
  const how = hungUp
    ? 'closed its output, and could no longer answer'
    : exit?.signal
      ? `was ended by ${exit.signal}`
      : `exited with code ${exit?.code ?? 'unknown'}`;
  const docker = dockerAdvice(output.join('\n'), process.platform);
  if (docker) return new ServerFailure(docker, { detail: lastWords(output) });
  const hint =
    output.length > 0 ? 'Its last output may say why.' : 'It printed nothing. Try its command in a terminal.';
  return new ServerFailure(`The server ${how}. ${hint}`, { detail: lastWords(output) || undefined });
}

export function explainStartError(error: unknown, process?: StdioTransport): Problem {
  if (error instanceof Error && error.cause instanceof Problem) return explainStartError(error.cause);
  if (error instanceof NotRun) return new ServerFailure(error.message, { transient: true });
  if (error instanceof Problem) return error;
  if (process?.spawnError || (process?.exit && !(error instanceof ProtocolError)))
    return explainExit(process);
  if (error instanceof ProtocolError && error.code !== STREAM_CUT)
    return new ServerFailure('It answered with an error.', { detail: truncate(describeError(error), 3_000) });
  const code = systemCodeOf(error) ?? '';
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return new ServerFailure(
      `Its certificate is not trusted (${code}). Add its authority to the system, or to NODE_EXTRA_CA_CERTS.`,
    );
  }
  const status =
    error instanceof SdkHttpError ? error.status : error instanceof SseError ? error.code : undefined;
  if (status && status >= 300)
    return new ServerFailure(explainStatus(status), {
      detail: /\{.*"error".*/s.exec(truncate(messageOf(error), 2_000))?.[0],
      transient: status >= 500 || status === 429,
      refused: status === 401 || status === 403,
    });
  const transient =
    code in UNREACHABLE || /ECONN|TIMEDOUT|UND_ERR|fetch failed/.test(`${code} ${messageOf(error)}`);
  const general = transient ? 'The connection was cut.' : 'It did not answer as an MCP server does.';
  return new ServerFailure(UNREACHABLE[code] ?? general, {
    detail: code in UNREACHABLE ? undefined : truncate(messageOf(error), 600),
    transient,
  });
}

/**
 * Whether a request's failure suggests that a remote server is gone, or no longer takes the entry's key.
 * Checking means ending the session, so while there is one only clear signs count.
 */
export function suggestsLoss(error: unknown, has: { session: boolean; ownKey: boolean }): boolean {
  if (error instanceof SdkHttpError) {
    const { status } = error;
    if (status === 401) return has.ownKey;
    if (has.session) return [502, 503, 504].includes(status);
    return status >= 500 || status === 404 || status === 405 || (status === 403 && has.ownKey);
  }
  if ((systemCodeOf(error) ?? '') in UNREACHABLE) return true;
  return !has.session && explainRequestError(error) instanceof OutcomeUnknown;
}

/** Says what went wrong and, by the error's class, whether the request may have taken effect. */
export function explainRequestError(error: unknown, hasSession = false): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof InsufficientScopeError)
    return new NotRun(
      'The server needs more access than it was given. Sign in again to grant it.',
      'servers',
    );
  // For an expired session the specification asks for HTTP 404, but many servers answer 400.
  if (
    error instanceof SdkHttpError &&
    hasSession &&
    (error.status === 404 || (error.status === 400 && /session|not initiali[sz]ed/i.test(error.message)))
  ) {
    return new SessionExpired('The server no longer knows this session.', 'servers');
  }
  const lost = new OutcomeUnknown('The connection to the server was lost before it answered.', 'servers');
  if (error instanceof ProtocolError)
    return error.code === STREAM_CUT ? lost : new Problem(describeError(error));
  if (error instanceof SdkHttpError) {
    return error.status < 500
      ? new NotRun(explainStatus(error.status), 'servers')
      : new OutcomeUnknown(explainStatus(error.status), 'servers');
  }
  const unreachable = UNREACHABLE[systemCodeOf(error) ?? ''];
  if (unreachable) return new NotRun(unreachable, 'servers');
  if (!(error instanceof SdkError) || error.code === SdkErrorCode.ConnectionClosed) return lost;
  if (error.code === SdkErrorCode.RequestTimeout)
    return new OutcomeUnknown('The server did not answer in time.');
  if (error.code === SdkErrorCode.InvalidResult)
    return new Problem('The server gave an answer that is not valid MCP. Its log shows it.', 'servers');
  return new Problem(error.message);
}
