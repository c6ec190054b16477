import { Fragment, type ReactNode } from 'react';

import type { World } from '#core/worlds/world';

import { useWatching, watch } from '../replay/store';
import { fitnessText } from '../ui/figures';
import { VirtualList } from '../ui/VirtualList';
import { outcomeStyle } from './ScoreView';
import type { Score } from './store';

interface EpisodeListProps {
  readonly documentId: string;
  readonly world: World;
  readonly score: Score;
}

/** Choosing an episode plays it. */
export function EpisodeList({
  documentId,
  world,
  score: { episodes },
}: EpisodeListProps): ReactNode {
  const watched = useWatching(documentId)?.episode;
  const labelOf = (key: string): string =>
    world.measures.find((measure) => measure.key === key)?.label ?? key;
  const row = (index: number): ReactNode => {
    const { outcomes = [], fitness, turns } = episodes[index] ?? {};
    const distinct = [...new Set(outcomes)];
    return (
      <>
        <span className="faint">{index + 1}</span>
        <span className="row outcomes" title={outcomes.map(labelOf).join(', ')}>
          {distinct.map((key) => (
            <Fragment key={key}>
              <span className="swatch" style={outcomeStyle(world, key)} />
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
        <span>#</span>
        <span className="ellipsis">Click to watch</span>
        <span className="right">Fitness</span>
        <span className="right">Turns</span>
      </div>
      <VirtualList
        label="Episodes"
        count={episodes.length}
        rowHeight={23}
        rowClass="episode-row"
        selected={watched}
        onSelect={(episode) => watch(documentId, { episode })}
        renderRow={row}
      />
    </div>
  );
}
