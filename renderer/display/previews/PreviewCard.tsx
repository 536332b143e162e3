import { Maximize2 } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useChatId } from '../../state/app';
import { useUi } from '../../state/ui';
import { IconButton } from '../../ui/Button';
import { KINDS, type PreviewBlock } from './kinds';
import { Preview } from './Preview';
import { useInSight } from './use-in-sight';

export default function PreviewCard(block: PreviewBlock): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  const inSight = useInSight(place);
  const chatId = useChatId();
  const enlarge = (): void => useUi.setState({ enlarged: { chatId, block }, contextOpen: false });
  return (
    <div
      ref={place}
      role="group"
      aria-label={KINDS[block.kind].label}
      dir="ltr"
      className="overflow-hidden rounded-xl border"
    >
      <Preview
        key={block.kind + block.code}
        block={block}
        inSight={inSight}
        isLarge={false}
        action={<IconButton label="Open beside the chat" icon={Maximize2} onClick={enlarge} />}
      />
    </div>
  );
}
