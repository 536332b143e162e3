import { asWords } from '../../chat/composer/picking';
import type { Option } from '../../ui/OptionList';

/**
 * A chat is often named after the prompt or tool that began it, and its shorter title would match better.
 * So the order is: actions with exactly this name, anything else with it, actions that begin with it, and the rest.
 */
export function namedFirst(query: string, actions: Option[], found: Option[], limit: number): Option[] {
  const typed = asWords(query);
  // Signs that do not just part a name's words are meant: "C++" does not begin /compact.
  if (typed === '' || /[^\p{L}\p{M}\p{N}\s/:_.-]/u.test(query)) return found;
  const namesOf = ({ names, label }: Option): string[] => (names ?? [label]).map(asWords);
  const isNamed = (option: Option): boolean => namesOf(option).includes(typed);
  const begins = (option: Option): boolean => namesOf(option).some((name) => name.startsWith(typed));
  // What was found has its matches marked, and is in order of merit.
  const isAction = new Set(actions.map(({ choose }) => choose));
  const candidates = [...found.filter(({ choose }) => isAction.has(choose)), ...actions].filter(begins);
  const ranked = [
    ...candidates.filter(isNamed),
    ...found.filter(isNamed),
    ...candidates.slice(0, limit),
    ...found,
  ];
  return [...Map.groupBy(ranked, ({ choose }) => choose).values()].flatMap((same) => same.slice(0, 1));
}
