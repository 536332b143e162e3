import { protocol } from 'electron';
import { VIEW_SCHEME } from '#shared/content/views';

export function registerSchemes(): void {
  protocol.registerSchemesAsPrivileged([
    {
      scheme: 'trefoil',
      privileges: { standard: true, secure: true, stream: true, codeCache: true, supportFetchAPI: true },
    },
    { scheme: VIEW_SCHEME, privileges: { standard: true, secure: true } },
  ]);
}
