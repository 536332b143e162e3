/** Where the notes are kept, by their names. */
export interface NoteShelf {
  get(name: string): string | undefined;
  set(name: string, text: string): void;
  delete(name: string): void;
  entries(): [string, string][];
}

export const FIRST_NOTES: Record<string, string> = {
  welcome: `# Welcome to the notebook

This is a real MCP server that runs inside Trefoil. Its notes are **resources**: attach one with @.
Its **prompts** appear when you type /. Its **tools** can be run by Claude, or by you from the palette.`,
  'trip-to-lisbon': `# Trip to Lisbon

- Fly out on 14 May, back on 19 May
- Book the day trip to Sintra before April
- Budget: 900 euros, of which 420 is the hotel`,
  'sourdough-recipe': `# Sourdough

500 g flour, 360 g water, 100 g starter, 10 g salt.
Fold four times, rest overnight in the fridge, and bake for 40 minutes at 240 °C.`,
};

export function noteUri(name: string): string {
  return `note://notes/${encodeURIComponent(name)}`;
}

export function nameFromTitle(title: string): string {
  return (
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, '') || 'untitled'
  );
}
