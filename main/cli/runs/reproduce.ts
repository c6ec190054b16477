import { episodeSeeds } from '#core/analysis/episodes';
import { compareScores, type Comparison, VERDICT_WORDS } from '#core/analysis/paired';
import { required } from '#core/errors';
import { reportSeed } from '#core/evolution/champion';
import { presetNamed, PRESETS } from '#core/evolution/problem';
import { type Experiment, EXPERIMENTS } from '#core/worlds/left4sim/experiments';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';

import type { RunRecord } from '../../archive/records';
import { problemOf, type RunRequest } from '../../service/runs/request';
import type { Service } from '../../service/service';
import type { HostFlags } from '../flags';
import { printLine } from '../io/output';
import { formatFitness, formatMeasure, formatTable, printJson } from '../io/report';
import { withService } from '../session';
import { type ClusterFlags, followRun, redisOf } from './follow';
import { runJson } from './report';

/** That of the thesis's shorter runs: 25 generations of 1024, at 25 episodes each. */
const USUAL_BUDGET = 640_000;

const SHOWN = LEFT4SIM.measures.filter(({ key }) => key === 'escaped' || key === 'survived');

export interface ReproduceFlags extends HostFlags, ClusterFlags {
  readonly preset?: readonly string[];
  readonly budget?: number;
  readonly population?: number;
  readonly generations?: number;
  readonly episodes: number;
  readonly seed: number;
  readonly json?: boolean;
}

interface Row {
  readonly experiment: Experiment;
  /** One for each preset. */
  readonly runs: readonly RunRecord[];
  /** Of the first preset's champion against the second's. */
  readonly comparison?: Comparison;
}

export async function reproduce(flags: ReproduceFlags): Promise<void> {
  const redis = redisOf(flags);
  const presets = [...new Set(flags.preset?.map(presetNamed) ?? [PRESETS[0]])].map(
    ({ name }) => name,
  );
  // The whole takes hours, so settings that any preset would refuse are refused now.
  for (const preset of presets) problemOf(requestFor(required(EXPERIMENTS[0]), preset, [], flags));

  await withService(flags, async (service) => {
    const rows: Row[] = [];
    for (const experiment of EXPERIMENTS) {
      const runs: RunRecord[] = [];
      for (const [place, preset] of presets.entries()) {
        const request = requestFor(experiment, preset, specialistsIn(rows, place), flags);
        const run = await followRun(service, required(service.runner.start(request, redis)[0]));
        if (!run) return;
        runs.push(run);
      }
      const comparison =
        runs.length > 1 ? await compare(service, experiment, runs, flags) : undefined;
      rows.push({ experiment, runs, comparison });
    }
    if (flags.json) printJson(rows.map(rowJson));
    else printLine(formatRows(rows, presets));
  });
}

function specialistsIn(rows: readonly Row[], preset: number): string[] {
  return rows.flatMap(({ experiment: { leaf }, runs }) =>
    leaf === undefined ? [] : `(define ${leaf} ${required(runs[preset]?.champion).text})`,
  );
}

function requestFor(
  { scenario: name, team }: Experiment,
  preset: string,
  specialists: readonly string[],
  {
    seed,
    population,
    generations,
    episodes,
    budget = generations === undefined ? USUAL_BUDGET : undefined,
  }: ReproduceFlags,
): RunRequest {
  const scenario = required(LEFT4SIM.scenario(name));
  return {
    name: `Reproduction: ${name}, team of ${team}, ${preset} search`,
    scenario,
    preset,
    team,
    functions: 'thesis',
    seed,
    population,
    generations,
    budget,
    championEpisodes: episodes,
    from:
      scenario.leaves.length > 0
        ? [{ name: 'the specialists', program: specialists.join('\n') }]
        : [],
  };
}

/** Pairs the very episodes that gave the champions their reported scores. */
async function compare(
  { pool }: Service,
  experiment: Experiment,
  runs: readonly RunRecord[],
  flags: ReproduceFlags,
): Promise<Comparison> {
  const scenario = required(LEFT4SIM.scenario(experiment.scenario));
  const seeds = episodeSeeds(reportSeed(flags.seed), flags.episodes);
  const trials = runs.map(({ champion }) => ({
    program: parseProgram(required(champion).text),
    seeds,
  }));
  const [first, second] = (await pool.play(scenario, trials)).map((table) =>
    scenario.fitness(table),
  );
  return compareScores(scenario, required(first), required(second));
}

function rowJson({ experiment: { scenario, team, published }, runs, comparison }: Row): object {
  const results = runs.map((run) => ({ preset: run.preset, ...runJson(run) }));
  return { scenario, team, published, runs: results, ...comparison };
}

function formatRows(rows: readonly Row[], presets: readonly string[]): string {
  const heading = [
    'Scenario',
    'Team',
    'Published',
    ...presets.flatMap((preset) => [
      `Fitness (${preset})`,
      ...SHOWN.map(({ label }) => label),
      'Nodes',
      'Run',
    ]),
    ...(presets.length > 1 ? [`${presets[0]} against ${presets[1]}`] : []),
  ];
  const cells = rows.map(({ experiment, runs, comparison }) => [
    experiment.scenario,
    String(experiment.team),
    formatFitness(experiment.published),
    ...runs.flatMap(({ id, champion }) => {
      const { nodes, summary } = required(champion);
      const rates = SHOWN.map((measure) => formatMeasure(measure, summary.measures));
      return [formatFitness(summary.fitness), ...rates, String(nodes), String(id)];
    }),
    ...(comparison ? [VERDICT_WORDS[comparison.verdict]] : []),
  ]);
  return formatTable([heading, ...cells]);
}
