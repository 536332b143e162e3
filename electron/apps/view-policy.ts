import { asObject, asStrings } from '#shared/json/json';

/** One web host, or the hosts below one. Nothing else can get into a policy: no keyword, bare scheme or separator. */
const ADDRESS =
  /^(https?|wss?):\/\/((\*\.(?=.+\.))?[a-z\d-]+(\.[a-z\d-]+)*)(:\d{1,5}|:\*)?(\/[\w./~%@-]*)?$/i;
const MOST_ADDRESSES = 50;
/** A view already runs any code that it likes, so making code from text or a blob gives it nothing more. */
const OWN_CODE = ["'unsafe-inline'", "'unsafe-eval'", 'blob:', 'data:'];

export interface ViewPolicy {
  header: string;
  addresses: string[];
}

function declared(list: unknown): string[] {
  return asStrings(list)
    .slice(0, MOST_ADDRESSES)
    .map((address) => (address.includes('://') ? address : `https://${address}`))
    .filter((address) => ADDRESS.test(address));
}

/** The content security policy for what a view declared in `_meta.ui.csp`, and nothing more. */
export function viewPolicy(csp: unknown, runsScripts = true): ViewPolicy {
  const lists = asObject(csp);
  const connect = declared(lists.connectDomains);
  const resources = declared(lists.resourceDomains);
  const frames = declared(lists.frameDomains);
  const directives = {
    'default-src': [],
    'script-src': ["'self'", ...(runsScripts ? OWN_CODE : []), ...resources],
    'worker-src': ['blob:', 'data:'],
    'style-src': ["'self'", "'unsafe-inline'", ...resources],
    'img-src': ['data:', 'blob:', ...resources],
    'media-src': ['data:', 'blob:', ...resources],
    'font-src': ['data:', ...resources],
    'connect-src': ['blob:', 'data:', ...connect],
    'frame-src': frames,
    'base-uri': declared(lists.baseUriDomains),
    'form-action': [],
  };
  return {
    header: Object.entries(directives)
      .map(([name, sources]) => `${name} ${sources.join(' ') || "'none'"}`)
      .join('; '),
    addresses: [...new Set([...connect, ...resources, ...frames])],
  };
}

/** A preview declares no host, and runs no code but Trefoil's until the person says so. */
export function previewPolicy(runsScripts: boolean): ViewPolicy {
  return viewPolicy({}, runsScripts);
}
