import { BUILT_IN_COMMANDS, shortPromptCommand } from '#shared/message/commands';
import type { PromptSummary } from '#shared/servers/servers';
import type { Skill } from './skill';

/** From the shortest on. A server's skill always has its server's name, so it can never pass for one of the person's. */
function choicesOf({ ownName, prefix, root, server }: Skill): string[] {
  const path = root.replace(/^[^/]*:\/\//, '').replace(/\s/g, '_');
  return server ? [`${prefix}:${ownName}`, `${prefix}:skills/${path}`] : [ownName, `${prefix}:${ownName}`];
}

/** Gives each skill a name that no command, prompt or other skill has. Where two want one name, neither gets it, unless one is Trefoil's. */
export function withNames(skills: Skill[], prompts: PromptSummary[]): Skill[] {
  const taken = new Set([
    ...Object.keys(BUILT_IN_COMMANDS),
    ...prompts.flatMap((prompt) => [prompt.name.replace(/\s/g, '_'), shortPromptCommand(prompt).slice(1)]),
  ]);
  const wanted = Map.groupBy(skills.flatMap(choicesOf), (name) => name);
  return skills.map((skill) => {
    if (skill.kind === 'built-in') return skill;
    const choices = choicesOf(skill);
    let name = choices.find((one) => !taken.has(one) && wanted.get(one)?.length === 1);
    for (let number = 1; name === undefined || taken.has(name); number++)
      name = `${choices.at(-1) ?? ''}~${number}`;
    taken.add(name);
    return { ...skill, name };
  });
}
