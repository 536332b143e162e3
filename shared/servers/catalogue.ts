/** A server among the add box's results. */
export interface Listing {
  name: string;
  title: string;
  description: string;
  /** What it needs, or why it cannot be added. */
  needs: string;
  /** Its server.json. Absent where it cannot be added. */
  json?: string;
  maker?: string;
  /** How many tools it listed, and about what their definitions cost. */
  tools?: number;
  tokens?: number;
  deprecated?: boolean;
}

export interface RegistryPage {
  listings: Listing[];
  next?: string;
}

const LAUNCHER =
  /^(npx|npm|pnpm|yarn|bunx?|uvx?|pipx?|node|deno|python3?|py|java|dotnet|dnx|sh|bash|cmd|env|export|sudo|bearer|https?|localhost)$/i;
const COMMAND = /^\S+ (run|mcp add|serve|stdio)\b|^(sk|pk|fc|xox\w|tvly|glpat)-/i;
/** Ordinary words only. An API key has digits among its letters, underscores, or many changes of case. */
const WORD = /^(?=.{1,30}$)(?!(.*\p{Ll}\p{Lu}){3})(?!(.*\d){3})\p{L}[\p{L}\p{M}\d-]*$/u;

/** Whether the add box holds a few plain words, rather than a command, an address, a config or a secret. */
export function isSearch(typed: string): boolean {
  const text = typed.trim();
  if (text.length > 80 || COMMAND.test(text)) return false;
  const words = text.split(/ +/);
  return words.length <= 5 && !LAUNCHER.test(words[0] ?? '') && words.every((word) => WORD.test(word));
}
