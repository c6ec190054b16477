import { assertTeamSize } from '#core/analysis/episodes';
import { InputError, messageOf, required } from '#core/errors';
import { runnable } from '#core/language/program/document';
import { forTeamOf, type Program } from '#core/language/program/program';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { worldOf } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

import type { PlayFlags } from '../flags';
import { readScenario, readTree } from '../io/inputs';

interface Entrant {
  readonly program: Program;
  /** The scenario of the run that it came from. */
  readonly evolvedOn?: SourceFile;
}

/** Trees of one world, from files or the archive, and the scenario that they are to play. */
export async function readEntrants(
  paths: readonly string[],
  flags: PlayFlags,
): Promise<{ programs: Program[]; scenario: Scenario }> {
  const entrants = await Promise.all(paths.map((path) => readEntrant(path, flags)));
  const programs = entrants.map(({ program }) => program);
  const world = worldOf(required(programs[0]));
  for (const [place, its] of programs.map(worldOf).entries()) {
    if (its === world) continue;
    throw new InputError(
      `${paths[place]} is not for ${world.title}, as ${paths[0]} is, but for ${its.title}. Only trees of one world can be compared.`,
    );
  }
  const evolvedOn = entrants.find((entrant) => entrant.evolvedOn)?.evolvedOn;
  return { programs, scenario: readScenario(world, flags.scenario, evolvedOn) };
}

async function readEntrant(path: string, flags: PlayFlags): Promise<Entrant> {
  const { document, evolvedOn } = await readTree(path, flags);
  const written = runnable(document);
  const size = flags.team ?? written.trees.length;
  assertTeamSize(size);
  try {
    return { program: forTeamOf(written, size), evolvedOn };
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
}
