// A server that speaks only 2026-07-28, on the official SDK, with every feature that a client can use.
import {
  acceptedContent,
  completable,
  inputRequired,
  McpServer,
  ResourceTemplate,
} from '@modelcontextprotocol/server';
import { InMemoryTaskStore, TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import { z } from 'zod';

const CITIES = { France: ['Paris', 'Lyon'], Japan: ['Tokyo', 'Kyoto'] };
const say = (text) => ({ content: [{ type: 'text', text }] });
const userSays = (text) => ({ role: 'user', content: { type: 'text', text } });
const NAME_FORM = {
  type: 'object',
  properties: { name: { type: 'string', title: 'Your name' } },
  required: ['name'],
};

/** Asks for a name first, and goes on with it. */
function withName(context, then) {
  const answer = context.mcpReq.inputResponses?.who;
  if (!answer)
    return inputRequired({
      inputRequests: { who: inputRequired.elicit({ message: 'Who is asking?', requestedSchema: NAME_FORM }) },
      requestState: 'asked',
    });
  return then(acceptedContent(context.mcpReq.inputResponses, 'who')?.name ?? `nobody (${answer.action})`);
}

function registerTools(server, state, notify) {
  const asking = (name, request, read) =>
    server.registerTool(
      name,
      { inputSchema: z.object({ url: z.string().optional() }) },
      (args, { mcpReq }) =>
        mcpReq.inputResponses?.one
          ? say(read(mcpReq.inputResponses.one))
          : inputRequired({ inputRequests: { one: request(args) } }),
    );
  server.registerTool(
    'add',
    {
      description: 'Adds two numbers',
      inputSchema: z.object({ a: z.number(), b: z.number() }),
      annotations: { readOnlyHint: true },
    },
    ({ a, b }) => say(`Sum: ${a + b}`),
  );
  server.registerTool('greet', {}, (context) => withName(context, (name) => say(`Hello, ${name}`)));
  asking(
    'connect',
    ({ url }) => inputRequired.elicitUrl({ message: 'Connect your account', url }),
    ({ action }) => `Browser step: ${action}`,
  );
  asking(
    'compose',
    () =>
      inputRequired.createMessage({ messages: [userSays('Write a haiku')], maxTokens: 50, temperature: 0.5 }),
    ({ content }) => `Composed: ${content.text}`,
  );
  asking(
    'roots',
    () => inputRequired.listRoots(),
    ({ roots }) => `Roots: ${roots.map(({ uri }) => uri).join(' ')}`,
  );
  server.registerTool('grow', {}, () => {
    state.grown = true;
    notify.listsChanged(() => registerGrown(server));
    return say('Grown');
  });
  server.registerTool('revise', {}, () => {
    state.revision++;
    notify.resourceUpdated('doc://plan');
    return say('Revised');
  });
}

/** A task that asks for a name, and then does as the name says. */
function registerTask(server, tasks, state) {
  server.registerTool('survey', {}, async (context) => {
    const created = await tasks.create(context, { pollIntervalMs: 20 });
    const task = tasks.store.handle(created.taskId);
    state.tasks = [...(state.tasks ?? []), task];
    const work = async () => {
      await task.status('Measuring the plot');
      const { who } = await task.requireInput({
        who: inputRequired.elicit({ message: 'Whose plot?', requestedSchema: NAME_FORM }),
      });
      const name = who.content?.name;
      await task.status(`Surveying for ${name}`);
      if (name === 'fail') await task.fail({ code: -32603, message: 'The plot is flooded' });
      else if (name !== 'wait') await task.complete(say(`Surveyed for ${name}`));
    };
    work().catch(() => {});
    return created;
  });
}

function registerGrown(server) {
  server.registerTool('sprout', { description: 'A tool that came later' }, () => say('Sprouted'));
  server.registerPrompt('late', {}, () => ({ messages: [userSays('A late prompt')] }));
  server.registerResource('late-resource', 'doc://late', {}, ({ href }) => ({
    contents: [{ uri: href, text: 'Late' }],
  }));
}

function registerContext(server, state) {
  server.registerResource(
    'plan',
    'doc://plan',
    { description: 'What we mean to do', mimeType: 'text/markdown' },
    ({ href }) => ({
      contents: [
        { uri: href, mimeType: 'text/markdown', text: `# Plan\nRevision ${state.revision}\nShip it.` },
      ],
    }),
  );
  server.registerResource('diary', 'doc://diary', {}, ({ href }, context) =>
    withName(context, (name) => ({ contents: [{ uri: href, text: `The diary of ${name}` }] })),
  );
  const complete = {
    country: () => Object.keys(CITIES),
    city: (_typed, context) => CITIES[context?.arguments?.country] ?? [],
  };
  server.registerResource(
    'weather',
    new ResourceTemplate('weather://today/{country}/{city}', { list: undefined, complete }),
    {},
    ({ href }, { city }) => ({
      contents: [{ uri: href, text: `Sunny in ${decodeURIComponent(city)}` }],
    }),
  );
  const argsSchema = z.object({
    country: completable(z.string().describe('Where to go'), complete.country),
    city: completable(z.string().describe('Which city'), complete.city),
  });
  server.registerPrompt('trip', { description: 'Plans a trip', argsSchema }, ({ country, city }) => ({
    messages: [userSays(`Plan a trip to ${city} in ${country}`)],
  }));
  server.registerPrompt('interview', {}, () => ({
    messages: [
      userSays('Interview me'),
      { role: 'assistant', content: { type: 'text', text: 'What is your trade?' } },
    ],
  }));
  server.registerPrompt('introduce', {}, (context) =>
    withName(context, (name) => ({ messages: [userSays(`Introduce ${name}`)] })),
  );
}

/** Over HTTP each request gets a server of its own, so `state` and `notify` outlive it. */
export function createWorkshop(state, notify) {
  const capabilities = {
    tools: { listChanged: true },
    prompts: { listChanged: true },
    resources: { listChanged: true, subscribe: true },
  };
  const tasks = new TasksExtension((state.taskStore ??= new InMemoryTaskStore()));
  const server = new McpServer(
    { name: 'workshop', version: '1.0.0' },
    { capabilities, instructions: 'Measure twice, cut once.', extensions: [tasks] },
  );
  registerTools(
    server,
    state,
    notify ?? {
      listsChanged: (register) => register(),
      resourceUpdated: (uri) => server.server.sendResourceUpdated({ uri }),
    },
  );
  registerTask(server, tasks, state);
  registerContext(server, state);
  if (state.grown) registerGrown(server);
  return server;
}
