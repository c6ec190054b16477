import { keepPreviousData, queryOptions, useQuery } from '@tanstack/react-query';
import { ArrowDown, ArrowUp, ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { worldNamed } from '#core/worlds/registry';

import { type Inputs, type Outputs, service } from '../connection/service';
import { queries, type RunListing } from '../runs/queries';
import { OutcomeBar } from '../testing/ScoreView';
import { Button } from '../ui/Button';
import { fitnessText } from '../ui/figures';
import { attempt } from '../ui/toasts';
import { VirtualList } from '../ui/VirtualList';
import { openIndividual } from './Individual';

type Listing = Omit<Inputs['browsing']['page'], 'offset' | 'limit'>;
type Order = Pick<Listing, 'sort' | 'descending'>;
type Page = Outputs['browsing']['page'];

const PAGE_SIZE = 100;

function pageHolding(listing: Listing, rank: number): ReturnType<typeof queryOptions<Page>> {
  const request = { ...listing, offset: rank - (rank % PAGE_SIZE), limit: PAGE_SIZE };
  return queryOptions<Page>({
    queryKey: ['individuals', request],
    queryFn: () => service.browsing.page(request),
    // An archived generation never changes.
    staleTime: Infinity,
  });
}

interface PopulationProps {
  readonly run: RunListing;
  readonly generation: number;
  readonly onGeneration: (generation: number) => void;
  readonly individual: number | undefined;
  readonly onIndividual: (id: number) => void;
}

export function Population({
  run,
  generation,
  onGeneration,
  individual,
  onIndividual,
}: PopulationProps): ReactNode {
  const [order, setOrder] = useState<Order>({
    sort: 'fitness',
    descending: run.better === 'higher',
  });
  const [picked, setPicked] = useState<{ key: string; rank: number; id: number }>();
  const listing = { run: run.id, generation, ...order };
  const key = JSON.stringify(listing);
  const { data: first, error } = useQuery({
    ...pageHolding(listing, 0),
    placeholderData: keepPreviousData,
  });
  const last = run.generations - 1;

  const withRow = (rank: number, use: (id: number) => unknown): void =>
    attempt(async () => {
      const row = (await queries.query(pageHolding(listing, rank))).rows[rank % PAGE_SIZE];
      return row && use(row.id);
    });
  const heading = (sort: Order['sort'], label: string): ReactNode => (
    <button
      type="button"
      className="row sort right"
      aria-label={`Sort by ${sort}`}
      onClick={() => setOrder({ sort, descending: order.sort === sort && !order.descending })}
    >
      {order.sort === sort && (order.descending ? <ArrowDown /> : <ArrowUp />)}
      {label}
    </button>
  );

  return (
    <section className="pane population" aria-label="Population">
      <header className="pane-header">
        <h2 className="figure">Generation {generation}</h2>
        <Button
          look="icon"
          icon={ChevronLeft}
          label="Previous generation"
          blocked={generation > 0 ? undefined : 'This is the first.'}
          onClick={() => onGeneration(generation - 1)}
        />
        <input
          type="range"
          className="grow"
          aria-label="Generation"
          min={0}
          max={last}
          value={generation}
          onChange={({ target }) => onGeneration(target.valueAsNumber)}
        />
        <Button
          look="icon"
          icon={ChevronRight}
          label="Next generation"
          blocked={generation < last ? undefined : 'This is the last.'}
          onClick={() => onGeneration(generation + 1)}
        />
      </header>
      {error && <p className="banner">{error.message}</p>}
      <div className="list-head individual-row">
        <span>Slot</span>
        {heading('fitness', 'Fitness')}
        {heading('nodes', 'Nodes')}
        <span>Outcomes</span>
        <span>Made by</span>
        <span>Tree</span>
      </div>
      <VirtualList
        label="Individuals"
        count={first?.total ?? 0}
        rowHeight={26}
        rowClass="individual-row"
        selected={picked?.key === key && picked.id === individual ? picked.rank : undefined}
        onSelect={(rank) =>
          withRow(rank, (id) => {
            setPicked({ key, rank, id });
            // A live run would otherwise move on to its next generation from under the selection.
            onGeneration(generation);
            onIndividual(id);
          })
        }
        onOpen={(rank) =>
          withRow(rank, async (id) => openIndividual(await service.runs.individual({ id })))
        }
        renderRow={(rank) => <Row run={run} listing={listing} rank={rank} />}
      />
    </section>
  );
}

function Row({
  run,
  listing,
  rank,
}: {
  readonly run: RunListing;
  readonly listing: Listing;
  readonly rank: number;
}): ReactNode {
  const { data } = useQuery({ ...pageHolding(listing, rank), placeholderData: keepPreviousData });
  const row = data?.rows[rank % PAGE_SIZE];
  return (
    <>
      <span className="faint">{row?.slot}</span>
      {row && (
        <>
          <span className="right">{fitnessText(row.fitness)}</span>
          <span className="right">{row.nodes}</span>
          <OutcomeBar world={worldNamed(run.world)} measures={row.measures} />
          <span className="soft">{row.operator}</span>
          <span className="code faint ellipsis">{row.preview}</span>
        </>
      )}
    </>
  );
}
