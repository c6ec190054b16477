import { basename } from 'node:path';

import { InputError, required } from '#core/errors';
import { hasLiveHole } from '#core/evolution/points';
import { poseProblem, type RunChoices } from '#core/evolution/problem';
import type { Problem, Suite, Task } from '#core/evolution/search';
import type { SeedFile } from '#core/evolution/seeding';
import type { RunProblem } from '#core/evolution/strategy';
import { poseTuning, type TuningChoices } from '#core/evolution/tuning/problem';
import { ECJ_PRESET } from '#core/formats/names';
import { assertSound, runnable } from '#core/language/checking/document';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import { expand } from '#core/language/program/program';
import type { Tested } from '#core/testing/constraints';
import { testsFileOf } from '#core/testing/format';
import { parseResolved, storedWorld } from '#core/worlds/registry';
import type { Scenario, World } from '#core/worlds/world';

import { checkedName, fittedName } from '../../archive/labels';
import type { RunRecord, SeedRecord } from '../../archive/records';

export interface RunRequest extends RunChoices {
  readonly scenario: Scenario;
  readonly from: readonly SeedRecord[];
  /** With this, the run tunes the `param`s of its one file. */
  readonly tuning?: TuningChoices['tuning'];
}

/** What a run and its repeats go by: the name that was given, or else what they work on. */
export function titleOf({ name, tuning, from, scenario }: RunRequest): string {
  if (name?.trim()) return checkedName(name);
  return tuning ? `${basename(from[0]?.name ?? '')} on ${scenario.name}` : scenario.name;
}

/** What the archive calls a run. Its seed tells it from other unnamed runs. */
export function nameOf(request: RunRequest): string {
  const title = titleOf(request);
  return request.name?.trim() ? title : fittedName(title, `, seed ${request.seed}`);
}

/** Reads the texts of a run's scenario files. */
export function suiteOf(
  world: World,
  texts: Pick<RunRecord, 'scenario' | 'alsoTrainOn' | 'testOn'>,
): Suite {
  const read = (text: string): Scenario => world.parseScenario({ file: 'scenario', text });
  return {
    scenario: read(texts.scenario),
    alsoTrainOn: texts.alsoTrainOn.map(read),
    testOn: texts.testOn.map(read),
  };
}

/** A resolved text no longer tells which of users' worlds it is for, so this is asked while that is known. */
export function assertSeedIsFor(world: string, seed: string, its: World): void {
  if (its.name !== world)
    throw new InputError(
      `${seed} cannot seed this run. It is for the world ${its.name}, not ${world}.`,
    );
}

/** A donor lends only its parts, so its tests bind nothing. */
function withTests<Posed extends Task>(
  task: Posed,
  seeds: readonly SeedRecord[],
  files: readonly SeedFile[],
): Posed {
  const [tested, warnings]: [Tested[], string[]] = [[], [...task.warnings]];
  for (const [place, { name, tests, use, generation }] of seeds.entries()) {
    const { program } = required(files[place]);
    if (tests === undefined || use === 'donor') continue;
    if (generation) warnings.push(`${name} joins a run that has begun, so its tests are not kept.`);
    else if (expand(program).some(hasLiveHole))
      warnings.push(`${name} has holes, so its tests cannot be run and are not kept.`);
    else tested.push({ name, program, tests: { file: testsFileOf(name), text: tests } });
  }
  return { ...task, tested, warnings };
}

export function problemOf(request: RunRequest): Problem {
  const files = request.from.map((seed): SeedFile => {
    const program = parseResolved(seed.program, request.scenario.world, seed.name);
    assertSound(program);
    return { ...seed, program };
  });
  return withTests(poseProblem(request.scenario, request, files), request.from, files);
}

export function runProblemOf(request: RunRequest): RunProblem {
  if (!request.tuning) return problemOf(request);
  const [file, other] = request.from;
  if (!file || other) throw new InputError('A tuning run needs the one tree that it is to tune.');
  const { name } = file;
  const program = runnable(parseResolved(file.program, request.scenario.world, name));
  return withTests(
    poseTuning(request.scenario, request, { name, program }),
    [file],
    [{ name, program }],
  );
}

/** The request that gives an archived run's problem again, with all that has been done to it since. */
export function requestOf(run: RunRecord): RunRequest {
  if (run.stale || run.preset === ECJ_PRESET) {
    const rules = isVocabularyPath(run.world)
      ? 'by another version of its simulator'
      : 'under other rules';
    const cause = run.stale ? `was scored ${rules}` : 'was made by ECJ';
    throw new InputError(
      `Run ${run.id} ${cause}, so it cannot go on. Seed a new run from it instead.`,
    );
  }
  const { budget, ...settings } = run.settings;
  const suite = suiteOf(storedWorld(run), run);
  return { ...settings, ...suite, budget: budget ?? undefined, name: run.name, from: run.seeds };
}
