import { Download, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/Button';
import { Section } from '../../ui/Screen';
import { startTransfer } from './actions';

export function ImportAndExport(): ReactNode {
  return (
    <Section
      title="Import and export"
      hint="Bring your chats from claude.ai, or save every chat and project in one file. Keys are left out."
    >
      <div className="flex flex-wrap gap-2">
        <Button icon={Download} onClick={() => startTransfer('import')}>
          Import chats
        </Button>
        <Button icon={Upload} onClick={() => startTransfer('export')}>
          Export everything
        </Button>
      </div>
    </Section>
  );
}
