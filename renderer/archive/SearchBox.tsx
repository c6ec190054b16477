import { Search } from 'lucide-react';
import type { ReactNode } from 'react';

import { useBrowsing } from './store';

interface SearchBoxProps {
  readonly label: string;
  readonly field: 'runSearch' | 'starSearch';
}

export function SearchBox({ label, field }: SearchBoxProps): ReactNode {
  return (
    <span className="search-box grow">
      <Search className="faint" />
      <input
        type="search"
        className="input"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={useBrowsing((state) => state[field])}
        onChange={({ target }) => useBrowsing.setState({ [field]: target.value })}
      />
    </span>
  );
}
