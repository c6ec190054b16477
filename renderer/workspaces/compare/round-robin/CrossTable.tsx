import { type ReactNode, useMemo } from 'react';

import { marginOf } from '#core/analysis/interval';
import { formOf, winOf } from '#core/analysis/round-robin';
import type { Scenario } from '#core/worlds/world';

import { OutcomeBar } from '../../../panes/results/ScoreView';
import { amountText, fitnessText, percentText } from '../../../ui/figures';
import type { Match, Tournament } from './tournament';

interface CrossTableProps {
  readonly scenario: Scenario;
  readonly tournament: Tournament;
  readonly order: readonly number[];
  readonly watched: Match | undefined;
  readonly onWatch: (match: Match) => void;
}

/** How each row's tree did against each column's. */
export function CrossTable({
  scenario,
  tournament: { entrants, matches },
  order,
  watched,
  onWatch,
}: CrossTableProps): ReactNode {
  const nameOf = (place: number): string => entrants[place]?.name ?? '';
  const heading = (place: number, scope: 'row' | 'col'): ReactNode => (
    <th key={place} scope={scope} className="ellipsis" title={nameOf(place)}>
      {nameOf(place)}
    </th>
  );
  return (
    <table
      className="cross-table"
      aria-label="Pairings"
      style={{ minWidth: 100 + 88 * order.length }}
    >
      <caption>
        <h2>Pairings</h2>{' '}
        <span className="faint">
          the share that each row {winOf(scenario.world).label.toLowerCase()} against each column,
          and its fitness
        </span>
      </caption>
      <thead>
        <tr>
          <td />
          {order.map((place) => heading(place, 'col'))}
        </tr>
      </thead>
      <tbody>
        {order.map((entrant) => (
          <tr key={entrant}>
            {heading(entrant, 'row')}
            {order.map((rival) => {
              const match = matches.find(
                (each) => each.entrant === entrant && each.rival === rival,
              );
              return (
                <td key={rival}>
                  {match && (
                    <button
                      type="button"
                      aria-label={`${nameOf(entrant)} against ${nameOf(rival)}`}
                      aria-pressed={match === watched}
                      onClick={() => onWatch(match)}
                    >
                      <Score match={match} />
                    </button>
                  )}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Score({ match: { scenario, result } }: { readonly match: Match }): ReactNode {
  const form = useMemo(() => result && formOf(scenario, [result]), [scenario, result]);
  if (!form) return <span className="faint">…</span>;
  const { fitness, wins, measures } = form;
  const details = scenario.world.measures
    .filter(({ group }) => !group)
    .map(
      ({ key, label, kind }) =>
        `${label} ${(kind === 'outcome' ? percentText : amountText)(measures[key] ?? 0)}`,
    );
  return (
    <span title={details.join('\n')}>
      <strong>{Math.round(100 * wins.mean)}%</strong>
      <small>
        {fitnessText(fitness.mean)} ± {fitnessText(marginOf(fitness), fitness.mean)}
      </small>
      <OutcomeBar world={scenario.world} measures={measures} />
    </span>
  );
}
