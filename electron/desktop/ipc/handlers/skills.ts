import { Problem } from '#shared/base/failure';
import { SKILL_FILE } from '#shared/chat/skills';
import type { HandlersOf } from '#shared/contract';
import { decodeText } from '../../../base/text';
import { binaryTypeOf } from '../../../content/file-kind';
import { limitsOf } from '../../../context/skills/skill';
import { summaryOf } from '../../../context/skills/skills';
import type { Core } from '../../../core';
import type { FileDialogs } from '../file-dialogs';

type Needs = Pick<Core, 'basis' | 'context' | 'chats'> & { dialogs: FileDialogs };

const withOrWithout = (list: string[] = [], item: string, isIn: boolean): string[] => [
  ...list.filter((other) => other !== item),
  ...(isIn ? [item] : []),
];

export function skillHandlers({
  basis: { store, settings, chat, scopeIn },
  context: { skills },
  chats: { skillEditor },
  dialogs,
}: Needs): HandlersOf<'skills'> {
  /** In the project's own list, or else in that of the settings. */
  const setListed = (
    list: 'skillsOff' | 'skillFolders',
    item: string,
    isIn: boolean,
    projectId?: string,
  ): void => {
    if (projectId)
      store.projects.change(projectId, {
        [list]: withOrWithout(store.projects.get(projectId)[list], item, isIn),
      });
    else if (isIn) settings.addTo([list], item);
    else settings.removeFrom([list], item);
  };
  const arrivals = (): Promise<typeof import('../../../chat/skills/arrivals')> =>
    import('../../../chat/skills/arrivals');

  return {
    'skills.refresh': ({ projectId }) => skills.refresh(store.projects.find(projectId)),
    'skills.list': async ({ projectId }) => {
      const scope = scopeIn(projectId);
      const { project } = scope;
      await skills.refresh(project);
      const { skillsOff = [], skillFolders = [] } = project ?? settings.value;
      const listed = skills
        .all(scope)
        .filter(({ key }) => !project || !settings.value.skillsOff.includes(key));
      return {
        skills: listed.map((skill) => ({ ...summaryOf(skill), isOff: skillsOff.includes(skill.key) })),
        folders: [...new Set([...skills.offered(project), ...(project ? [] : skillFolders)])].map((path) => ({
          path,
          isUsed: skillFolders.includes(path),
        })),
      };
    },
    'skills.read': async ({ key, file, projectId }) => {
      const skill = skills.get(key, store.projects.find(projectId));
      const source = skill.open();
      const [files, bytes] = [await source.files(), await source.read(file)];
      const text = (await binaryTypeOf(bytes)) ? undefined : decodeText(bytes);
      const { readSkillText } = await import('../../../context/skills/front-matter');
      const { fields = {}, body } = file === SKILL_FILE && !skill.problem ? readSkillText(bytes) : {};
      const isAlwaysAllowed =
        skill.server !== undefined &&
        store.skillGrants.get(skill.server.name, skill.server.uri) !== undefined;
      return { text, files, limits: limitsOf(fields, files, body), isAlwaysAllowed };
    },
    'skills.switch': ({ key, on, chatId, projectId }) =>
      chatId ? chat(chatId).switchSkill(key, on) : setListed('skillsOff', key, !on, projectId),
    'skills.useFolder': ({ path, on, projectId }) => {
      if (on && !skills.offered(store.projects.find(projectId)).includes(path))
        throw new Problem('That folder is no longer there.');
      setListed('skillFolders', path, on, projectId);
    },
    'skills.askAgain': ({ key }) => {
      const { server } = skills.get(key);
      if (server) store.skillGrants.remove(server.name, server.uri);
      skills.changed.emit();
    },
    'skills.drafts': () => store.skillDrafts.all(),
    'skills.saveDraft': ({ key, draft }) =>
      draft ? store.skillDrafts.set(key, draft) : store.skillDrafts.remove(key),
    'skills.write': async ({ key, text, base }) => (await skillEditor()).write(key, text, base),
    'skills.remove': async ({ key }) => {
      await (await skillEditor()).remove(key);
      store.skillDrafts.remove(key);
    },
    'skills.create': async (given) => (await skillEditor()).create(given),
    'skills.proposePicked': async ({ kind }) => {
      const [path] = await (kind === 'folder' ? dialogs.pickFolders() : dialogs.pickFiles([]));
      return path === undefined
        ? null
        : (await skillEditor()).propose(await (await arrivals()).arrivalsAt(path));
    },
    'skills.proposeDropped': async ({ name, files }) =>
      (await skillEditor()).propose(await (await arrivals()).arrivalsAmong(name, files)),
    'skills.accept': async ({ id }) => (await skillEditor()).accept(id),
  };
}
