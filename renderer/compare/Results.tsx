import { type ReactNode, useMemo } from 'react';

import type { Scenario, World } from '#core/worlds/world';

import { OutcomeBar, outcomeStyle } from '../testing/ScoreView';
import { percentText } from '../ui/figures';
import { Split } from '../ui/Split';
import { HeatMaps } from './HeatMaps';
import { Histogram } from './Histogram';
import { Letter } from './Letter';
import type { Scored } from './standings';

export interface ViewProps {
  /** At least one, and all on the same episodes of `scenario`. */
  readonly scored: readonly Scored[];
  readonly scenario: Scenario;
}

export function Results({ scored, scenario }: ViewProps): ReactNode {
  const samples = useMemo(
    () =>
      scored.map(({ contender, place, stale, result }) => ({
        name: contender.draft.name,
        place,
        stale,
        scores: result.scores,
      })),
    [scored],
  );
  const figures = (
    <div className="pane">
      <MeasureTable scored={scored} world={scenario.world} />
      <Histogram samples={samples} better={scenario.better} />
    </div>
  );
  return (
    <Split
      id="compare-results"
      direction="horizontal"
      panes={[
        { id: 'figures', least: 560, content: figures },
        { id: 'maps', size: '50%', least: 360, content: <HeatMaps scored={scored} /> },
      ]}
    />
  );
}

function MeasureTable({
  scored,
  world,
}: {
  readonly scored: readonly Scored[];
  readonly world: World;
}): ReactNode {
  return (
    <table className="measure-table figure" aria-label="Outcomes">
      <thead>
        <tr>
          <td colSpan={2} />
          {world.measures.map(({ key, label, kind }) => (
            <th key={key} scope="col">
              {kind === 'outcome' && <span className="swatch" style={outcomeStyle(world, key)} />}
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {scored.map(({ contender, place, stale, result: { summary } }) => (
          <tr key={contender.id} data-stale={stale}>
            <th scope="row">
              <Letter place={place} />
            </th>
            <td className="shares">
              <OutcomeBar world={world} measures={summary.measures} />
            </td>
            {world.measures.map(({ key, kind }) => {
              const value = summary.measures[key] ?? 0;
              return (
                <td key={key}>{kind === 'outcome' ? percentText(value) : value.toFixed(2)}</td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
