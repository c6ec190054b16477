import type { ReactNode } from 'react';

import type { RunListing } from '../../runs/queries';
import { Button } from '../../ui/Button';
import { RunSummary } from '../RunList';
import { SearchBox } from '../SearchBox';
import { useBrowsing } from '../store';

function tick(ids: readonly number[], isTicked: boolean): void {
  useBrowsing.setState(({ ticked }) => ({
    ticked: [...ticked.filter((id) => !ids.includes(id)), ...(isTicked ? ids : [])],
  }));
}

/** Chooses the runs to overlay, among those that the search finds. */
export function RunTicks({ runs }: { readonly runs: readonly RunListing[] }): ReactNode {
  const ticked = useBrowsing((state) => state.ticked);
  const ids = runs.map(({ id }) => id);
  const isAll = ticked.length > 0 && ids.every((id) => ticked.includes(id));
  return (
    <>
      <div className="shelf-tools row">
        <SearchBox label="Search runs" field="runSearch" />
        <Button
          look="quiet"
          label={isAll ? 'None' : 'All'}
          hint={isAll ? 'Clear the overlay' : 'Tick every run that is listed'}
          onClick={() => tick(isAll ? ticked : ids, !isAll)}
        />
      </div>
      <div className="grow scroll" role="group" aria-label="Runs to overlay">
        {runs.map((run) => (
          <label key={run.id} className="list-row shelf-row run-tick">
            <input
              type="checkbox"
              checked={ticked.includes(run.id)}
              onChange={({ target }) => tick([run.id], target.checked)}
            />
            <RunSummary run={run} />
          </label>
        ))}
      </div>
    </>
  );
}
