import { InputError } from '../errors';
import { JsonFile } from '../json-file';
import type { SourceFile } from '../language/diagnostics';
import type { UsedFileReader } from '../language/scope';
import { WORLDS } from './registry';
import type { Scenario, World } from './world';

/* What is said when a tree meets a scenario of another world. */

export function wrongWorld(scenario: string, its: World, wanted: World): InputError {
  return new InputError(
    `${scenario} is a scenario for ${its.title}, so it cannot be used with trees for ${wanted.title}.`,
  );
}

/** The world that a scenario file says it is for, if it is sound enough to say. */
export function worldNamedIn(source: SourceFile): World | undefined {
  const named = unlessRefused(() => new JsonFile(source).value['world']);
  return WORLDS.find(
    ({ vocabulary }) => typeof named === 'string' && vocabulary.world === named.toLowerCase(),
  );
}

/** As `World.parseScenario`, but another world's file gets one sentence rather than a fault for each field. */
export function parseScenarioFor(
  world: World,
  source: SourceFile,
  readUsed?: UsedFileReader,
): Scenario {
  try {
    return world.parseScenario(source, readUsed);
  } catch (error) {
    const its = worldNamedIn(source) ?? unlessRefused(() => WORLDS[0].parseScenario(source).world);
    throw its && its !== world ? wrongWorld(source.file, its, world) : error;
  }
}

function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
