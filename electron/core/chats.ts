import type { SkillEditor } from '../chat/skills/skill-editor';
import { NoteEditor } from '../chat/memory/note-editor';
import { Transfers } from '../chat/archive/everything/transfers';
import { Conversation } from '../chat/conversation';
import { Organiser } from '../chat/organiser';
import { ProjectChats } from '../chat/projects/project-chats';
import { Briefing } from '../chat/request/briefing';
import type { Sources } from '../chat/submission';
import { Titler } from '../chat/titler';
import { Replier } from '../chat/turn/replier';
import { Streams } from '../chat/turn/streams';
import type { Models } from '../model/models';
import type { Basis } from './basis';
import type { Platform } from './platform';
import type { ToolPart } from './tools';

export interface ChatPart {
  briefing: Briefing;
  streams: Streams;
  conversation: Conversation;
  titler: Titler;
  organiser: Organiser;
  noteEditor: NoteEditor;
  skillEditor: () => Promise<SkillEditor>;
  projectChats: ProjectChats;
  transfers: Transfers;
}

export function createChatPart(
  { home, locale }: Platform,
  { store, settings, chat }: Basis,
  models: Models,
  sources: Sources,
  { toolbox, registry, dispatch, undoLog }: ToolPart,
): ChatPart {
  const { servers, drafts } = sources;
  const briefing = new Briefing(servers, toolbox, registry, locale, undoLog, sources.skills);
  const streams = new Streams();
  const replier = new Replier(models, servers, briefing);
  const conversation = new Conversation(chat, sources, briefing, { replier, dispatch, streams });
  const titler = new Titler(models, settings);
  conversation.jobs.idle.on(({ chatId, stopped }) => {
    if (!stopped) titler.name(chat(chatId)).catch(() => undefined);
  });
  const organiser = new Organiser(store, conversation);
  const noteEditor = new NoteEditor(store, organiser);
  const projectChats = new ProjectChats(home, store, chat, drafts, briefing, organiser, noteEditor);
  const transfers = new Transfers({ store, settings, drafts, organiser, projectChats });
  let editor: Promise<SkillEditor> | undefined;
  const skillEditor = (): Promise<SkillEditor> =>
    (editor ??= import('../chat/skills/skill-editor').then(
      ({ SkillEditor }) => new SkillEditor(sources.skills, organiser),
    ));
  return {
    skillEditor,
    briefing,
    streams,
    conversation,
    titler,
    organiser,
    noteEditor,
    projectChats,
    transfers,
  };
}
