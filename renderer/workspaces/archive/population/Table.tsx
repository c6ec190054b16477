import { useQuery } from '@tanstack/react-query';
import { ArrowDown, ArrowUp, ChevronDown, Star, Trophy } from 'lucide-react';
import { memo, type ReactNode } from 'react';

import { digestedMeasuresOf } from '#core/analysis/digest';
import { counted, grouped } from '#core/wording';
import { type Measure, outcomesOf, type World } from '#core/worlds/world';

import { Menu } from '../../../commands/controls';
import { queries, service } from '../../../connection/service';
import { OutcomeBar } from '../../../panes/results/ScoreView';
import { archivedTreeOf, openArchivedTree } from '../../../state/archived-trees';
import { type RunListing, useRun } from '../../../state/runs';
import { amountText, fitnessText, percentText } from '../../../ui/figures';
import { Tip } from '../../../ui/Tip';
import { attempt } from '../../../ui/toasts';
import { VirtualList } from '../../../ui/VirtualList';
import { FEW_EPISODES } from '../IndividualPane';
import { type Star as Starred, useStars } from '../queries';
import { changeView, choose } from '../store';
import {
  type Listing,
  noteSelection,
  PAGE_SIZE,
  pageHolding,
  type Row,
  useSelection,
} from './queries';

const RANK_HINT =
  "The search's own choice, then the rest by fitness made worse by its noise, so that luck does not count";

/** Those that individuals can be sorted and filtered by. */
export function measuresListedIn(world: World): Measure[] {
  return [
    ...outcomesOf(world),
    ...digestedMeasuresOf(world).filter(({ kind }) => kind === 'amount'),
  ];
}

interface TableProps {
  readonly run: RunListing;
  readonly world: World;
  readonly listing: Listing;
  readonly total: number;
  readonly slot: number | undefined;
}

export function Table({ run, world, listing, total, slot }: TableProps): ReactNode {
  const { generation, sort, descending } = listing;
  const measures = measuresListedIn(world);
  const measure = measures.find(({ key }) => key === sort) ?? measures[0];
  const selection = useSelection(listing, slot);
  const champion = useRun(run).data?.champion?.individual ?? undefined;
  const { data: stars } = useStars();

  const withRow = (index: number, use: (row: Row) => unknown): void =>
    attempt(async () => {
      const row = (await queries.query(pageHolding(listing, index))).rows[index % PAGE_SIZE];
      return row && use(row);
    });
  const select = (index: number): void =>
    withRow(index, (row) => {
      noteSelection(listing, row.slot, index);
      choose(run.id, { generation, slot: row.slot });
    });
  const open = (index: number): void =>
    withRow(index, async ({ id }) => {
      const [details, individual] = await Promise.all([
        service.runs.get({ id: run.id }),
        service.runs.individual({ id }),
      ]);
      await openArchivedTree(archivedTreeOf(details, individual.text, individual));
    });
  const heading = (key: string, label: string, startsDescending = false, hint = ''): ReactNode => (
    <Tip text={hint}>
      <button
        type="button"
        className="row sort right"
        aria-label={`Sort by ${label.toLowerCase()}`}
        aria-pressed={sort === key}
        onClick={() =>
          changeView(run.id, {
            sort: key,
            descending: sort === key ? !descending : startsDescending,
          })
        }
      >
        {sort === key && (descending ? <ArrowDown /> : <ArrowUp />)}
        <span className="ellipsis">{label}</span>
      </button>
    </Tip>
  );
  const measureSorts = measures.map(({ key, label }) => ({
    id: key,
    label,
    checked: () => sort === key,
    run: () => changeView(run.id, { sort: key, descending: true }),
  }));

  return (
    <>
      <div className="list-head individual-row">
        {heading('rank', 'Rank', false, RANK_HINT)}
        {heading('fitness', 'Fitness', run.better === 'higher')}
        <span>95%</span>
        {heading('episodes', 'Episodes', true)}
        {heading('nodes', 'Nodes')}
        <span className="row outcome-heading">
          {measure && heading(measure.key, measure.label, true)}
          {measures.length > 1 && (
            <Menu groups={[measureSorts]}>
              <button
                type="button"
                className="row sort"
                aria-label={`Sort by another ${world.version ? 'measure' : 'outcome'}`}
              >
                <ChevronDown />
              </button>
            </Menu>
          )}
        </span>
        <span>Made by</span>
        <span>Tree</span>
      </div>
      <VirtualList
        // Another order starts from its top, where another generation keeps its place.
        order={selection.order}
        label="Individuals"
        count={total}
        rowHeight={26}
        rowClass="individual-row"
        selected={selection.row}
        onSelect={select}
        onOpen={open}
        renderRow={(index) => (
          <Cells
            run={run}
            listing={listing}
            index={index}
            world={world}
            measure={measure}
            champion={champion}
            stars={stars}
          />
        )}
      />
    </>
  );
}

interface CellsProps {
  readonly run: RunListing;
  readonly listing: Listing;
  readonly index: number;
  readonly world: World;
  readonly measure: Measure | undefined;
  /** The champion's id, once the run has one. */
  readonly champion: number | undefined;
  readonly stars: readonly Starred[] | undefined;
}

const Cells = memo(function Cells(props: CellsProps): ReactNode {
  const { run, listing, index, world, measure, champion, stars } = props;
  const { data, error } = useQuery(pageHolding(listing, index));
  const row = data?.rows[index % PAGE_SIZE];
  const isStarred = stars?.some(({ individual }) => individual === row?.id);
  if (!row) return error && <span className="row-error danger ellipsis">{error.message}</span>;
  const { slot, rank, fitness, margin, episodes, nodes, measures, operator, copies, preview } = row;
  const doubt = episodes < FEW_EPISODES ? 'right doubtful' : 'right';
  return (
    <>
      <span className="right faint">{grouped(rank)}</span>
      <span className={doubt}>{fitnessText(fitness)}</span>
      <span className="faint">±{margin?.toFixed(margin < 10 ? 2 : 0) ?? '?'}</span>
      <span className={doubt}>{grouped(episodes)}</span>
      <span className="right">{grouped(nodes)}</span>
      <span className="outcome-cell">
        {measure?.kind === 'outcome' && <OutcomeBar world={world} measures={measures} />}
        <span className={doubt}>
          {measure &&
            (measure.kind === 'outcome' ? percentText : amountText)(measures[measure.key] ?? 0)}
        </span>
      </span>
      <span className="soft ellipsis">{operator}</span>
      <span className="row tree-cell">
        {row.id === champion && <Trophy className="soft" role="img" aria-label="Champion" />}
        {isStarred && <Star className="starred" role="img" aria-label="Starred" />}
        {copies > 1 && (
          <button
            type="button"
            className="badge good"
            aria-label={`List these ${counted(copies, 'equivalent')}`}
            title={`List these ${counted(copies, 'equivalent')}`}
            onClick={(event) => {
              event.stopPropagation();
              choose(run.id, { generation: listing.generation, slot });
              changeView(run.id, { grouped: false, equivalentTo: slot });
            }}
          >
            ×{grouped(copies)}
          </button>
        )}
        <span className="code faint ellipsis">{preview}</span>
      </span>
    </>
  );
});
