import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { IconButton } from '../../ui/Button';
import { ModalFrame } from '../../ui/Modal';

interface Props {
  label: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** A dialog that its owner closes, so that a question can stand over the review. */
export function Dialog({ label, wide, onClose, children }: Props): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = ref.current;
    element?.addEventListener('cancel', onClose, true);
    return () => element?.removeEventListener('cancel', onClose, true);
  }, [onClose]);
  return (
    // Its keys stay here, so that Escape does not also leave the screen behind it.
    <div ref={ref} className="contents" onKeyDown={(event) => event.stopPropagation()}>
      <ModalFrame label={label} wide={wide}>
        <header className="flex items-start gap-3 px-5 pt-4">
          <h2 className="min-w-0 flex-1 text-[1.0625rem] font-semibold">{label}</h2>
          <IconButton label="Close" icon={X} onClick={onClose} />
        </header>
        {children}
      </ModalFrame>
    </div>
  );
}
