import { ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import type { Answer, OfferSummary } from '#shared/chat/questions';
import { Button } from '../../../ui/Button';
import { MENU_ROW } from '../../../ui/ChoiceMenu';
import { classes } from '../../../ui/classes';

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

/** The likeliest narrow allowance as a button, and beside it a menu of them all. That is long, so it takes a row of its own. */
export function MoreChoices({
  server,
  offers,
  onChoose,
}: {
  server: string;
  offers: OfferSummary[];
  onChoose: (lasting: Lasting) => void;
}): ReactNode {
  const [first] = offers;
  const wholeServer = {
    label: `Every tool of ${server}`,
    covers: 'With any arguments, destructive tools too.',
  };
  return (
    <div className={classes('flex min-w-0 justify-end', first && 'order-first basis-full')}>
      {first && (
        <Button
          title={first.covers}
          className="min-w-0 shrink! rounded-r-none"
          onClick={() => onChoose({ scope: 'chat', offer: first.id })}
        >
          <span className="max-w-56 truncate">Allow {first.label.replace(/^Read-only/, 'read-only')}</span>
          <span className="-ml-0.5">for this chat</span>
        </Button>
      )}
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger asChild>
          <Button aria-label="More ways to allow" className={first && 'rounded-l-none border-l-0 px-1.5!'}>
            {!first && 'More'}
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
            className="floating z-50 max-h-(--radix-dropdown-menu-content-available-height) w-96 overflow-y-auto p-1 outline-none"
          >
            <Group
              title="Allow for this chat"
              offers={[...offers, wholeServer]}
              onChoose={(offer) => onChoose({ scope: 'chat', offer })}
            />
            <Group
              title="Allow always"
              offers={offers}
              onChoose={(offer) => onChoose({ scope: 'always', offer })}
            />
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
    </div>
  );
}

/** The buttons that allow wrap as one, unless an offer among them has a row of its own. */
export function AllowButtons({
  offers,
  children,
}: {
  offers: OfferSummary[];
  children: ReactNode;
}): ReactNode {
  return (
    <div className={offers.length > 0 ? 'contents' : 'ml-auto flex max-w-full flex-wrap justify-end gap-2'}>
      {children}
    </div>
  );
}
