import { existsSync } from 'node:fs';
import { shell } from 'electron';
import { Problem } from '#shared/base/failure';
import type { HandlersOf } from '#shared/contract';
import type { Basis } from '../../../core/basis';
import type { ServerPart } from '../../../core/servers';
import { openLink } from '../../window/security';
import type { Mirror } from '../mirror';

export function appHandlers(
  { settings }: Basis,
  { servers }: ServerPart,
  mirror: Mirror,
  onPainted: () => void,
): HandlersOf<'app' | 'proxy'> {
  return {
    'app.sync': () => mirror.sync(),
    'app.toggleSidebar': () => mirror.toggleSidebar(),
    'app.painted': onPainted,
    'app.finishWelcome': () => mirror.finishWelcome(),
    'app.openLink': ({ url }) => openLink(url),
    'app.openFile': async ({ file }) => {
      const [json, firstKey] = file === 'mcp.json' ? [servers.file, 'mcpServers'] : [settings, 'permissions'];
      if (!existsSync(json.path)) json.set([firstKey], {});
      const error = await shell.openPath(json.path);
      if (error) throw new Problem(`${json.path} could not be opened: ${error}`);
    },
    'proxy.answer': ({ address, login }) => mirror.proxyLogins.answer(address, login),
  };
}
