import { InputError, unlessRefused } from '../errors';
import { JsonFile } from '../json-file';
import { runnable, type TreeDocument } from '../language/checking/document';
import { parseDocument, type Vocabularies } from '../language/checking/parse';
import type { UsedFileReader } from '../language/checking/scope';
import type { Program } from '../language/program/program';
import type { SourceFile } from '../language/syntax/diagnostics';
import { baseName } from '../wording';
import { ARENA } from './arena/world';
import { LEFT4SIM } from './left4sim/world';
import type { Scenario, World } from './world';

/** Every world. The first is that of a file which names none. */
export const WORLDS: readonly [World, ...World[]] = [LEFT4SIM, ARENA];

export const VOCABULARIES: Vocabularies = [
  WORLDS[0].vocabulary,
  ...WORLDS.slice(1).map(({ vocabulary }) => vocabulary),
];

export function worldNamed(name: string): World {
  const world = WORLDS.find(({ vocabulary }) => vocabulary.world === name);
  if (!world) throw new InputError(`This version of Espalier has no world called "${name}".`);
  return world;
}

type Worded = Pick<Program, 'vocabulary'>;

/** Why nothing can play a tree of a user's own world. */
export function whyNoSimulator({ vocabulary: { source, world } }: Worded): string | undefined {
  if (!source) return undefined;
  return `The world ${baseName(world)} has no simulator, so its trees cannot be tested or evolved. Export them to run in the game.`;
}

/** The world that plays a program. For a user's own, an `InputError` says that there is none. */
export function worldOf(program: Worded): World {
  const refusal = whyNoSimulator(program);
  if (refusal) throw new InputError(refusal);
  return worldNamed(program.vocabulary.world);
}

/** For a view that needs some world's settings to show, even beside a tree that cannot play. */
export function worldOrUsual(program: Worded): World {
  return program.vocabulary.source ? WORLDS[0] : worldOf(program);
}

export function parseTreeFile(source: SourceFile, readUsed?: UsedFileReader): TreeDocument {
  return parseDocument(source, VOCABULARIES, readUsed);
}

/** The program of a resolved text, ready to play. Otherwise an `InputError` says why not. */
export function parseProgram(text: string, file = 'tree'): Program {
  return runnable(parseTreeFile({ file, text }));
}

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
