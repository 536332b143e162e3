import { LIMITS } from '../../../shared/base/limits';
import { startProxy } from '../../support/network/proxy.ts';
import { protectedWorkshop } from '../../support/remote.ts';
import { listen } from '../../support/servers.ts';
import { times, words } from './text.ts';

export const LOGIN = { name: 'user', password: 'password' };

export const serverJson = (n, variables = 10) => ({
  name: `com.example/server-${n}`,
  description: words(30),
  version: '1.0.0',
  packages: [
    {
      registryType: 'npm',
      identifier: `@example/server-${n}`,
      version: '1.0.0',
      transport: { type: 'stdio' },
      environmentVariables: times(variables, (m) => ({
        name: `SETTING_${m}`,
        description: words(15),
        isRequired: true,
      })),
    },
  ],
});

const serveJson = (answers) =>
  listen(({ url }, response) => {
    const answer = answers[url.split('?')[0]];
    response
      .writeHead(answer ? 200 : 404, { 'content-type': 'application/json' })
      .end(JSON.stringify(answer ?? {}));
  });

/** What the app reaches over HTTP, all on loopback, and the environment that points it there. */
export async function startServices({ home, model }, sizes) {
  const page = {
    '/v0.1/servers': { servers: times(LIMITS.registryPageEntries, (n) => ({ server: serverJson(n) })) },
  };
  const all = {
    guarded: await protectedWorkshop(),
    registry: await serveJson(page),
    behindProxy: await serveJson(page),
    proxy: Object.assign(await startProxy(`${LOGIN.name}:${LOGIN.password}`), { tunnels: true }),
    ollama: await serveJson({
      '/api/version': { version: '0.24.0' },
      '/v1/messages': { error: { message: 'model not found' } },
      '/api/show': { capabilities: ['completion', 'tools'] },
      '/v1/models': {
        object: 'list',
        data: times(sizes.models / 10, (n) => ({ id: `local-${n}:latest`, object: 'model' })),
      },
    }),
  };
  const direct = [model.url, all.guarded.config.url, all.registry.origin, all.ollama.origin];
  return {
    ...all,
    env: {
      CLAUDE_CONFIG_DIR: home,
      OLLAMA_HOST: all.ollama.origin,
      http_proxy: all.proxy.host,
      no_proxy: ['<-loopback>', ...direct.map((address) => new URL(address).host)].join(','),
    },
    close: () => Promise.all(Object.values(all).map((service) => service.close())),
  };
}
