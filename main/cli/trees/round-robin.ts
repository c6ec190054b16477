import { marginOf } from '#core/analysis/interval';
import {
  assertEntrantCount,
  entrantNames,
  type MatchRecord,
  recordOf,
  leaderText,
  winOf,
} from '#core/analysis/round-robin';
import { required } from '#core/errors';
import { counted } from '#core/wording';
import { type Scenario, usualEpisodesOf } from '#core/worlds/world';

import { Pool } from '../../evaluation/pool';
import { playRoundRobin, type RoundRobin } from '../../evaluation/round-robin';
import type { PlayFlags } from '../flags';
import { readEntrants } from '../io/inputs';
import { usingUntilInterrupted } from '../io/interrupt';
import { printLine } from '../io/output';
import { withProgress } from '../io/progress';
import { alignedRight, formatFitnesses, formatMeasure, formatTable, printJson } from '../io/report';

interface Outcome extends RoundRobin {
  readonly scenario: Scenario;
  readonly episodes: number;
  readonly seed: number;
  readonly files: readonly string[];
  readonly names: readonly string[];
}

export async function roundRobin(files: readonly string[], flags: PlayFlags): Promise<void> {
  assertEntrantCount(files.length);
  const { programs, scenario } = await readEntrants(files, flags);
  const { episodes = usualEpisodesOf(scenario.world), seed } = flags;
  const names = entrantNames(files);
  const entrants = programs.map((program, place) => ({ name: required(names[place]), program }));

  const pool = new Pool(flags.workers);
  await usingUntilInterrupted(pool, async () => {
    const played = await withProgress((onProgress) =>
      playRoundRobin(pool, entrants, { scenario, episodes, seed }, onProgress),
    );
    const outcome = { ...played, scenario, episodes, seed, files, names };
    if (flags.json) printJson(outcomeJson(outcome));
    else printLine(formatOutcome(outcome));
  });
}

function formJson({ fitness, wins, measures }: MatchRecord): object {
  return {
    fitness: fitness.mean,
    fitnessLow: fitness.low,
    fitnessHigh: fitness.high,
    wins: wins.mean,
    winsLow: wins.low,
    winsHigh: wins.high,
    ...measures,
  };
}

function outcomeJson(outcome: Outcome): object {
  const { scenario, episodes, seed, files, names, results } = outcome;
  const standings = outcome.rankings.map(({ entrant, rank, ...form }) => ({
    rank,
    name: names[entrant],
    file: files[entrant],
    ...formJson(form),
    against: results
      .filter((result) => result.entrant === entrant)
      .map((result) => ({ name: names[result.rival], ...formJson(recordOf(scenario, [result])) })),
  }));
  const leader = { name: outcome.leader.name, ...formJson(outcome.leader.form) };
  return { scenario: scenario.name, better: scenario.better, episodes, seed, standings, leader };
}

const percent = (rate: number): string => `${Math.round(rate * 100)}%`;

function formatOutcome(outcome: Outcome): string {
  const { scenario, episodes, seed, names, results, rankings: placings } = outcome;
  const win = winOf(scenario.world).label;
  const amounts = scenario.world.measures.filter(({ kind, group }) => kind === 'amount' && !group);
  const standings = placings.map(({ rank, entrant, fitness, wins, measures }) => {
    const [mean = '', low, high] = formatFitnesses(fitness.mean, fitness.low, fitness.high);
    return [
      `${rank}. ${names[entrant]}`,
      mean,
      `${low} to ${high}`,
      percent(wins.mean),
      `${percent(wins.low)} to ${percent(wins.high)}`,
      ...amounts.map((measure) => formatMeasure(measure, measures)),
    ];
  });
  const grid = (title: string, cell: (form: MatchRecord) => string): string[][] => [
    [title, ...placings.map(({ entrant }) => required(names[entrant]))],
    ...placings.map(({ entrant }) => [
      required(names[entrant]),
      ...placings.map(({ entrant: rival }) => {
        const result = results.find((each) => each.entrant === entrant && each.rival === rival);
        return result ? cell(recordOf(scenario, [result])) : '-';
      }),
    ]),
  ];
  const tables = [
    [
      ['', 'Fitness', '95% interval', win, '95% interval', ...amounts.map(({ label }) => label)],
      ...standings,
    ],
    grid(`${win} against`, ({ wins }) => percent(wins.mean)),
    grid('Fitness against', ({ fitness }) =>
      formatFitnesses(fitness.mean, marginOf(fitness)).join(' ± '),
    ),
  ];
  return [
    `Round robin on ${scenario.name}: each plays ${counted(episodes, 'episode')} against each other, ` +
      `seed ${seed}; ${scenario.better} is better`,
    ...tables.map((rows) => formatTable(alignedRight(rows))),
    leaderText(scenario, outcome.leader.name, outcome.leader.form),
  ].join('\n\n');
}
