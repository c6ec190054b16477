import { type ReactNode, useMemo } from 'react';

import { episodesByGap, type Gap } from '#core/analysis/paired';
import { required } from '#core/errors';
import { measureLabel } from '#core/worlds/world';

import { outcomeStyle } from '../testing/ScoreView';
import { fitnessText } from '../ui/figures';
import { Split } from '../ui/Split';
import { VirtualList } from '../ui/VirtualList';
import { Letter } from './Letter';
import type { ViewProps } from './Results';
import { SideBySide } from './SideBySide';
import { replayEpisode, useView } from './view';

export function Replays({ scored, scenario }: ViewProps): ReactNode {
  const gaps = useMemo(() => episodesByGap(scored.map(({ result }) => result.scores)), [scored]);
  const chosen = useView((view) => view.episode);
  const episode = chosen !== undefined && chosen < gaps.length ? chosen : required(gaps[0]).episode;
  return (
    <Split
      id={`compare-replays-${scored.length}`}
      direction="horizontal"
      panes={[
        {
          id: 'gaps',
          size: 112 + 66 * scored.length,
          least: 100 + 58 * scored.length,
          content: <Gaps scored={scored} scenario={scenario} gaps={gaps} watched={episode} />,
        },
        { id: 'screens', least: 560, content: <SideBySide scored={scored} episode={episode} /> },
      ]}
    />
  );
}

interface GapsProps extends ViewProps {
  readonly gaps: readonly Gap[];
  readonly watched: number;
}

function Gaps({ scored, scenario: { world }, gaps, watched }: GapsProps): ReactNode {
  const labelOf = (key: string): string => measureLabel(world, key);
  const row = (place: number): ReactNode => {
    const { episode, gap } = required(gaps[place]);
    return (
      <>
        <span className="faint">{episode + 1}</span>
        {scored.map(({ contender, result, stale }) => {
          const { fitness, outcomes } = required(result.episodes[episode]);
          return (
            <span
              key={contender.id}
              className="row gap-score"
              data-stale={stale}
              title={outcomes.map(labelOf).join(', ')}
            >
              <span className="outcome-bar">
                {outcomes.map((key, agent) => (
                  // oxlint-disable-next-line react/no-array-index-key -- a member is known by its place
                  <span key={agent} style={outcomeStyle(world, key)} />
                ))}
              </span>
              {fitnessText(fitness)}
            </span>
          );
        })}
        <span className="right soft">{fitnessText(gap, gaps[0]?.gap)}</span>
      </>
    );
  };
  return (
    <section className="pane gaps figure">
      <header className="pane-header">
        <h2>Where they differ most</h2>
      </header>
      <div className="list-head gap-row">
        <span>#</span>
        {scored.map(({ contender, place }) => (
          <span key={contender.id} className="right">
            <Letter place={place} />
          </span>
        ))}
        <span className="right">Gap</span>
      </div>
      <VirtualList
        label="Episodes, the widest gap first"
        count={gaps.length}
        rowHeight={23}
        rowClass="gap-row"
        selected={gaps.findIndex(({ episode }) => episode === watched)}
        onSelect={(place) => replayEpisode(required(gaps[place]).episode)}
        renderRow={row}
      />
    </section>
  );
}
