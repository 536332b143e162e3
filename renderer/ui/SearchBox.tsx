import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { directionOf } from '#shared/text/direction';
import type { Cursor } from './OptionList';

interface SearchBoxProps {
  label: string;
  query: string;
  onChange: (query: string) => void;
  cursor: Cursor;
  onEnter: () => void;
  children?: ReactNode;
}

/** The top row of a dialog that is one searchable list. */
export function SearchBox({ label, query, onChange, cursor, onEnter, children }: SearchBoxProps): ReactNode {
  return (
    <div className="flex shrink-0 items-center gap-2.5 border-b pr-2.5 pl-4">
      <Search className="text-muted" aria-hidden />
      <input
        role="combobox"
        aria-expanded={cursor.inputProps['aria-controls'] !== undefined}
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        dir={directionOf(query)}
        value={query}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => {
          if (cursor.onArrow(event) || event.key !== 'Enter') return;
          event.preventDefault();
          onEnter();
        }}
        className="text-read h-12 min-w-0 flex-1 outline-none"
        {...cursor.inputProps}
      />
      {children}
    </div>
  );
}
