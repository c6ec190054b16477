import { InputError } from '#core/errors';
import { assertMayJoin } from '#core/evolution/seeded-candidates';
import type { RunProblem } from '#core/evolution/strategy';
import { withValue } from '#core/evolution/tuning/genes';
import { type Lock, type LockChange, settleLocks } from '#core/evolution/tuning/locks';

import type { Archive } from '../../archive/archive';
import type { RunRecord, SeedRecord } from '../../archive/records';
import { requestOf, runProblemOf } from './request';

/** What a user does to a run between two of its generations. */
export interface Amendment {
  /** How many generations to add. */
  readonly more?: number;
  /** Trees that join the next generation, for which there is then room. */
  readonly files?: readonly SeedRecord[];
  readonly locks?: readonly LockChange[];
}

/** Archives an amendment, and gives the run's problem with it. Call it within a claim of the run. */
export function amend(archive: Archive, run: RunRecord, amendment: Amendment): RunProblem {
  const { more = 0, files = [], locks: changes = [] } = amendment;
  const { lifecycle } = archive;
  const { id, seeds, plannedGenerations } = run;
  const { tuning } = run.settings;
  if (tuning && files.length > 0) {
    throw new InputError(`Run ${id} tunes one tree's params, so no other tree can join it.`);
  }
  const joining = files.map((file) => ({ ...file, generation: run.generations }));
  const generations = Math.max(
    plannedGenerations + more,
    files.length > 0 ? run.generations + 1 : 0,
  );
  const isLonger = generations > plannedGenerations;
  const locks = changes.length > 0 ? locksFor(archive, run, changes, generations) : [];
  const problem = runProblemOf({
    ...requestOf(run),
    ...(isLonger && { generations, budget: undefined }),
    ...(tuning && { tuning: { ...tuning, locks: [...tuning.locks, ...locks] } }),
    from: [...seeds, ...joining],
  });
  if ('seedTeams' in problem) {
    const { seedTeams } = problem;
    for (const seed of seedTeams) if (seed.file >= seeds.length) assertMayJoin(seed, seedTeams);
  }
  for (const [place, seed] of joining.entries())
    lifecycle.addSeed(id, seeds.length + place, seed, problem);
  if (isLonger) lifecycle.extend(id, problem.settings);
  for (const lock of locks) lifecycle.lock(id, lock, problem.settings);
  return problem;
}

/** A gene that is given no value is locked at that of the latest generation's best. */
function locksFor(
  archive: Archive,
  { id, generations, settings: { tuning } }: RunRecord,
  changes: readonly LockChange[],
  planned: number,
): Lock[] {
  if (!tuning) throw new InputError(`Run ${id} evolves trees, so it has no genes to lock.`);
  if (generations >= planned) {
    throw new InputError(`Run ${id} has no generation left for a lock to hold in. Extend it.`);
  }
  const [latest] = archive.generations.statistics(id, generations - 1, 1);
  const standing = tuning.genes.map((gene, place) =>
    withValue(gene, latest?.genes?.[place]?.best ?? gene.value),
  );
  return settleLocks(standing, tuning.locks, changes, generations);
}
