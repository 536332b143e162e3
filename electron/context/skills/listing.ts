import { LIMITS } from '#shared/base/limits';
import { textTokens } from '../../content/tokens';
import type { Skill } from './skill';

/** What Claude knows of a skill until it loads it. */
export const lineOf = ({ name, description, server }: Skill): string =>
  `${name}${server ? ` (described by the server ${server.name})` : ''}: ${description}`;

/** Then Claude gets only their names. */
export const isOverBudget = (listed: Skill[]): boolean =>
  textTokens(listed.map(lineOf).join('\n')) > LIMITS.skillListTokens;
