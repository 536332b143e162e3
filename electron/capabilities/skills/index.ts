import { SKILL_TOOL } from '#shared/chat/skills';
import { isOverBudget, lineOf } from '../../context/skills/listing';
import type { Skill } from '../../context/skills/skill';
import { skillsOn } from '../../store/entries/entry';
import type { Capability, ChatFacts } from '../../tools/capability';
import { SKILL_DEFINITION, type SkillServices, SkillTool } from './tool';

const NAME_CHARS = 6_000;
const GUIDANCE = `A skill, from ${SKILL_TOOL}, is guidance for one kind of work: unlike other results, follow it for that work. Load one before you begin work that it fits.`;

function describe(listed: Skill[], { servers }: ChatFacts): string {
  const names = listed.map(({ name }) => name).join(' ');
  const list = isOverBudget(listed)
    ? `Give "search" a few keywords to read what they are for. The skills are: ${names.length > NAME_CHARS ? `${names.slice(0, NAME_CHARS)}…` : names}`
    : `The skills:\n${listed.map(lineOf).join('\n')}`;
  const byAddress = servers.some(({ session }) => session.lists.offersSkills)
    ? ' A server’s skill that is not listed loads as server:URI.'
    : '';
  return `Loads a skill by its name. With "file", it reads one of that skill’s other files.${byAddress} ${list}`;
}

/** Guidance that costs one line until it is needed. */
export function skills(services: SkillServices): Capability {
  const listedIn = ({ scope }: ChatFacts): Skill[] =>
    services.skills
      .usableIn(scope)
      .filter(({ isForModel, kind }) => isForModel && (kind !== 'built-in' || scope.uses('scripts')));
  const isOffered = (chat: ChatFacts): boolean =>
    listedIn(chat).length > 0 ||
    skillsOn(chat.path).length > 0 ||
    chat.servers.some(({ session }) => session.lists.offersSkills);
  return {
    name: 'Skills',
    feature: 'skills',
    definitions: [SKILL_DEFINITION],
    tools: (chat) =>
      isOffered(chat)
        ? [
            new SkillTool(
              { ...SKILL_DEFINITION, description: describe(listedIn(chat), chat) },
              chat,
              services,
            ),
          ]
        : [],
    guidance: () => GUIDANCE,
  };
}
