// A script runs in a worker, in a hidden page with a sandboxed process of its own. docs/security.md lists its walls.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { app, MessageChannelMain, type Session, session, WebContentsView } from 'electron';
import type { StartScript } from '../../capabilities/scripts/process';
import { headersFor, ownFile } from '../window/pages';

const POLICY = "default-src 'none'; script-src 'self' 'unsafe-eval'; worker-src 'self'";

let scripting: Session | undefined;

/** It lives in memory, and reaches only the app's own code. */
function openSession(): Session {
  const opened = session.fromPartition('scripts', { cache: false });
  opened.setSpellCheckerEnabled(false);
  opened.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  opened.setPermissionCheckHandler(() => false);
  opened.protocol.handle('trefoil', async ({ url }) => {
    const file = await ownFile(url).catch(() => undefined);
    return file ? new Response(file.data, { headers: headersFor(file.type, POLICY) }) : Response.error();
  });
  opened.webRequest.onBeforeRequest(({ url }, decide) => decide({ cancel: !url.startsWith('trefoil://') }));
  return opened;
}

export const startScript: StartScript = async ({ onMessage, onGone }) => {
  const view = new WebContentsView({
    webPreferences: {
      session: (scripting ??= openSession()),
      preload: join(app.getAppPath(), 'out', 'preload', 'script.cjs'),
      sandbox: true,
      spellcheck: false,
      webgl: false,
      backgroundThrottling: false,
    },
  });
  const page = view.webContents;
  const { port1, port2 } = new MessageChannelMain();
  const end = (): void => {
    port1.close();
    // Through the view, which would otherwise be collected as garbage, and take its page along.
    view.webContents.close();
  };
  try {
    // An origin of its own, so that two scripts share nothing.
    await page.loadURL(`trefoil://script-${randomUUID()}/scripts/index.html`);
  } catch (error) {
    end();
    throw error;
  }
  page.once('render-process-gone', onGone);
  port1.on('message', ({ data }) => onMessage(data)).start();
  page.postMessage('port', null, [port2]);
  const pid = page.getOSProcessId();
  return {
    send: (message) => port1.postMessage(message),
    usage() {
      const { cpu, memory } = app.getAppMetrics().find((one) => one.pid === pid) ?? {};
      return {
        processorMs: (cpu?.cumulativeCPUUsage ?? 0) * 1_000,
        megabytes: (memory?.workingSetSize ?? 0) / 1_000,
      };
    },
    end,
  };
};
