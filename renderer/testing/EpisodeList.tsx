import { ArrowDown, ArrowUp } from 'lucide-react';
import { Fragment, type ReactNode, useMemo, useState } from 'react';

import { sum } from '#core/analysis/moments';
import { costSign, measureLabel, type World } from '#core/worlds/world';

import { useWatching, watch } from '../replay/store';
import { fitnessText } from '../ui/figures';
import { VirtualList } from '../ui/VirtualList';
import { OutcomeMark } from './OutcomeMark';
import type { Score } from './store';

interface Order {
  readonly by: 'number' | 'outcome' | 'fitness';
  readonly reversed: boolean;
}

/** The episodes' indexes, the worst first unless reversed. A world lists its outcomes from the best. */
function sortedEpisodes(
  episodes: Score['episodes'],
  { by, reversed }: Order,
  world: World,
  better: 'lower' | 'higher',
): number[] {
  const rankOf = (key: string): number =>
    world.measures.findIndex((measure) => measure.key === key);
  const sorted = episodes
    .map(({ fitness, outcomes }, index) => ({
      index,
      outcome: by === 'outcome' ? sum(outcomes.map(rankOf)) : 0,
      badness: by === 'number' ? 0 : costSign(better) * fitness,
    }))
    .toSorted((a, b) => b.outcome - a.outcome || b.badness - a.badness)
    .map(({ index }) => index);
  return reversed ? sorted.toReversed() : sorted;
}

interface EpisodeListProps {
  readonly documentId: string;
  readonly score: Score;
}

/** Choosing an episode plays it. */
export function EpisodeList({ documentId, score }: EpisodeListProps): ReactNode {
  const { episodes } = score;
  const { world, better } = score.scenario;
  const watched = useWatching(documentId)?.episode;
  const [order, setOrder] = useState<Order>({ by: 'number', reversed: false });
  const sorted = useMemo(
    () => sortedEpisodes(episodes, order, world, better),
    [episodes, order, world, better],
  );
  const heading = (by: Order['by'], label: string, align = ''): ReactNode => (
    <button
      type="button"
      className={`row sort ${align}`}
      aria-label={`Sort by ${by}`}
      title={by === 'number' ? undefined : 'Sort, the worst first'}
      onClick={() => setOrder({ by, reversed: order.by === by && !order.reversed })}
    >
      {label}
      {order.by === by && by !== 'number' && (order.reversed ? <ArrowUp /> : <ArrowDown />)}
    </button>
  );
  const labelOf = (key: string): string => measureLabel(world, key);
  const row = (place: number): ReactNode => {
    const index = sorted[place] ?? 0;
    const { outcomes = [], fitness, turns } = episodes[index] ?? {};
    const distinct = [...new Set(outcomes)];
    return (
      <>
        <span className="faint">{index + 1}</span>
        <span className="row outcomes" title={outcomes.map(labelOf).join(', ')}>
          {distinct.map((key) => (
            <Fragment key={key}>
              <OutcomeMark world={world} outcome={key} />
              {distinct.length === 1 ? (
                <span className="ellipsis">{labelOf(key)}</span>
              ) : (
                outcomes.filter((other) => other === key).length
              )}
            </Fragment>
          ))}
        </span>
        <span className="right">{fitnessText(fitness)}</span>
        <span className="right soft">{turns}</span>
      </>
    );
  };
  return (
    <div className="episodes column">
      <div className="list-head episode-row">
        {heading('number', '#')}
        {heading('outcome', 'Outcome')}
        {heading('fitness', 'Fitness', 'right')}
        <span className="right">Turns</span>
      </div>
      <VirtualList
        label="Episodes"
        count={episodes.length}
        rowHeight={23}
        rowClass="episode-row"
        key={`${order.by} ${order.reversed}`}
        selected={watched === undefined ? undefined : sorted.indexOf(watched)}
        onSelect={(place) => watch(documentId, { episode: sorted[place] ?? 0 })}
        renderRow={row}
      />
    </div>
  );
}
