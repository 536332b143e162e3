import { setTimeout as delay } from 'node:timers/promises';
import { type Client, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/client';
import type { SkillEntry } from '#shared/chat/skills';
import { toldApart } from '#shared/content/resource-names';
import { asArray, asObject, sameJson } from '#shared/json/json';
import {
  type Catalog,
  emptyCatalog,
  type ListName,
  type Lists,
  readPrompt,
  readResource,
  readTool,
} from '../catalog';
import { unwrapResult } from '../transport/envelope';
import { explainRequestError } from '../explain';
import { SkillRequests } from './skills';
import { type Paged, type RawPage, readAllPages } from './paging';

/** Between refetches of one list, so that a server that announces changes without end costs little. */
const REFETCH_GAP_MS = 100;
const UNCACHED = { cacheMode: 'bypass' } as const;

function pageOf(result: unknown, key: string): RawPage {
  const raw = unwrapResult(result);
  return { items: asArray(raw[key]), nextCursor: raw.nextCursor };
}

const paramsFor = (cursor?: string): { cursor: string } | undefined =>
  cursor === undefined ? undefined : { cursor };

/** Keeps one server's lists up to date. */
export class LiveLists {
  catalog: Catalog;
  readonly #fetching = new Map<ListName, Promise<void>>();
  readonly #stale = new Set<ListName>();
  readonly #skills: SkillRequests;

  constructor(
    private readonly client: Client,
    private readonly server: string,
    private readonly onChange: () => void,
  ) {
    this.#skills = new SkillRequests(client);
    this.catalog = { ...emptyCatalog(), instructions: client.getInstructions() };
  }

  get offersSkills(): boolean {
    return this.#skills.isOffered;
  }

  /** Settles when the tool list reflects every change announced so far. */
  get toolsSettled(): Promise<void> | undefined {
    return this.#fetching.get('tools');
  }

  async refresh(...names: ListName[]): Promise<void> {
    const offered = names.filter((name) =>
      name === 'skills'
        ? this.offersSkills
        : this.client.getServerCapabilities()?.[name === 'templates' ? 'resources' : name],
    );
    await Promise.all(offered.map((name) => this.#refreshOne(name)));
  }

  /** The skill as it is now. A server need not list every skill, and announces no change to one. */
  async getSkill(uri: string, signal?: AbortSignal): Promise<SkillEntry> {
    const entry = await this.#skills.get(uri, signal);
    const { skills } = this.catalog;
    const known = skills.find((one) => one.uri === entry.uri);
    if (sameJson(known, entry)) return entry;
    this.catalog = {
      ...this.catalog,
      skills: known ? skills.with(skills.indexOf(known), entry) : [...skills, entry],
    };
    this.onChange();
    return entry;
  }

  #refreshOne(name: ListName): Promise<void> {
    this.#stale.add(name);
    const fetching = this.#fetching.get(name) ?? this.#fetchWhileStale(name);
    this.#fetching.set(name, fetching);
    return fetching;
  }

  async #fetchWhileStale(name: ListName): Promise<void> {
    try {
      while (this.#stale.delete(name)) {
        await this.#update(name);
        if (this.#stale.has(name)) await delay(REFETCH_GAP_MS);
      }
    } finally {
      // In the same tick as the last look, or a change announced in between would never be fetched.
      this.#fetching.delete(name);
    }
  }

  async #update(name: ListName): Promise<void> {
    const { items, notes, error } = await this.#fetch(name);
    const notOffered =
      error instanceof ProtocolError && error.code === (ProtocolErrorCode.MethodNotFound as number);
    const keepOld = error !== undefined && this.catalog[name].length > 0;
    if (error !== undefined && !notOffered) {
      const outcome = keepOld ? 'refreshed, so the earlier list stays' : 'listed in full';
      notes.push(`Its ${name} could not be ${outcome}. ${explainRequestError(error).message}`);
    }
    if (name === 'skills' && items.length + notes.length === 0)
      notes.push('It says that it has skills, and lists none. Its log may say why.');
    this.catalog = {
      ...this.catalog,
      ...(keepOld ? {} : { [name]: items }),
      notes: { ...this.catalog.notes, [name]: notes },
    };
    this.onChange();
  }

  #fetch(name: ListName): Promise<Paged<Lists[ListName][number]>> {
    const { client, server } = this;
    switch (name) {
      case 'tools':
        return this.#fetchTools();
      case 'skills':
        return this.#skills.list();
      case 'prompts':
        return readAllPages(
          'prompt',
          async (cursor) => pageOf(await client.listPrompts(paramsFor(cursor), UNCACHED), 'prompts'),
          (raw) => readPrompt(raw, server),
          (prompt) => prompt.name,
        );
      case 'resources':
        return readAllPages(
          'resource',
          async (cursor) => pageOf(await client.listResources(paramsFor(cursor), UNCACHED), 'resources'),
          (raw) => readResource(raw, server, 'resource'),
          (resource) => resource.uri,
        ).then((paged) => ({ ...paged, items: toldApart(paged.items) }));
      case 'templates':
        return readAllPages(
          'template',
          async (cursor) =>
            pageOf(await client.listResourceTemplates(paramsFor(cursor), UNCACHED), 'resourceTemplates'),
          (raw) => readResource(raw, server, 'template'),
          (template) => template.uri,
        );
    }
  }

  async #fetchTools(): Promise<Paged<Lists['tools'][number]>> {
    const dropped: string[] = [];
    const fetchPage = async (cursor?: string): Promise<RawPage> => {
      const result = await this.client.listTools(paramsFor(cursor), UNCACHED);
      // The SDK leaves out tools whose parameters would make invalid HTTP headers.
      const sendable = new Set(result.tools.map(({ name }) => name));
      const page = pageOf(result, 'tools');
      const items = page.items.filter((raw) => {
        const { name } = asObject(raw);
        if (typeof name !== 'string' || sendable.has(name)) return true;
        dropped.push(`Skipped the tool ${name}: its x-mcp-header is not valid.`);
        return false;
      });
      return { ...page, items };
    };
    const paged = await readAllPages('tool', fetchPage, readTool, (tool) => tool.name);
    return { ...paged, notes: [...paged.notes, ...dropped] };
  }
}
