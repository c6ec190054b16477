import { intervalText } from '#core/analysis/interval';
import {
  assertContenderCount,
  compareScores,
  type Comparison,
  contenderLetter,
  episodesByGap,
  VERDICT_WORDS,
} from '#core/analysis/paired';
import { summarise, type Summary } from '#core/analysis/summary';
import { required } from '#core/errors';
import type { Program } from '#core/language/program/program';
import { counted, grouped } from '#core/wording';
import { type EpisodeTable, type Scenario, usualEpisodesOf } from '#core/worlds/world';

import { Pool } from '../../evaluation/pool';
import { playTest } from '../../evaluation/test';
import type { PlayFlags } from '../flags';
import { readEntrants } from '../io/inputs';
import { usingUntilInterrupted } from '../io/interrupt';
import { assertSavable, printLine } from '../io/output';
import { withEpisodeProgress } from '../io/progress';
import {
  formatFitness,
  formatTable,
  measureRows,
  printJson,
  scenarioJson,
  summaryJson,
} from '../io/report';
import { saveResults } from '../io/results';
import { formatLosses, lossesOf } from './losses';

const EPISODES_LISTED = 5;

interface Contender {
  readonly file: string;
  readonly letter: string;
  readonly summary: Summary;
  readonly program: Program;
  readonly table: EpisodeTable;
  readonly scores: Float64Array;
  readonly turnsPerSecond: number;
}

export interface CompareFlags extends PlayFlags {
  readonly lost?: boolean;
  readonly results?: string;
}

export async function compare(paths: readonly string[], flags: CompareFlags): Promise<void> {
  assertContenderCount(paths.length);
  const { programs, scenario } = await readEntrants(paths, flags);
  const { episodes = usualEpisodesOf(scenario.world), seed, results, archive } = flags;
  if (results !== undefined) assertSavable(results, { archive });

  const pool = new Pool(flags.workers);
  await usingUntilInterrupted(pool, async () => {
    const contenders: Contender[] = [];
    await withEpisodeProgress(episodes * programs.length, async (onPlayed) => {
      for (const [place, program] of programs.entries()) {
        const started = performance.now();
        const { table } = await playTest(pool, { program, scenario, episodes, seed }, { onPlayed });
        const seconds = (performance.now() - started) / 1000;
        const summary = summarise(scenario, table);
        contenders.push({
          file: required(paths[place]),
          letter: contenderLetter(place),
          summary,
          program,
          table,
          scores: scenario.fitness(table),
          turnsPerSecond: Math.round(summary.turns / seconds),
        });
      }
    });
    const test = { scenario, episodes, seed };
    if (results !== undefined)
      await saveResults(
        results,
        test,
        contenders.map(({ file, table }) => ({ tree: file, table })),
      );
    const lost = flags.lost ? await lossesOf(pool, test, contenders) : undefined;
    if (flags.json) printJson({ ...comparisonJson(scenario, contenders), lost });
    else
      printLine(
        [
          formatComparison(scenario, contenders, test),
          ...(lost ?? []).map((each) => formatLosses(scenario, each)),
        ].join('\n\n'),
      );
  });
}

/** The first contender against each of the others. */
function duels(
  scenario: Scenario,
  [first, ...rivals]: readonly Contender[],
): (Comparison & { readonly rival: string })[] {
  return rivals.map(({ letter, scores }) => ({
    rival: letter,
    ...compareScores(scenario, required(first).scores, scores),
  }));
}

function comparisonJson(scenario: Scenario, contenders: readonly Contender[]): object {
  const scored = contenders.map(({ letter, file, summary, turnsPerSecond }): [string, object] => [
    letter.toLowerCase(),
    { file, ...summaryJson(summary), ...scenarioJson(scenario), turnsPerSecond },
  ]);
  const against = duels(scenario, contenders).map(({ rival, ...rest }): [string, Comparison] => [
    rival.toLowerCase(),
    rest,
  ]);
  return {
    ...Object.fromEntries(scored),
    ...against[0]?.[1],
    ...scenarioJson(scenario),
    against: Object.fromEntries(against),
  };
}

function formatComparison(
  scenario: Scenario,
  contenders: readonly Contender[],
  { episodes, seed }: { readonly episodes: number; readonly seed: number },
): string {
  const row = (label: string, cell: (contender: Contender) => string): string[] => [
    label,
    ...contenders.map((contender) => cell(contender).padStart(6)),
  ];
  const scores = [
    row('', ({ letter }) => letter),
    row('Fitness', ({ summary }) => formatFitness(summary.fitness)),
    row('  95% from', ({ summary }) => formatFitness(summary.fitnessLow)),
    row('  to', ({ summary }) => formatFitness(summary.fitnessHigh)),
    ...measureRows(
      scenario.world,
      contenders.map(({ summary }) => summary.measures),
    ),
  ];
  const gaps = episodesByGap(contenders.map((contender) => contender.scores))
    .slice(0, EPISODES_LISTED)
    .filter(({ gap }) => gap > 0)
    .map(({ episode }) =>
      row(`Episode ${episode + 1}`, (each) => formatFitness(required(each.scores[episode]))),
    );
  const files = contenders.map(({ letter, file, summary: { agents } }) => [
    letter,
    agents.length > 1 ? `${file} (team of ${agents.length})` : file,
  ]);
  return [
    `${counted(episodes, 'episode')} of ${scenario.name}, seed ${seed}; ${scenario.better} is better`,
    formatTable(files),
    formatTable(scores),
    ...(gaps.length > 0
      ? [formatTable([row('Widest gaps', ({ letter }) => letter), ...gaps])]
      : []),
    ...duels(scenario, contenders).map((duel) => formatDuel(duel.rival, duel)),
  ].join('\n\n');
}

function formatDuel(
  rival: string,
  { difference, verdict, wins, losses, ties }: Comparison,
): string {
  const headline = `A against ${rival}: ${VERDICT_WORDS[verdict]}.`;
  if (verdict === 'identical') return headline;
  return (
    `${headline}\n  A - ${rival} is ${intervalText(difference)}.\n` +
    `  A wins ${counted(wins, 'episode')}, loses ${grouped(losses)} and ties ${grouped(ties)}.`
  );
}
