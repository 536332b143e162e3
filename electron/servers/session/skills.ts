import type { Client } from '@modelcontextprotocol/client';
import { type Skill, SkillsClient } from '@modelcontextprotocol/client/ext/skills';
import { messageOf, Problem } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import { SKILL_FILE, type SkillEntry } from '#shared/chat/skills';
import { formatNumber, truncate } from '#shared/text/format';
import type { Paged } from './paging';

const REASON_CHARS = 300;
const UNLISTED = 'Its resources must list each file with a uri, a digest and a size.';

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Throws, with the reason, for one that Trefoil will not load. The SDK has checked that every file is inside the skill. */
function entryOf({ uri, frontmatter, resources }: Skill): SkillEntry {
  if (resources === 'dynamic') throw new Problem('Its files are made on demand, so they cannot be verified.');
  if (resources.length > LIMITS.skillFiles)
    throw new Problem(
      `It has ${formatNumber(resources.length)} files, and the limit is ${LIMITS.skillFiles}.`,
    );
  const bytes = resources.reduce((sum, { size }) => sum + size, 0);
  if (bytes > LIMITS.skillBytes)
    throw new Problem(`Its files take ${formatNumber(bytes)} bytes, and the limit is 16 MiB.`);
  const root = decoded(uri).length - SKILL_FILE.length;
  const files = resources.map(({ uri: own, digest, size }) => ({
    path: decoded(own).slice(root),
    uri: own,
    digest,
    size,
  }));
  return { uri, frontmatter, files };
}

/** The Skills extension's two requests. Neither fetches a file. */
export class SkillRequests {
  readonly #client: SkillsClient;

  constructor(client: Client) {
    this.#client = new SkillsClient(client, { skipInvalid: true });
  }

  get isOffered(): boolean {
    return this.#client.supported;
  }

  async list(): Promise<Paged<SkillEntry>> {
    const items: SkillEntry[] = [];
    const notes: string[] = [];
    const skip = (uri: string, reason: string): void =>
      void notes.push(`The skill ${truncate(uri, 200)} can’t be used. ${truncate(reason, REASON_CHARS)}`);
    try {
      const { skills, invalid } = await this.#client.list();
      for (const { uri, index, reason } of invalid)
        skip(uri ?? `number ${index + 1}`, reason.replace('resources: Invalid input', UNLISTED));
      for (const skill of new Map(skills.map((one) => [one.uri, one])).values())
        try {
          items.push(entryOf(skill));
        } catch (error) {
          skip(skill.uri, messageOf(error));
        }
      return { items, notes };
    } catch (error) {
      return { items, notes, error };
    }
  }

  async get(uri: string, signal?: AbortSignal): Promise<SkillEntry> {
    return entryOf((await this.#client.get(uri, { signal })).skill);
  }
}
