import { join } from 'node:path';

import { episodeSeeds } from '#core/analysis/episodes';
import { compareScores, type Comparison } from '#core/analysis/paired';
import { required } from '#core/errors';
import { reportSeed } from '#core/evolution/champion';
import { presetNamed, PRESETS } from '#core/evolution/problem';
import { atOnce } from '#core/steps';
import { parseProgram } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

import type { RunRecord } from '../../archive/records';
import type { RedisAddress } from '../../evaluation/cluster/address';
import { EXAMPLES } from '../files/examples';
import type { Sources } from '../runs/reader';
import type { StartedRun } from '../runs/runner';
import type { Service } from '../service';
import { pose } from './enrolment';
import { type Overrides, type Plan, readPlan } from './plan';
import { gather } from './report';

interface Published {
  /** In `examples/experiments/thesis/`. */
  readonly file: string;
  /** The fitness that the thesis gives for its champion, by its own simulator and kill target. */
  readonly published: number;
  /** The leaf that its champion becomes, for the experiments that take leaves. */
  readonly leaf?: string;
}

/** In an order that runs the three specialists before `combined`. */
const EXPERIMENTS: readonly Published[] = [
  { file: 'basic-1', published: 1.761 },
  { file: 'escape-1', published: 1.092, leaf: 'Escape' },
  { file: 'kill-1', published: 1.697, leaf: 'Kill' },
  { file: 'survive-1', published: 2.728, leaf: 'Survive' },
  { file: 'combined-1', published: 1.78 },
  { file: 'basic-2', published: 2.585 },
  { file: 'escape-2', published: 1.408 },
  { file: 'kill-2', published: 2.763 },
  { file: 'survive-2', published: 2.639 },
  { file: 'combined-2', published: 1.713 },
  { file: 'basic-4', published: 2.346 },
];

export interface Reproduction extends Published {
  readonly experiment: number;
  readonly scenario: string;
  readonly team: number;
  /** One for each preset. */
  readonly runs: readonly RunRecord[];
  /** Of the first preset's champion against the second's. */
  readonly comparison?: Comparison;
}

export interface ReproduceChoices extends Omit<Overrides, 'repeats'> {
  readonly presets?: readonly string[];
  readonly again?: boolean;
  readonly redis?: RedisAddress;
  /** Waits for an experiment's runs, and gives false if they were stopped. */
  readonly follow: (started: readonly StartedRun[]) => Promise<boolean>;
}

/** Runs the thesis's experiment files one after another. Gives nothing if they were stopped. */
export async function reproduceThesis(
  service: Service,
  sources: Sources,
  choices: ReproduceChoices,
): Promise<Reproduction[] | undefined> {
  const presets = [...new Set(choices.presets?.map(presetNamed) ?? [PRESETS[0]])];
  const plans: Plan[] = [];
  for (const { file } of EXPERIMENTS) {
    const path = join(EXAMPLES, 'experiments', 'thesis', `${file}.json`);
    const plan = await readPlan(sources, sources.files.read(path, 'experiment'), choices);
    const groups = presets.map(({ name }) =>
      required(plan.groups.find(({ request }) => request.preset === name)),
    );
    plans.push({ ...plan, groups });
  }
  // The whole takes hours, so settings that any of them would refuse are refused now.
  for (const plan of plans) pose(plan);

  const rows: Reproduction[] = [];
  for (const [place, plan] of plans.entries()) {
    const { id, started } = service.runner.startExperiment(withSpecialists(plan, rows), choices);
    if (!(await choices.follow(started))) return undefined;
    const runs = atOnce(gather(service.archive, id, 1)).groups.map((group) =>
      required(group.runs[0]),
    );
    const { scenario } = required(plan.groups[0]).request;
    rows.push({
      ...required(EXPERIMENTS[place]),
      experiment: id,
      scenario: scenario.name,
      team: required(runs[0]).team,
      runs,
      comparison: runs.length > 1 ? await compare(service, scenario, runs) : undefined,
    });
  }
  return rows;
}

/** Where the scenario takes leaves, each preset gets its own champions as those. */
function withSpecialists(plan: Plan, rows: readonly Reproduction[]): Plan {
  const groups = plan.groups.map((group, preset) => {
    if (group.request.scenario.leaves.length === 0) return group;
    const defines = rows.flatMap(({ leaf, runs }) =>
      leaf === undefined ? [] : `(define ${leaf} ${required(runs[preset]?.champion).text})`,
    );
    const from = [{ name: 'the specialists', program: defines.join('\n') }];
    return { ...group, request: { ...group.request, from } };
  });
  return { ...plan, groups };
}

/** Pairs the very episodes that gave the champions their reported scores. */
async function compare(
  { pool }: Service,
  scenario: Scenario,
  runs: readonly RunRecord[],
): Promise<Comparison> {
  const trials = runs.map(({ champion, seed, settings }) => ({
    program: parseProgram(required(champion).text),
    seeds: episodeSeeds(reportSeed(seed), settings.championEpisodes),
  }));
  const [first, second] = (await pool.play(scenario, trials)).map((table) =>
    scenario.fitness(table),
  );
  return compareScores(scenario, required(first), required(second));
}
