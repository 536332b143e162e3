import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { FIRST_NOTES, type NoteShelf, noteUri } from './notes';

/** The notes, and the notices that a change to them sends. */
export class Notes {
  readonly subscribed = new Set<string>();

  constructor(
    private readonly shelf: NoteShelf,
    private readonly server: McpServer,
  ) {
    if (shelf.entries().length === 0)
      for (const [name, text] of Object.entries(FIRST_NOTES)) shelf.set(name, text);
  }

  all(): [string, string][] {
    return this.shelf.entries();
  }

  namesWith(typed: string): string[] {
    return this.all().flatMap(([name]) => (name.includes(typed.toLowerCase()) ? [name] : []));
  }

  contents(name: string): { uri: string; mimeType: string; text: string } {
    const text = this.shelf.get(name);
    if (text === undefined) throw new Error(`There is no note called “${name}”.`);
    return { uri: noteUri(name), mimeType: 'text/markdown', text };
  }

  async write(name: string, text: string | undefined): Promise<void> {
    if (text === undefined) this.shelf.delete(name);
    else this.shelf.set(name, text);
    await this.server.server.sendResourceListChanged();
    if (this.subscribed.has(noteUri(name)))
      await this.server.server.sendResourceUpdated({ uri: noteUri(name) });
  }
}
