import type { Feature } from '#shared/chat/features';
import type { Notice } from '#shared/chat/chat';
import { type Remedy, toFailure } from '#shared/base/failure';
import type { Entry, EntryBody, Path } from '../store/entries/entry';
import type { Store } from '../store/store';
import { type Defaults, resolveScope, type Scope } from './scope';

export function notice(text: string, ...remedies: Remedy[]): Notice {
  return { kind: 'notice', tone: 'info', text, remedies };
}

export function failureNotice(error: unknown): Notice {
  const { message, remedies } = toFailure(error);
  return {
    kind: 'notice',
    tone: 'error',
    text: message,
    remedies: [...new Set([...remedies, 'retry' as const])],
  };
}

/** One chat: what it runs with, and what it holds. It keeps no state of its own, so it is never out of date. */
export class Chat {
  constructor(
    readonly id: string,
    readonly store: Store,
    private readonly defaults: Defaults,
  ) {}

  get scope(): Scope {
    return resolveScope(this.store.chats.get(this.id), this.defaults);
  }

  get path(): Path {
    return this.store.entries.path(this.id);
  }

  append<Body extends EntryBody>(body: Body): Entry<Body> {
    return this.store.entries.append(this.id, body);
  }

  /** Appends a notice, with the model that it offers to try, if it offers one. */
  tell(said: Notice): void {
    const other = said.remedies.includes('model') && this.defaults.models.alternativeTo(this.scope.model);
    this.append(
      other ? { ...said, otherModel: { provider: other.provider, id: other.id, name: other.name } } : said,
    );
  }

  /** With no `tool`, switches the whole server. */
  switchTool(server: string, tool: string | undefined, on: boolean): void {
    const { switchedOff = [] } = this.store.chats.get(this.id).options;
    const others = switchedOff.filter((off) => off.server !== server || off.tool !== tool);
    this.store.chats.setOptions(this.id, { switchedOff: on ? others : [...others, { server, tool }] });
  }

  switchFeature(feature: Feature, on: boolean): void {
    const { features } = this.store.chats.get(this.id).options;
    this.store.chats.setOptions(this.id, { features: { ...features, [feature]: on } });
  }

  switchSkill(key: string, on: boolean): void {
    const others = (this.store.chats.get(this.id).options.skillsOff ?? []).filter((other) => other !== key);
    this.store.chats.setOptions(this.id, { skillsOff: on ? others : [...others, key] });
  }

  /** Moves the chat to the top of the list. From its first use it keeps its mode and web search, whatever the defaults become. */
  markUsed(title: string): void {
    const { mode, web } = this.scope;
    this.store.chats.setOptions(this.id, { mode, webSearch: web.on });
    this.store.chats.touch(this.id, title);
  }

  /** From its first request it keeps its provider, model and effort too. Without a list, the default model is only a guess. */
  keepModel(): void {
    const own = this.store.chats.get(this.id).options;
    const { model, chosenEffort } = this.scope;
    if (!this.defaults.models.offers(model.provider) || (own.model === model.id && own.effort)) return;
    this.store.chats.setOptions(this.id, { provider: model.provider, model: model.id, effort: chosenEffort });
  }
}
