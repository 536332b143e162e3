import { Laptop } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp } from '../../state/app';
import { useSubmit } from '../../state/requests';
import { Button } from '../../ui/Button';
import { Callout } from '../../ui/Status';

/** A row of buttons, `children` first, with the one that adds this computer's Ollama until it has been added. */
export function UseOllama({ children }: { children: ReactNode }): ReactNode {
  const isAdded = useApp(({ providers }) => providers.some(({ name }) => name === 'Ollama'));
  const isFirst = useApp(({ providers }) => providers.every(({ needsKey }) => needsKey));
  const { submit, busy, failure } = useSubmit('providers.addOllama');
  return (
    <>
      <div className="flex flex-wrap gap-2">
        {children}
        {!isAdded && (
          <Button icon={Laptop} disabled={busy} onClick={() => submit({})}>
            {isFirst ? 'Use' : 'Add'} Ollama
          </Button>
        )}
      </div>
      {failure && <Callout tone="error">{failure.message}</Callout>}
    </>
  );
}
