import { type BrowserWindow, ipcMain } from 'electron';

import { EVENT_CHANNEL, REQUEST_CHANNEL } from '#shared/channels';
import type { Event, Handlers, RequestName, Response } from '#shared/contract';
import { requests } from '#shared/requests/index';
import { Problem, toFailure } from '#shared/base/failure';
import { withinSafeDepth } from '#shared/json/json-depth';
import { logError } from '../error-log';
import { APP_ORIGIN } from '../window/pages';

function isRequestName(name: unknown): name is RequestName {
  return typeof name === 'string' && Object.hasOwn(requests, name);
}

/** Every request is checked for its sender and its shape, and a failure goes back as data. */
export function bindRequests(window: BrowserWindow, handlers: Handlers): void {
  ipcMain.handle(
    REQUEST_CHANNEL,
    async ({ senderFrame }, name: unknown, input: unknown): Promise<Response<unknown>> => {
      try {
        if (senderFrame !== window.webContents.mainFrame || senderFrame.origin !== APP_ORIGIN)
          throw new Problem('This page may not make requests.');
        if (!isRequestName(name)) throw new Problem('There is no such request.');
        const { data, error } = requests[name].input.safeParse(input);
        if (error)
          throw new Problem(
            `The request is not valid: ${error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ')}`,
          );
        // The compiler cannot see that the name picks the schema and the handler together.
        const value = await (handlers[name] as (valid: unknown) => unknown)(data);
        return { ok: true, value: withinSafeDepth(value) };
      } catch (error) {
        if (!(error instanceof Problem)) void logError(name, error);
        return { ok: false, failure: toFailure(error) };
      }
    },
  );
}

export function sendEvents(window: BrowserWindow, events: Event[]): void {
  if (!window.isDestroyed() && !window.webContents.isCrashed())
    window.webContents.send(EVENT_CHANNEL, withinSafeDepth(events));
}
