import { AppWindow, ChartBar, Image, type LucideIcon, Workflow } from 'lucide-react';

export type PreviewKind = 'diagram' | 'chart' | 'picture' | 'page';

/** A code block that is shown as what it describes. */
export interface PreviewBlock {
  kind: PreviewKind;
  info: string;
  code: string;
}

export const KINDS: Record<PreviewKind, { label: string; icon: LucideIcon }> = {
  diagram: { label: 'Diagram', icon: Workflow },
  chart: { label: 'Chart', icon: ChartBar },
  picture: { label: 'Picture', icon: Image },
  page: { label: 'Page', icon: AppWindow },
};

/** Only the title is parsed, and as a title it can hold no elements. */
export function pageTitle(code: string): string | undefined {
  const [tag] = /<title>[^<]+/i.exec(code) ?? [];
  return (tag && new DOMParser().parseFromString(tag, 'text/html').title) || undefined;
}

/** Only decides whether to offer to run them. It is the frame's policy that stops them. */
export function hasScripts({ kind, code }: PreviewBlock): boolean {
  return kind === 'page' && /<script|\son[a-z]{3,30}\s*=|javascript:/i.test(code);
}
