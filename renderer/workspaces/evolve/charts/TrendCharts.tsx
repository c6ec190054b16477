import { type ReactNode, useMemo, useState } from 'react';

import type { Measures } from '#core/analysis/summary';
import { required } from '#core/errors';
import { capitalised, grouped } from '#core/wording';
import { type Measure, outcomesOf, type World } from '#core/worlds/world';

import { LineChart } from '../../../panes/charts/LineChart';
import type { Framing, Line } from '../../../panes/charts/plot';
import { outcomeColour } from '../../../panes/results/ScoreView';
import { lineOver } from '../../../panes/runs/FitnessChart';
import { type Generation, type RunListing, useRun } from '../../../state/runs';
import { percentText } from '../../../ui/figures';
import { Empty } from '../../../ui/notices';
import './charts.css';

/** A chart of something by generation. */
interface Trend extends Pick<Framing, 'yRange' | 'tick'> {
  readonly title: string;
  readonly lines: readonly Line[];
  readonly format: (y: number) => string;
}

const RATE = {
  yRange: [0, 1],
  format: percentText,
  tick: (rate: number) => `${Math.round(100 * rate)}%`,
} as const;
const AMOUNT = { yRange: [0, null], format: (y: number) => y.toFixed(2) } as const;

/** A user's measure may be negative. */
function withRoomBelow(trend: Trend): Trend {
  const isNegative = trend.lines.some(({ y }) => y.some((value) => value !== null && value < 0));
  return isNegative ? { ...trend, yRange: undefined } : trend;
}

/** The world's measures: of the best individual, and of each member as a mean over the population. */
function behaviourTrends(generations: readonly Generation[], world: World, team: number): Trend[] {
  const members = Array.from({ length: team }, (_, member) => `${world.agentNoun} ${member + 1}`);
  const outcomes = (title: string, of: (each: Generation) => Measures | undefined): Trend => ({
    ...RATE,
    title,
    lines: outcomesOf(world).map(({ key, label }) => ({
      ...lineOver(generations, label, (each) => of(each)?.[key]),
      colour: outcomeColour(world, key),
    })),
  });
  const amount = ({ key, label }: Measure): Trend => ({
    ...AMOUNT,
    title: label,
    lines: [
      lineOver(generations, 'Best', ({ bestMeasures }) => bestMeasures[key]),
      ...members.map((name, member) => ({
        ...lineOver(
          generations,
          team > 1 ? capitalised(name) : 'Mean',
          (each) => each.agents[member]?.[key],
        ),
        dashed: true,
      })),
    ],
  });
  const amounts = world.measures
    .filter(({ kind }) => kind === 'amount')
    .map(amount)
    .map(withRoomBelow);
  if (outcomesOf(world).length === 0) return amounts;
  return [
    outcomes('Outcomes of the best', ({ bestMeasures }) => bestMeasures),
    ...members.map((name, member) =>
      outcomes(
        team > 1 ? `Mean outcomes of ${name}` : 'Mean outcomes',
        ({ agents }) => agents[member],
      ),
    ),
    ...amounts,
  ];
}

/** What the population is made of. `seeds` are the names of the run's seeds, in order. */
function populationTrends(generations: readonly Generation[], seeds: readonly string[]): Trend[] {
  const descent: Trend = {
    ...RATE,
    title: 'Descent from each seed',
    lines: seeds.map((name, file) => lineOver(generations, name, (each) => each.descent[file])),
  };
  return [
    {
      ...AMOUNT,
      title: 'Tree size, in nodes',
      format: (nodes) => String(Number(nodes.toFixed(1))),
      lines: [
        lineOver(generations, 'Best', ({ bestNodes }) => bestNodes),
        { ...lineOver(generations, 'Mean', ({ meanNodes }) => meanNodes), dashed: true },
        lineOver(generations, 'Largest', ({ mostNodes }) => mostNodes),
      ],
    },
    {
      ...RATE,
      title: 'Diversity',
      lines: [lineOver(generations, 'Functions not shared', ({ diversity }) => diversity)],
    },
    ...(seeds.length > 0 ? [descent] : []),
  ];
}

export interface ChartProps {
  readonly run: RunListing;
  readonly world: World;
  /** At least one. */
  readonly generations: readonly Generation[];
  /** The generation that was clicked. Without one, the charts follow the latest. */
  readonly marked: number | undefined;
  readonly onPick: (generation: number) => void;
}

export function BehaviourCharts(props: ChartProps): ReactNode {
  const { generations, world, run } = props;
  const trends = useMemo(
    () => behaviourTrends(generations, world, run.team),
    [generations, world, run.team],
  );
  if (trends.length === 0) {
    const advice =
      'Each number that the simulator’s result gives besides its fitness is charted here.';
    return <Empty title="This world has no measures" advice={advice} />;
  }
  return <TrendGrid {...props} trends={trends} />;
}

export function PopulationCharts(props: ChartProps): ReactNode {
  const { generations, run } = props;
  const seeds = useRun(run).data?.seeds;
  const trends = useMemo(
    () => populationTrends(generations, seeds?.map(({ name }) => name) ?? []),
    [generations, seeds],
  );
  return <TrendGrid {...props} trends={trends} />;
}

function TrendGrid(props: ChartProps & { readonly trends: readonly Trend[] }): ReactNode {
  const { trends, run, marked, onPick } = props;
  return (
    <div className="trend-grid grow scroll">
      {trends.map((trend) => (
        <LineChart
          key={trend.title}
          {...trend}
          xRange={[0, run.plannedGenerations - 1]}
          marked={marked}
          onPick={onPick}
        />
      ))}
    </div>
  );
}

/** How often each function occurs in one generation, and how that of one has changed. */
export function FunctionCensus(props: ChartProps): ReactNode {
  const { world, generations, marked } = props;
  const { vocabulary } = world;
  const { functions, generation } = required(generations[marked ?? -1] ?? generations.at(-1));
  const counts = Object.entries(functions).toSorted(
    ([nameA, a], [nameB, b]) => b - a || nameA.localeCompare(nameB),
  );
  const [commonest, most] = required(counts[0]);
  const [clicked, setClicked] = useState<string>();
  const chosen = clicked ?? commonest;
  return (
    <div className="census grow">
      <ul className="scroll" aria-label={`Functions in generation ${generation}`}>
        {counts.map(([name, count]) => {
          const isLiteral = vocabulary.types.includes(name);
          const fn = isLiteral ? undefined : vocabulary.find(name);
          return (
            <li key={name}>
              <button
                type="button"
                className="census-row figure"
                data-type={isLiteral ? name : fn?.type}
                title={fn?.help}
                aria-pressed={name === chosen}
                onClick={() => setClicked(name)}
              >
                <span className="ellipsis">{isLiteral ? `A written ${name}` : name}</span>
                <span className="census-bar" style={{ width: `${(100 * count) / most}%` }} />
                <span className="faint right">{grouped(count)}</span>
              </button>
            </li>
          );
        })}
      </ul>
      <Occurrences {...props} name={chosen} />
    </div>
  );
}

function Occurrences(props: ChartProps & { readonly name: string }): ReactNode {
  const { run, generations, marked, onPick, name } = props;
  const lines = useMemo(
    () => [lineOver(generations, name, (each) => each.functions[name])],
    [generations, name],
  );
  return (
    <LineChart
      title="Occurrences"
      lines={lines}
      format={grouped}
      xRange={[0, run.plannedGenerations - 1]}
      yRange={[0, null]}
      marked={marked}
      onPick={onPick}
    />
  );
}
