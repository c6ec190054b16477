import { useQuery } from '@tanstack/react-query';
import { PencilRuler, X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';

import { marginOf } from '#core/analysis/interval';
import { recordOf, leaderText, type Ranking, rematchSeed, winOf } from '#core/analysis/round-robin';
import { required } from '#core/errors';
import type { Scenario } from '#core/worlds/world';

import { OutcomeBar } from '../../../panes/results/ScoreView';
import { playTest } from '../../../state/tests';
import { IconButton } from '../../../ui/Button';
import { amountText, fitnessText, percentText } from '../../../ui/figures';
import { ENTRANTS } from '../contenders';
import { IntervalPlot, spanOf } from '../IntervalPlot';
import type { Entrant, Match, Tournament } from './tournament';

interface StandingsProps {
  readonly scenario: Scenario;
  readonly entrants: readonly Entrant[];
  readonly order: readonly number[];
  /** In that order, once every pairing has been played. */
  readonly placings: readonly Ranking[] | undefined;
}

export function Standings({
  scenario: { world, better },
  entrants,
  order,
  placings,
}: StandingsProps): ReactNode {
  const amounts = world.measures.filter(({ kind, group }) => kind === 'amount' && !group);
  const span = spanOf(placings?.map(({ fitness }) => fitness) ?? []);
  const figures = ({ fitness, wins, measures }: Ranking): ReactNode => (
    <>
      <td>
        <output aria-label="Fitness">{fitnessText(fitness.mean)}</output>
        <small>
          {fitnessText(fitness.low, fitness.mean)} to {fitnessText(fitness.high, fitness.mean)}
        </small>
      </td>
      <td className="plot">
        <IntervalPlot interval={fitness} span={span} />
      </td>
      <td>
        {percentText(wins.mean)}
        <small>
          {Math.round(100 * wins.low)} to {Math.round(100 * wins.high)}%
        </small>
      </td>
      {amounts.map(({ key }) => (
        <td key={key}>{amountText(measures[key] ?? 0)}</td>
      ))}
    </>
  );
  return (
    <table className="standings" aria-label="Standings">
      <caption>
        <h2>Standings</h2> <span className="faint">means over all rivals, with 95% intervals</span>
      </caption>
      <thead>
        <tr>
          <th scope="col">Tree</th>
          <th scope="col" colSpan={2}>
            Fitness, {better} is better
          </th>
          {[winOf(world), ...amounts].map(({ key, label }) => (
            <th key={key} scope="col">
              {label}
            </th>
          ))}
          <th scope="col" aria-label="Actions" />
        </tr>
      </thead>
      <tbody>
        {order.map((place, row) => {
          const { contender, name } = required(entrants[place]);
          const placing = placings?.[row];
          return (
            <tr key={contender.id} aria-label={name}>
              <th scope="row" className="ellipsis" title={contender.file.path ?? contender.origin}>
                <span className="faint rank">{placing?.rank}</span>
                {name}
              </th>
              {placing ? (
                figures(placing)
              ) : (
                <td className="faint waiting" colSpan={3 + amounts.length}>
                  Ranked once every pairing is played
                </td>
              )}
              <td>
                <div className="toolbar">
                  <IconButton
                    icon={PencilRuler}
                    label="Open in Design"
                    onClick={() => ENTRANTS.openInDesign(contender)}
                  />
                  <IconButton
                    icon={X}
                    label="Remove"
                    onClick={() => ENTRANTS.remove(contender.id)}
                  />
                </div>
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

interface LeaderProps {
  readonly scenario: Scenario;
  readonly leader: Entrant;
  /** Its own, all played. */
  readonly matches: readonly Match[];
  readonly seed: number;
}

/** The first of the standings, scored again on episodes that had no part in putting it there. */
export function Leader({ scenario, leader, matches, seed }: LeaderProps): ReactNode {
  const tests = matches.map((match) => ({
    program: leader.text,
    scenario: match.scenario.json,
    episodes: match.result?.episodes.length ?? 0,
    seed: rematchSeed(seed),
  }));
  const { data: results, error } = useQuery({
    queryKey: ['rematch', tests],
    queryFn: ({ signal }) => Promise.all(tests.map((test) => playTest(test, signal))),
    staleTime: Infinity,
  });
  const waiting = error?.message ?? `Scoring ${leader.name} again on fresh episodes…`;
  return (
    <p className={error ? 'danger' : 'soft'}>
      {results ? leaderText(scenario, leader.name, recordOf(scenario, results)) : waiting}
    </p>
  );
}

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
                      <MatchScore match={match} />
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

function MatchScore({ match: { scenario, result } }: { readonly match: Match }): ReactNode {
  const form = useMemo(() => result && recordOf(scenario, [result]), [scenario, result]);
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
