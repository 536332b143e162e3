import type { BrowserWindow } from 'electron';
import type { HandlersOf } from '#shared/contract';
import type { ViewNeeds } from '../../../apps/app-views';
import type { ViewHost } from '../../window/view-host';

export function viewHandlers(needs: ViewNeeds, window: BrowserWindow): HandlersOf<'view'> {
  let loading: Promise<ViewHost> | undefined;
  const host = (): Promise<ViewHost> =>
    (loading ??= import('../../window/view-host').then(({ ViewHost }) => new ViewHost(needs, window)));
  return {
    'view.openPreview': async ({ runsScripts }) => (await host()).openPreview(runsScripts),
    'view.open': async ({ chatId, callId }) => (await host()).open(chatId, callId),
    'view.close': async ({ id }) => (await host()).close(id),
    'view.callTool': async ({ id, tool, arguments: args }) => (await host()).views.callTool(id, tool, args),
    'view.readResource': async ({ id, uri }) => (await host()).views.readResource(id, uri),
    'view.setContext': async ({ id, context }) => (await host()).views.setContext(id, context),
  };
}
