/**
 * Electron's installer ignores every proxy unless it is told otherwise, and then reads only these variables.
 * npm passes its own settings to scripts, and for some people those are the only ones.
 * @param {NodeJS.ProcessEnv} env
 * @returns {NodeJS.ProcessEnv} what to add to `env` for the installer
 */
export function proxyVariables(env) {
  /** @type {(...names: string[]) => string | undefined} */
  const first = (...names) =>
    names.flatMap((name) => [env[name], env[name.toUpperCase()]]).find((value) => value && value !== 'false');
  const named = first('https_proxy', 'npm_config_https_proxy', 'http_proxy', 'npm_config_proxy', 'all_proxy');
  if (!named) return {};
  const proxy = named.includes('://') ? named : `http://${named}`;
  const exempt = first('no_proxy', 'npm_config_noproxy')?.replace(/\s+/g, ',') ?? '';
  // Both cases are set, because Windows takes them for one variable, and either value could win.
  const variables = Object.entries({ https_proxy: proxy, http_proxy: proxy, no_proxy: exempt });
  return {
    ELECTRON_GET_USE_PROXY: 'true',
    ...Object.fromEntries(variables),
    ...Object.fromEntries(variables.map(([name, value]) => [name.toUpperCase(), value])),
  };
}
