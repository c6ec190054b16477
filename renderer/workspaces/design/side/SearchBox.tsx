import { Search } from 'lucide-react';
import type { KeyboardEventHandler, ReactNode } from 'react';

interface SearchBoxProps {
  readonly label: string;
  readonly placeholder?: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
  readonly onKeyDown?: KeyboardEventHandler;
  /** A button at its end. */
  readonly children?: ReactNode;
}

/** The box at the top of a tab of the side panel. Escape empties it. */
export function SearchBox(props: SearchBoxProps): ReactNode {
  const { label, placeholder = 'Filter', value, onChange, onKeyDown, children } = props;
  return (
    <div className="side-search row">
      <label className="grow row">
        <Search className="faint" />
        <input
          className="grow"
          aria-label={label}
          placeholder={placeholder}
          spellCheck={false}
          value={value}
          onChange={({ target }) => onChange(target.value)}
          onKeyDown={(event) => (event.key === 'Escape' ? onChange('') : onKeyDown?.(event))}
        />
      </label>
      {children}
    </div>
  );
}
