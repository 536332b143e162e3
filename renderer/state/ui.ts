import { create } from 'zustand';
import type { SkillProposal } from '#shared/chat/skills';
import type { Recalled } from '#shared/chat/memory';
import type { ChatSummary, ReturnedRun } from '#shared/chat/chat';
import type { AttachmentSummary, BlobId } from '#shared/content/content';
import type { Failure } from '#shared/base/failure';
import type { Project } from '#shared/chat/projects';
import type { PromptSummary, Proposal, ResourceSummary, ToolSummary } from '#shared/servers/servers';
import type { PreviewBlock } from '../display/previews/kinds';

export type Screen = 'chat' | 'activity' | 'servers' | 'skills' | 'settings' | 'project';

/** The Attach menu, when it picks a resource for a project instead of for the draft. */
export interface Pinning {
  project: Project;
  onPick: (resource: Pick<ResourceSummary, 'server' | 'uri'>) => void;
}

export type Overlay =
  | { kind: 'palette' | 'help' | 'other-model' | 'trust' | 'new-project' | 'transfer' }
  | { kind: 'attach'; pinning?: Pinning }
  | { kind: 'export'; chatId: string }
  | { kind: 'rename' | 'move'; chat: ChatSummary }
  | {
      kind: 'prompt';
      prompt: PromptSummary;
      values?: Record<string, string>;
      /** The command in the composer that the form stands in for. */
      typed?: string;
      returned?: ReturnedRun;
      failure?: string;
    }
  | { kind: 'tool'; tool: ToolSummary; returned?: ReturnedRun }
  | { kind: 'edit-server'; server: string }
  | { kind: 'review-servers'; proposal: Proposal; onAdded?: () => void }
  | { kind: 'review-skills'; proposal: SkillProposal }
  | { kind: 'save-skill'; title: string; text: string; isScript: boolean }
  | { kind: 'bundle-refused'; reason: string }
  | { kind: 'template'; template: ResourceSummary; onAttached?: () => void }
  | { kind: 'attachment' | 'difference'; attachment: AttachmentSummary }
  | { kind: 'passage'; passage: Extract<Recalled, { kind: 'document' }> }
  | { kind: 'link'; server: string; uri: string; name: string }
  | { kind: 'losses'; send: (acceptedLosses: string[]) => void }
  | { kind: 'read-as'; chipId: string }
  | { kind: 'bypass'; apply: () => void };

/** `url` is what shows, and `blob` what is saved. They differ for a format that the window cannot show. */
export interface ShownImage {
  url: string;
  name: string;
  blob: BlobId;
  mimeType?: string;
}

interface UiState {
  screen: Screen;
  /** On the project screen. */
  shownProject?: string;
  /** The section of Settings to scroll to. A new object each time that one is asked for. */
  settingsSection?: { name: string };
  overlay?: Overlay;
  /** The image that is open large, over any overlay. */
  image?: ShownImage;
  /** A dialog that keeps its own state is open. */
  hasOtherDialog?: boolean;
  menu?: 'model' | 'mode' | 'servers';
  contextOpen: boolean;
  /** What is shown beside its chat: a preview, or a file. With no `version`, that follows the latest. */
  enlarged?: { chatId: string } & ({ block: PreviewBlock } | { name: string; version?: string });
  /** What was searched for, for the transcript to show once it has opened at the result. */
  foundWords?: string;
  /** Set while the find bar is open, and anew each time that it is asked for. */
  finding?: object;
  /** A match is being shown, so what is usually left off the page has to offer its text. */
  isMarking?: boolean;
  failure?: Failure;
  /** Counts requests for the composer to take the focus. */
  focusRequests: number;
}

/** What only this window knows. */
export const useUi = create<UiState>(() => ({ screen: 'chat', contextOpen: false, focusRequests: 0 }));

export function showScreen(screen: Screen): void {
  useUi.setState(({ focusRequests }) => ({
    screen,
    settingsSection: undefined,
    overlay: undefined,
    image: undefined,
    failure: undefined,
    focusRequests: focusRequests + 1,
  }));
}

export function openOverlay(overlay: Overlay): void {
  useUi.setState({ overlay });
}

export function closeOverlay(): void {
  useUi.setState({ overlay: undefined });
}

export function showImage(image: ShownImage | undefined): void {
  useUi.setState({ image });
}

export const isCovered = ({ overlay, image, hasOtherDialog = false }: UiState): boolean =>
  (overlay ?? image) !== undefined || hasOtherDialog;

export function showFailure(failure: Failure | undefined): void {
  useUi.setState({ failure });
}
