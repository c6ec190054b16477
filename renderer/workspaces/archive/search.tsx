import { Search } from 'lucide-react';
import type { ReactNode } from 'react';

import type { RunListing } from '../../state/runs';
import type { Star } from './queries';
import { useBrowsing } from './store';

interface Searchable {
  readonly id: number;
  readonly tags: readonly string[];
  readonly texts: readonly string[];
}

/** Every word must occur somewhere. `#12` is a run's number, and `tag:best` is a whole tag. */
function matches({ id, tags, texts }: Searchable, search: string): boolean {
  const text = [...texts, ...tags].join('\n').toLowerCase();
  const words = search.toLowerCase().split(/\s+/);
  return words.every(
    (word) =>
      text.includes(word) ||
      word === `#${id}` ||
      tags.some((tag) => word === searchForTag(tag).toLowerCase()),
  );
}

export function searchForTag(tag: string): string {
  return `tag:${tag.replaceAll(/\s+/g, '_')}`;
}

export function searchRuns(runs: readonly RunListing[], search: string): RunListing[] {
  return runs.filter(({ id, tags, name, note, scenarioName, preset, status }) =>
    matches({ id, tags, texts: [name, note, scenarioName, preset, status] }, search),
  );
}

export function searchStars(stars: readonly Star[], search: string): Star[] {
  return stars.filter(({ run, name, note, runName, scenarioName }) =>
    matches({ id: run, tags: [], texts: [name, note, runName, scenarioName] }, search),
  );
}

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
