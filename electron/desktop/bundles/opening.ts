import { app } from 'electron';
import { ONE_BUNDLE_AT_A_TIME } from '#shared/servers/bundles';
import type { Events } from '#shared/contract';
import { messageOf } from '#shared/base/failure';
import type { ServerPart } from '../../core/servers';
import { bundlesIn } from '../command-line';

type Show = (outcome: Events['bundle.opened']) => void;

/**
 * Listens for the bundles that the system asks Trefoil to open. On macOS one can come before the app is ready, so
 * they wait until the returned function is called.
 */
export function collectOpenedBundles(): (bundles: ServerPart['bundles'], show: Show) => void {
  const ready = Promise.withResolvers<[ServerPart['bundles'], Show]>();
  const open = async ([path, ...others]: string[]): Promise<void> => {
    if (path === undefined) return;
    const [bundles, show] = await ready.promise;
    if (others.length > 0) show({ refusal: ONE_BUNDLE_AT_A_TIME });
    else
      show(await (await bundles()).propose(path).catch((error: unknown) => ({ refusal: messageOf(error) })));
  };
  void open(bundlesIn(process.argv, process.cwd()));
  app.on('second-instance', (_event, args, folder) => void open(bundlesIn(args, folder)));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    void open([path]);
  });
  return (bundles, show) => ready.resolve([bundles, show]);
}
