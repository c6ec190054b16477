import type { Measures } from '#core/analysis/summary';
import { capitalised } from '#core/wording';
import type { Measure, World } from '#core/worlds/world';

import { outcomeInk } from '../../testing/OutcomeMark';
import { percentText } from '../../ui/figures';
import type { Line } from '../../ui/LineChart';
import type { Framing } from '../../ui/plot';
import type { Generation } from '../queries';

/** A chart of something by generation. */
export interface Trend extends Pick<Framing, 'yRange' | 'tick'> {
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

export function lineOver(
  generations: readonly Generation[],
  label: string,
  valueOf: (generation: Generation) => number | undefined,
): Line {
  const x = generations.map(({ generation }) => generation);
  return { label, x, y: generations.map((each) => valueOf(each) ?? 0) };
}

/** The world's measures: of the best individual, and of each member as a mean over the population. */
export function behaviourTrends(
  generations: readonly Generation[],
  world: World,
  team: number,
): Trend[] {
  const ofKind = (wanted: Measure['kind']): Measure[] =>
    world.measures.filter(({ kind }) => kind === wanted);
  const members = Array.from({ length: team }, (_, member) => `${world.agentNoun} ${member + 1}`);
  const outcomes = (title: string, of: (each: Generation) => Measures | undefined): Trend => ({
    ...RATE,
    title,
    lines: ofKind('outcome').map(({ key, label }) => ({
      ...lineOver(generations, label, (each) => of(each)?.[key]),
      ink: outcomeInk(world, key),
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
  return [
    outcomes('Outcomes of the best', ({ bestMeasures }) => bestMeasures),
    ...members.map((name, member) =>
      outcomes(
        team > 1 ? `Mean outcomes of ${name}` : 'Mean outcomes',
        ({ agents }) => agents[member],
      ),
    ),
    ...ofKind('amount').map(amount),
  ];
}

/** What the population is made of. `seeds` are the names of the run's seeds, in order. */
export function populationTrends(
  generations: readonly Generation[],
  seeds: readonly string[],
): Trend[] {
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
