import { useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight, CircleAlert, Download, ListFilter } from 'lucide-react';
import type { ReactNode } from 'react';

import { counted, grouped } from '#core/wording';

import { runCommand } from '../../../commands/command';
import { exporting } from '../../../commands/exporting';
import { service } from '../../../connection/service';
import type { Generation, RunListing } from '../../../state/runs';
import { Button } from '../../../ui/Button';
import { Empty } from '../../../ui/Empty';
import { changeView, NO_FILTER, showGeneration } from '../store';
import { Filters } from './Filters';
import { type Listing, type Page, pageHolding, useGrouping } from './queries';
import { Table } from './Table';
import './population.css';

interface PopulationProps {
  readonly run: RunListing;
  readonly generations: readonly Generation[];
  readonly listing: Listing;
  /** That of the chosen individual, if it is in this generation. */
  readonly slot: number | undefined;
}

export function Population({ run, generations, listing, slot }: PopulationProps): ReactNode {
  const { generation } = listing;
  const { data: page, error } = useQuery(pageHolding(listing, 0));
  const progress = useGrouping(listing);
  const last = run.generations - 1;
  const exportRows = exporting(
    'Export these rows as CSV',
    `run-${run.id}-generation-${generation}`,
    (signal) => service.browsing.csv.population(listing, { signal }),
  );
  return (
    <section className="pane population" aria-label="Population">
      <header className="pane-header">
        <h2 className="figure">Generation {grouped(generation)}</h2>
        <Button
          look="icon"
          icon={ChevronLeft}
          label="Previous generation"
          blocked={generation > 0 ? undefined : 'This is the first.'}
          onClick={() => showGeneration(run.id, generation - 1)}
        />
        <input
          type="range"
          className="grow"
          aria-label="Generation"
          min={0}
          max={last}
          value={generation}
          onChange={({ target }) => showGeneration(run.id, target.valueAsNumber)}
        />
        <Button
          look="icon"
          icon={ChevronRight}
          label="Next generation"
          blocked={generation < last ? undefined : 'This is the last.'}
          onClick={() => showGeneration(run.id, generation + 1)}
        />
        <Button
          look="icon"
          icon={Download}
          label={exportRows.label}
          blocked={page?.total ? undefined : 'There are no rows.'}
          onClick={() => runCommand(exportRows)}
        />
      </header>
      <Filters run={run} generations={generations} view={listing}>
        <output className="population-count faint figure" aria-label="Shown">
          {progress === undefined
            ? page && countOf(page, listing)
            : `Finding equivalents… ${Math.floor(progress * 100)}%`}
        </output>
      </Filters>
      {error && (
        <Empty icon={CircleAlert} title="This generation cannot be read" advice={error.message} />
      )}
      {page?.total === 0 && (
        <Empty icon={ListFilter} title="No individual passes the filters">
          <Button label="Clear the filters" onClick={() => changeView(run.id, NO_FILTER)} />
        </Empty>
      )}
      {page && page.total > 0 && (
        <Table run={run} listing={listing} total={page.total} slot={slot} />
      )}
    </section>
  );
}

function countOf({ total, matching, size }: Page, listing: Listing): string {
  const individuals =
    matching < size ? `${grouped(matching)} of ${grouped(size)}` : counted(size, 'individual');
  return listing.grouped ? `${individuals} in ${counted(total, 'group')}` : individuals;
}
