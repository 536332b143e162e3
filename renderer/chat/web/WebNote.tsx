import type { ReactNode } from 'react';
import { useApp } from '../../state/app';

const BILLED = 'Web searches are billed, on top of the tokens.';

export function WebNote(): ReactNode {
  const web = useApp((state) => state.chat.web);
  if (!web?.on) return null;
  const words = [...(web.isUsable ? [BILLED] : []), ...web.limits];
  return words.length > 0 && <p className="text-muted px-4 pb-1 text-xs">{words.join(' ')}</p>;
}
