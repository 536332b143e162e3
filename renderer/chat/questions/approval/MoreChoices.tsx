import { ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import type { Answer, OfferSummary } from '#shared/chat/questions';
import { Button } from '../../../ui/Button';
import { MENU_ROW } from '../../../ui/ChoiceMenu';

export type Lasting = Pick<Extract<Answer, { action: 'allow' }>, 'scope' | 'offer'>;

function Group({
  title,
  offers,
  onChoose,
}: {
  title: string;
  offers: Partial<OfferSummary>[];
  onChoose: (offer?: string) => void;
}): ReactNode {
  return (
    offers.length > 0 && (
      <DropdownMenu.Group aria-label={title}>
        <DropdownMenu.Label className="text-muted px-2.5 pt-1.5 pb-0.5 text-xs font-semibold">
          {title}
        </DropdownMenu.Label>
        {offers.map(({ id, label, covers }) => (
          <DropdownMenu.Item
            key={id ?? ''}
            className={`${MENU_ROW} flex-col gap-0! wrap-anywhere`}
            onSelect={() => onChoose(id)}
          >
            {label}
            <span className="text-muted text-xs">{covers}</span>
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Group>
    )
  );
}

interface MoreProps {
  /** Absent where nothing can be allowed for longer than this once. */
  server?: string;
  offers: OfferSummary[];
  onChoose: (lasting: Lasting) => void;
  /** The one choice that is not an answer, such as editing the arguments. */
  other?: { label: string; choose: () => void };
  /** For a call that a script makes. */
  onDenyRest?: () => void;
}

export function MoreChoices({ server, offers, onChoose, other, onDenyRest }: MoreProps): ReactNode {
  if (server === undefined && !other && !onDenyRest) return null;
  const wholeServer = {
    label: `Every tool of ${server ?? ''}`,
    covers: 'With any arguments, destructive tools too.',
  };
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button>
          More
          <ChevronDown className="size-3.5" aria-hidden />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          side="top"
          align="end"
          sideOffset={6}
          collisionPadding={12}
          // The dialog's own keys are not for this menu.
          onKeyDown={(event) => event.stopPropagation()}
          // An editor that has just opened keeps the focus.
          onCloseAutoFocus={(event) => document.activeElement !== document.body && event.preventDefault()}
          className="floating z-50 max-h-(--radix-dropdown-menu-content-available-height) w-96 overflow-y-auto p-1 outline-none"
        >
          {other && (
            <DropdownMenu.Item className={MENU_ROW} onSelect={other.choose}>
              {other.label}
            </DropdownMenu.Item>
          )}
          {onDenyRest && (
            <DropdownMenu.Item className={MENU_ROW} onSelect={onDenyRest}>
              Deny for the rest of this script
            </DropdownMenu.Item>
          )}
          {server !== undefined && (
            <>
              <Group
                title="Allow for this chat"
                offers={[...offers, wholeServer]}
                onChoose={(offer) => onChoose({ scope: 'chat', offer })}
              />
              <Group
                title="Allow always"
                offers={offers.filter(({ isForChatOnly }) => !isForChatOnly)}
                onChoose={(offer) => onChoose({ scope: 'always', offer })}
              />
            </>
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

/** The buttons that allow wrap as one. */
export function AllowButtons({ children }: { children: ReactNode }): ReactNode {
  return <div className="ml-auto flex max-w-full flex-wrap justify-end gap-2">{children}</div>;
}

export function AllowForScript({ name, onClick }: { name: string; onClick: () => void }): ReactNode {
  return (
    <Button title={`${name}, with any arguments, until this script ends`} onClick={onClick}>
      Allow for this script
    </Button>
  );
}
