import { type ReactNode, useMemo } from 'react';

import { required } from '#core/errors';
import { type GroupScore, type Results, scoredBy } from '#core/experiments/results';
import {
  designAdvice,
  scoreNotes,
  scoreTables,
  type Table,
  testNotes,
  testTables,
} from '#core/experiments/tables';
import { capitalised, grouped } from '#core/wording';
import type { ExperimentListing } from '#main/service/experiments/report';

import { LineChart } from '../../panes/charts/LineChart';
import { type Line, seriesColour } from '../../panes/charts/plot';
import { showRun } from '../../state/navigation';
import { isActive, type RunListing } from '../../state/runs';
import { fitnessText } from '../../ui/figures';
import { Warnings } from '../../ui/notices';

function GroupName({ place, name }: { readonly place: number; readonly name: string }): ReactNode {
  return (
    <>
      <span className="swatch" style={{ background: `var(--${seriesColour(place)})` }} />
      {name}
    </>
  );
}

/** How the groups did by one scoring: their champions, the tests between them, and their curves. */
export function ScoringView({
  results,
  scoring,
}: {
  results: Results;
  scoring: number;
}): ReactNode {
  const { kind, better } = required(results.scorings[scoring]);
  const scored = useMemo(() => scoredBy(results.groups, scoring), [results, scoring]);
  const lines = useMemo(
    () =>
      scored.map(({ place, group: { name, runs, curve } }): Line => ({
        label: name,
        colour: seriesColour(place),
        ...curve,
        band: runs.length > 1 ? curve : undefined,
      })),
    [scored],
  );
  const values = scored.flatMap(({ score }) => score.values);
  const range = [Math.min(...values), Math.max(...values)] as const;
  const tests = testTables(results).find((table) => table.scoring === scoring);
  return (
    <>
      {kind === 'training' && (
        <div className="experiment-chart column">
          <LineChart
            title="Best fitness by episodes used"
            caption={(at) =>
              `Best fitness in training, with quartiles, ${at === undefined ? 'at the end' : `after ${grouped(at)} episodes`}`
            }
            better={better}
            lines={lines}
            xLabel="Episodes used"
            xRange={[0, null]}
          />
        </div>
      )}
      <TableView
        caption={`Champions (${better} fitness is better)`}
        table={required(scoreTables(results)[scoring])}
        notes={scoreNotes(results)}
        strips={scored.map(({ place, score }) => (
          <Strip key={place} place={place} score={score} range={range} />
        ))}
      />
      {tests && <TableView caption="Tests" table={tests} notes={testNotes(results)} />}
      <Warnings warnings={designAdvice(results)} />
    </>
  );
}

interface TableViewProps {
  readonly caption: string;
  readonly table: Table;
  readonly notes: readonly string[];
  /** A plot for each row. */
  readonly strips?: readonly ReactNode[];
}

function TableView({ caption, table, notes, strips }: TableViewProps): ReactNode {
  const { heading, nameColumns, rows } = table;
  return (
    <div>
      <table className="plain-table experiment-table">
        <caption>{caption}</caption>
        <thead>
          <tr>
            {heading.map((label, column) => (
              <th key={label} scope="col" className={column < nameColumns ? 'words' : undefined}>
                {label}
              </th>
            ))}
            {strips && <th scope="col">Each run’s fitness</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ groups, cells, better }, row) => (
            <tr key={groups.join()}>
              {cells.map((cell, column) => {
                const place = groups[column];
                return place === undefined ? (
                  <td key={heading[column]}>{cell || '–'}</td>
                ) : (
                  <th
                    key={heading[column]}
                    scope="row"
                    className="words"
                    data-better={place === better}
                  >
                    <GroupName place={place} name={cell} />
                  </th>
                );
              })}
              {strips && <td className="strip-cell">{strips[row]}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="faint experiment-notes">{notes.join(' ')}</p>
    </div>
  );
}

interface StripProps {
  readonly place: number;
  readonly score: GroupScore;
  readonly range: readonly [number, number];
}

/** A dot for each champion and a stroke for their median, on a scale that the table's rows share. */
function Strip({
  place,
  score: { values, median },
  range: [least, greatest],
}: StripProps): ReactNode {
  const at = (value: number): string =>
    `${greatest > least ? (100 * (value - least)) / (greatest - least) : 50}%`;
  const label = values.map((value) => fitnessText(value)).join(', ');
  return (
    <svg className="strip" role="img" aria-label={label}>
      <title>{label}</title>
      <line className="strip-axis" x1="0" x2="100%" y1="50%" y2="50%" />
      {[...new Set(values)].map((value) => (
        <circle key={value} cx={at(value)} cy="50%" r={3} fill={`var(--${seriesColour(place)})`} />
      ))}
      <line className="strip-median" x1={at(median)} x2={at(median)} y1="10%" y2="90%" />
    </svg>
  );
}

interface RunGridProps {
  readonly experiment: ExperimentListing;
  readonly runs: readonly RunListing[];
}

/** Every run, by its group, as a button that shows it. */
export function RunGrid({ experiment: { groups }, runs }: RunGridProps): ReactNode {
  const byId = new Map(runs.map((run) => [run.id, run]));
  const stateOf = ({ status, progress, bestFitness }: RunListing): string => {
    if (status === 'finished') return fitnessText(bestFitness);
    return status === 'running' ? `${Math.floor(100 * progress)}%` : capitalised(status);
  };
  return (
    <table className="plain-table experiment-table run-grid">
      <caption>Each run, with its champion’s fitness</caption>
      <tbody>
        {groups.map(({ name, runs: ids }, place) => (
          <tr key={ids[0]}>
            <th scope="row">
              <GroupName place={place} name={name} />
            </th>
            <td>
              <div className="row">
                {ids
                  .flatMap((id) => byId.get(id) ?? [])
                  .map((run) => (
                    <button
                      key={run.id}
                      type="button"
                      className="button"
                      data-status={run.status}
                      title={run.name}
                      onClick={() => showRun(isActive(run) ? 'evolve' : 'archive', run.id)}
                    >
                      <span className="faint">#{run.id}</span> {stateOf(run)}
                    </button>
                  ))}
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
