import { type ReactNode, useMemo } from 'react';

import type { Scenario, World } from '#core/worlds/world';

import { Histogram } from '../../panes/charts/Histogram';
import { groupsOf, OutcomeBar, OutcomeMark } from '../../panes/results/ScoreView';
import { amountText, percentText } from '../../ui/figures';
import { Split } from '../../ui/Split';
import { HeatMaps } from './HeatMaps';
import { Letter } from './Letter';
import type { Scored } from './scoring';

export interface ViewProps {
  /** At least one, and all on the same episodes of `scenario`. */
  readonly scored: readonly Scored[];
  readonly scenario: Scenario;
}

export function Results({ scored, scenario }: ViewProps): ReactNode {
  const samples = useMemo(
    () =>
      scored.map(({ contender, place, stale, result }) => ({
        name: contender.file.name,
        place,
        stale,
        scores: result.scores,
      })),
    [scored],
  );
  const figures = (
    <div className="pane">
      <div className="scroll measures">
        <MeasureTable scored={scored} world={scenario.world} />
        {groupsOf(scenario.world).map((group) => (
          <details key={group}>
            <summary className="soft">{group}</summary>
            <MeasureTable scored={scored} world={scenario.world} group={group} />
          </details>
        ))}
      </div>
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
  group,
}: {
  readonly scored: readonly Scored[];
  readonly world: World;
  /** With none, it shows the measures that are in no group. */
  readonly group?: string;
}): ReactNode {
  const measures = world.measures.filter((measure) => measure.group === group);
  return (
    <table className="measure-table figure" aria-label={group ?? 'Outcomes'}>
      <thead>
        <tr>
          <td colSpan={2} />
          {measures.map(({ key, label, kind }) => (
            <th key={key} scope="col">
              {kind === 'outcome' && <OutcomeMark world={world} outcome={key} />}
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
              {!group && <OutcomeBar world={world} measures={summary.measures} />}
            </td>
            {measures.map(({ key, kind }) => {
              const value = summary.measures[key] ?? 0;
              return (
                <td key={key}>{kind === 'outcome' ? percentText(value) : amountText(value)}</td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
