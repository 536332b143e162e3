import { Problem } from '#shared/base/failure';
import { SKILL_FILE, type SkillEntry } from '#shared/chat/skills';
import { rounded } from '#shared/json/exact-number';
import { asArray, sameJson } from '#shared/json/json';
import { sha256 } from '../../base/hash';
import { resourceContents } from '../../content/mcp-content';
import type { Servers } from '../../servers/servers';
import { described, type Skill, type SkillSource } from './skill';

export const rootOf = ({ uri }: Pick<SkillEntry, 'uri'>): string => uri.slice(0, -SKILL_FILE.length - 1);

const unverified = (why: string): Problem =>
  new Problem(`${why}, so it was not used. The skill may have changed: load it again.`);

/** Reads only from the skill's own server, and only what `entry` lists, and gives nothing that does not match it. */
export function verifiedSource(servers: Servers, server: string, entry: SkillEntry): SkillSource {
  const read: SkillSource['read'] = async (path, signal) => {
    const listed = entry.files.find((file) => file.path === path);
    if (!listed) throw new Problem(`The skill lists no file ${path}.`);
    const { contents } = await servers.running(server).readResource(listed.uri, { signal });
    const all = asArray(contents).flatMap((raw) => resourceContents.safeParse(raw).data ?? []);
    const content = all.find(({ uri }) => uri === listed.uri) ?? all[0];
    if (!content) throw new Problem(`The server returned no content for ${path}.`);
    const bytes = 'text' in content ? Buffer.from(content.text) : Buffer.from(content.blob, 'base64');
    if (bytes.length !== listed.size)
      throw unverified(`${path} does not have the size that ${server} listed`);
    if (`sha256:${sha256(bytes)}` !== listed.digest)
      throw unverified(`${path} does not have the digest that ${server} listed`);
    return bytes;
  };
  return {
    read,
    files: () => Promise.resolve(entry.files.map(({ path, size }) => ({ path, size }))),
    async text(signal) {
      const { readSkillText } = await import('./front-matter');
      const text = readSkillText(await read(SKILL_FILE, signal), true);
      if (!sameJson(text.fields, rounded(entry.frontmatter)))
        throw unverified(`The front matter of ${SKILL_FILE} is not what ${server} listed`);
      return text;
    },
  };
}

export function serverSkill(servers: Servers, server: string, entry: SkillEntry): Skill {
  const root = rootOf(entry);
  return {
    ...described({ fields: entry.frontmatter, body: '' }, root.replace(/.*\//, '')),
    key: `server/${server}/${entry.uri}`,
    name: '',
    kind: 'server',
    origin: server,
    prefix: server.replace(/\s/g, '_'),
    root,
    server: { name: server, uri: entry.uri },
    open: () => verifiedSource(servers, server, entry),
  };
}
