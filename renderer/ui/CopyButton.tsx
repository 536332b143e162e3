import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { messageOf } from '#shared/base/failure';
import { showFailure } from '../state/ui';
import { IconButton } from './Button';

interface CopyButtonProps {
  text?: string;
  /** Fills the clipboard, where what is copied is more than plain text. */
  write?: () => Promise<void>;
  label?: string;
}

export function CopyButton({ text = '', write, label = 'Copy' }: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await (write ? write() : navigator.clipboard.writeText(text));
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  const report = (error: unknown): void => showFailure({ message: messageOf(error), remedies: [] });
  return (
    <IconButton
      label={copied ? 'Copied' : label}
      icon={copied ? Check : Copy}
      onClick={() => void copy().catch(report)}
    />
  );
}
