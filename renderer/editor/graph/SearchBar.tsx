import { ChevronDown, ChevronUp, X } from 'lucide-react';
import type { ReactNode } from 'react';

import { grouped } from '#core/wording';

import type { OpenDocument } from '../../documents/document';
import { Button } from '../../ui/Button';
import { focusGraph } from './focus';
import { goToSite } from './navigation';
import { matchesIn, useSearch } from './search';

function close(): void {
  useSearch.setState({ query: undefined });
  focusGraph();
}

export function SearchBar({ document }: { readonly document: OpenDocument }): ReactNode {
  const query = useSearch((state) => state.query);
  if (query === undefined) return null;
  const { shown, selection = -1 } = document;
  const matches = [...matchesIn(shown, query)];
  const current = matches.findIndex(({ key }) => key === selection);
  const blocked = matches.length === 0 ? 'Nothing matches.' : undefined;

  const step = (backwards: boolean): void => {
    const site = backwards
      ? (matches.findLast(({ key }) => key < selection) ?? matches.at(-1))
      : (matches.find(({ key }) => key > selection) ?? matches[0]);
    if (site) goToSite(document, site);
  };
  const search = (typed: string): void => {
    useSearch.setState({ query: typed });
    const found = [...matchesIn(shown, typed)];
    const site = found.find(({ key }) => key >= selection) ?? found[0];
    if (site) goToSite(document, site);
  };

  return (
    <div className="graph-search row" role="search">
      <input
        className="input"
        aria-label="Find in the graph"
        placeholder="Find a node or a note"
        autoFocus
        value={query}
        onChange={({ target }) => search(target.value)}
        onKeyDown={({ key, shiftKey }) =>
          key === 'Enter' ? step(shiftKey) : key === 'Escape' && close()
        }
      />
      <output className="faint figure">
        {query &&
          (blocked
            ? 'None'
            : `${current < 0 ? '–' : grouped(current + 1)} of ${grouped(matches.length)}`)}
      </output>
      <Button
        look="icon"
        icon={ChevronUp}
        label="Previous match"
        keys="Shift+Enter"
        blocked={blocked}
        onClick={() => step(true)}
      />
      <Button
        look="icon"
        icon={ChevronDown}
        label="Next match"
        keys="Enter"
        blocked={blocked}
        onClick={() => step(false)}
      />
      <Button look="icon" icon={X} label="Close the search" keys="Esc" onClick={close} />
    </div>
  );
}
