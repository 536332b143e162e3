import { Check, ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { useUi } from '../state/ui';
import { Button } from './Button';
import { classes } from './classes';

export const MENU_ROW =
  'data-highlighted:bg-chosen flex cursor-default gap-2 rounded-lg px-2.5 py-1.5 outline-none';

interface ChoiceMenuProps {
  id: 'model' | 'mode';
  title: string;
  /** What the button says. */
  current: ReactNode;
  value: string;
  choices: { value: string; label: string; detail?: string }[];
  onChoose: (value: string) => void;
  className?: string;
  /** Below the choices. */
  children?: ReactNode;
}

/** A menu in the composer, which a slash command can open too. */
export function ChoiceMenu({
  id,
  title,
  current,
  value,
  choices,
  onChoose,
  className,
  children,
}: ChoiceMenuProps): ReactNode {
  const open = useUi((state) => state.menu === id);
  const backToComposer = (event: Event): void => {
    event.preventDefault();
    useUi.setState(({ focusRequests }) => ({ focusRequests: focusRequests + 1 }));
  };
  return (
    <DropdownMenu.Root
      modal={false}
      open={open}
      onOpenChange={(now) => (now || open) && useUi.setState({ menu: now ? id : undefined })}
    >
      <DropdownMenu.Trigger asChild>
        <Button look="quiet" small title={title} className={classes('min-w-0 shrink!', className)}>
          <span className="sr-only">{title}: </span>
          <span className="truncate">{current}</span>
          <ChevronDown className="size-3" aria-hidden />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          side="top"
          align={id === 'mode' ? 'start' : 'end'}
          sideOffset={6}
          collisionPadding={12}
          onCloseAutoFocus={backToComposer}
          className="floating z-20 max-h-(--radix-dropdown-menu-content-available-height) w-80 overflow-y-auto p-1 outline-none"
        >
          <DropdownMenu.RadioGroup value={value} onValueChange={onChoose}>
            {choices.map((choice) => (
              <DropdownMenu.RadioItem key={choice.value} value={choice.value} className={MENU_ROW}>
                <span className="min-w-0 flex-1">
                  <span className="block truncate">{choice.label}</span>
                  {choice.detail && <span className="text-muted block text-xs">{choice.detail}</span>}
                </span>
                <Check className={classes('mt-0.5', choice.value !== value && 'invisible')} aria-hidden />
              </DropdownMenu.RadioItem>
            ))}
          </DropdownMenu.RadioGroup>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
