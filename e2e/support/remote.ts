// Remote servers for tests: an older one with sessions, one on SSE, and an authorization server to stand before any.
import { createHash, randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { SubscribeRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { listen, textResult, workshopHandler } from './servers.ts';

const reply = (response, status, body, headers = {}) =>
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));

/** Streamable HTTP at /mcp, and the SSE that came before it at /sse. */
export async function olderRemote() {
  const sessions = new Map();
  const seen = { calls: [], headers: [], subscribed: [], servers: [] };
  const create = async (transport) => {
    const server = new McpServer(
      { name: 'older', version: '1' },
      { capabilities: { resources: { subscribe: true } } },
    );
    const counted = (name, work) =>
      server.registerTool(
        name,
        { annotations: { readOnlyHint: true } },
        () => (seen.calls.push(name), work()),
      );
    counted('ping', () => textResult('pong'));
    counted('hang', () => new Promise(() => {}));
    server.registerResource('doc', 'doc://a', {}, ({ href }) => ({ contents: [{ uri: href, text: 'A' }] }));
    server.server.setRequestHandler(
      SubscribeRequestSchema,
      ({ params }) => (seen.subscribed.push(params.uri), {}),
    );
    seen.servers.push(server);
    await server.connect(transport);
    return transport;
  };
  const handle = async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const id = request.headers['mcp-session-id'] ?? searchParams.get('sessionId');
    seen.headers.push(request.headers);
    if (pathname === '/sse' && request.method === 'GET') {
      const transport = await create(new SSEServerTransport('/messages', response));
      return sessions.set(transport.sessionId, transport);
    }
    if (pathname === '/sse') return reply(response, 405, {});
    if ((id && !sessions.has(id)) || !['/mcp', '/messages'].includes(pathname))
      return reply(response, 404, {});
    if (pathname === '/messages') return sessions.get(id).handlePostMessage(request, response);
    const transport =
      sessions.get(id) ??
      (await create(
        new StreamableHTTPServerTransport({
          sessionIdGenerator: randomUUID,
          onsessioninitialized: (made) => sessions.set(made, transport),
          onsessionclosed: (ended) => sessions.delete(ended),
        }),
      ));
    return transport.handleRequest(request, response);
  };
  return { ...(await listen(handle)), ...seen, handle, sessions, forgetSessions: () => sessions.clear() };
}

const RESOURCE_METADATA = '/.well-known/oauth-protected-resource';

/** An OpenID provider has its metadata at another address. */
const AS_OPEN_ID = {
  '/.well-known/openid-configuration': '/.well-known/oauth-authorization-server',
  '/.well-known/oauth-authorization-server': '/nowhere',
};

/** The workshop behind OAuth. Redirects must match exactly, and a refresh token works once. */
export async function protectedWorkshop() {
  const { handle } = workshopHandler();
  const [clients, codes, access, refresh] = [new Map(), new Map(), new Map(), new Map()];
  const state = {
    refreshes: 0,
    outage: false,
    scope: 'read',
    clients,
    issued: [],
    revoked: [],
    /** Changes to the provider's metadata. */
    metadata: {},
    /** Given a token request's form, may return the status and body to answer with. */
    intercept: undefined,
    /** How the challenge writes the address of the resource's metadata, which is then only at /meta. */
    metadataAt: undefined,
    /** A path that never answers, or with `hangsAfterHeaders` never finishes. */
    hangsAt: undefined,
    expireTokens: () => access.clear(),
    revoke: () => [access, refresh].forEach((all) => all.clear()),
  };
  const issue = (response, scope) => {
    const tokens = { access_token: randomUUID(), refresh_token: randomUUID(), token_type: 'Bearer' };
    access.set(tokens.access_token, scope);
    refresh.set(tokens.refresh_token, scope);
    state.issued.push(tokens.access_token, tokens.refresh_token);
    reply(response, 200, tokens);
  };
  const ROUTES = {
    [RESOURCE_METADATA]: (_query, response) =>
      reply(response, 200, { resource: `${origin}/mcp`, authorization_servers: [origin] }),
    '/.well-known/oauth-authorization-server': (_query, response) =>
      reply(response, 200, {
        issuer: origin,
        authorization_endpoint: state.page ?? `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        revocation_endpoint: `${origin}/revoke`,
        ...(state.openId && {
          jwks_uri: `${origin}/keys`,
          subject_types_supported: ['public'],
          id_token_signing_alg_values_supported: ['RS256'],
        }),
        ...state.metadata,
      }),
    '/revoke': (_query, response, body) => {
      const form = new URLSearchParams(body);
      if (state.outage || !clients.has(form.get('client_id'))) return reply(response, 503, {});
      state.revoked.push(form.get('token'));
      reply(response, 200, {});
    },
    '/register': (_query, response, body) => {
      const client = { ...JSON.parse(body), client_id: randomUUID() };
      clients.set(client.client_id, client);
      reply(response, 201, client);
    },
    '/authorize': (query, response) => {
      if (!clients.get(query.get('client_id'))?.redirect_uris.includes(query.get('redirect_uri')))
        return reply(response, 400, 'Invalid redirect');
      const code = randomUUID();
      codes.set(code, query);
      response
        .writeHead(302, {
          location: `${query.get('redirect_uri')}?${new URLSearchParams({ code, state: query.get('state') })}`,
        })
        .end();
    },
    '/token': (_query, response, body) => {
      const form = new URLSearchParams(body);
      if (state.outage) return reply(response, 503, {});
      const [status, answer] = state.intercept?.(form) ?? [];
      if (status) return response.writeHead(status).end(answer);
      const scope = refresh.get(form.get('refresh_token'));
      if (refresh.delete(form.get('refresh_token'))) return (state.refreshes++, issue(response, scope));
      const asked = codes.get(form.get('code'));
      const proof = createHash('sha256')
        .update(form.get('code_verifier') ?? '')
        .digest('base64url');
      return asked?.get('code_challenge') === proof
        ? issue(response, asked.get('scope'))
        : reply(response, 400, { error: 'invalid_grant' });
    },
  };
  const { origin, close } = await listen(async (request, response) => {
    const { pathname: asked, searchParams } = new URL(request.url, origin);
    const moved = state.metadataAt && { '/meta': RESOURCE_METADATA, [RESOURCE_METADATA]: '/nowhere' };
    const pathname = (state.openId ? AS_OPEN_ID : moved)?.[asked] ?? asked;
    if (pathname === state.hangsAt) return state.hangsAfterHeaders && response.writeHead(200).write('{');
    if (pathname !== '/mcp')
      return ROUTES[pathname]
        ? ROUTES[pathname](searchParams, response, await text(request))
        : reply(response, 404, {});
    const granted = access.get(request.headers.authorization?.slice('Bearer '.length));
    const challenge = `scope="${state.scope}", resource_metadata="${state.metadataAt ?? origin + RESOURCE_METADATA}"`;
    if (!granted) return reply(response, 401, {}, { 'www-authenticate': `Bearer ${challenge}` });
    if (!granted.split(' ').includes(state.scope))
      return reply(
        response,
        403,
        {},
        { 'www-authenticate': `Bearer error="insufficient_scope", ${challenge}` },
      );
    return handle(request, response);
  });
  return Object.assign(state, { config: { url: `${origin}/mcp` }, close });
}
