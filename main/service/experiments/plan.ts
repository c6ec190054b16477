import { InputError, required } from '#core/errors';
import { assertCounts } from '#core/evolution/run-settings';
import type { RunFile } from '#core/evolution/run-file';
import { groupName, type Levels, readExperimentFile, type Recorded } from '#core/experiments/file';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { LIMITS } from '#core/limits';
import { grouped } from '#core/wording';

import { checkedName } from '../../archive/labels';
import { readRequest, type Sources } from '../runs/reader';
import type { RunRequest } from '../runs/request';

export interface PlannedGroup {
  readonly levels: Levels;
  /** That of its first run. Each repeat has the next random seed. */
  readonly request: RunRequest;
}

/** An experiment with all of its files read. */
export interface Plan {
  readonly name: string;
  readonly repeats: number;
  readonly groups: readonly PlannedGroup[];
  /** How it went before, if it was read from a record. */
  readonly recorded?: Recorded;
}

/** What a command may put in the place of a file's settings, for a quick trial or a longer one. */
export const OVERRIDES = [
  'repeats',
  'budget',
  'generations',
  'population',
  'championEpisodes',
  'seed',
] as const;

export type Overrides = Pick<RunFile, (typeof OVERRIDES)[number]>;

export async function readPlan(
  sources: Sources,
  source: SourceFile,
  overrides: Overrides = {},
): Promise<Plan> {
  const file = readExperimentFile(source);
  const given = OVERRIDES.filter((key) => overrides[key] !== undefined);
  const { repeats = file.repeats, ...others }: Overrides = Object.fromEntries(
    given.map((key) => [key, overrides[key]]),
  );
  const varied = given.find((key) => key in required(file.groups[0]).levels);
  if (varied)
    throw new InputError(
      `${varied} is a factor of ${source.file}, so it cannot be given one value.`,
    );
  assertCounts({ repeats });
  const runs = repeats * file.groups.length;
  if (runs > LIMITS.experimentRuns) {
    throw new InputError(
      `${source.file} would make ${grouped(runs)} runs, past the limit of ${grouped(LIMITS.experimentRuns)}.`,
    );
  }
  const groups: PlannedGroup[] = [];
  for (const { levels, settings } of file.groups) {
    const request = await readRequest(sources, { path: source.file, settings }, others).catch(
      (error: unknown) => refuseGroup(levels, error),
    );
    groups.push({ levels, request });
  }
  // With other settings, it is no longer the experiment that was recorded.
  const recorded = Object.keys(others).length === 0 ? file.recorded : undefined;
  return { name: checkedName(file.name), repeats, groups, recorded };
}

/** Throws the error again, saying which group it is about. */
export function refuseGroup(levels: Levels, error: unknown): never {
  const name = groupName(levels);
  // A subclass carries more than its message, such as a request for consent.
  if (name === '' || !(error instanceof InputError) || error.constructor !== InputError)
    throw error;
  throw new InputError(`In the group "${name}": ${error.message}`, { cause: error });
}
