import { InputError, unlessRefused } from '../errors';
import { JsonFile } from '../json-file';
import { assertSound, isXml, runnable, type TreeDocument } from '../language/checking/document';
import { parseDocument, type Vocabularies } from '../language/checking/parse';
import type { UsedFileReader } from '../language/checking/scope';
import { isVocabularyPath } from '../language/checking/vocabulary-file';
import type { Program } from '../language/program/program';
import type { SourceFile } from '../language/syntax/diagnostics';
import { parseXmlDocument } from '../language/xml/document';
import { XML_WORLD } from '../language/xml/library';
import { baseName } from '../wording';
import { ARENA } from './arena/world';
import { LEFT4SIM } from './left4sim/world';
import { ownWorldIn, ownWorldOf } from './own/world';
import type { BuiltInScenario, Manifest, Scenario, World } from './world';

const BUILT_IN = [LEFT4SIM, ARENA] as const;

/** Every built-in world. The first is that of a file which names none. */
export const WORLDS: readonly [World, ...World[]] = BUILT_IN;

export const VOCABULARIES: Vocabularies = [
  WORLDS[0].vocabulary,
  ...WORLDS.slice(1).map(({ vocabulary }) => vocabulary),
];

export function worldNamed(name: string): World<BuiltInScenario> {
  const world = BUILT_IN.find(({ vocabulary }) => vocabulary.world === name);
  if (!world) throw new InputError(`This version of Espalier has no world called "${name}".`);
  return world;
}

/** A run, a star or a job: the name of its world, and its scenario's `json`. */
export interface Placed {
  readonly world: string;
  readonly scenario: string;
}

/** The world as it then was. For a user's own, that needs none of their files. */
export function storedWorld({ world, scenario }: Placed): World {
  return isVocabularyPath(world)
    ? ownWorldIn({ file: 'scenario', text: scenario })
    : worldNamed(world);
}

export function worldFrom({ name, version }: Pick<Manifest, 'name' | 'version'>): World {
  return version ? ownWorldOf(version) : worldNamed(name);
}

type Worded = Pick<Program, 'vocabulary'>;

/** Why nothing can play a tree of a user's own world. */
export function whyNoSimulator({
  vocabulary: { source, world, declaration },
}: Worded): string | undefined {
  if (world === XML_WORLD)
    return 'A BehaviorTree.CPP tree has no simulator here. Tick it on the bench, watch it run in your program, or give its XML a world that has its nodes, with world="FILE" on its root.';
  if (!source || declaration?.simulator) return undefined;
  return `The world ${baseName(world)} has no simulator, so its trees cannot be tested or evolved. Give it a "simulator", or export them to run in the game.`;
}

/** The built-in world that plays a program. For any other, an `InputError` says that there is none. */
export function worldOf(program: Worded): World {
  const refusal = whyNoSimulator(program);
  if (refusal) throw new InputError(refusal);
  const { source, world } = program.vocabulary;
  if (source)
    throw new InputError(`This needs a built-in world, and ${baseName(world)} is one of your own.`);
  return worldNamed(world);
}

/** A text in our own language, or BehaviorTree.CPP's XML. After an edit, the `earlier` parse saves work. */
export function parseTreeFile(
  source: SourceFile,
  readUsed?: UsedFileReader,
  earlier?: TreeDocument,
): TreeDocument {
  if (isXml({ source })) return parseXmlDocument(source, readUsed, earlier);
  return parseDocument(source, VOCABULARIES, readUsed, { earlier });
}

/** Parses a resolved text. One for a user's own world can be read only if that is given. */
export function parseResolved(text: string, world?: World, file = 'tree'): TreeDocument {
  return parseDocument({ file, text }, world?.version ? [world.vocabulary] : VOCABULARIES);
}

/** The program of a resolved text, ready to play. Otherwise an `InputError` says why not. */
export function parseProgram(text: string, world?: World, file?: string): Program {
  return runnable(parseResolved(text, world, file));
}

/** As `parseProgram`, for the trees that play beside a person, of which there may be none. */
export function parseAllies(text: string, world?: World, file?: string): Program {
  const document = parseResolved(text, world, file);
  if (document.trees.length > 0) return runnable(document);
  assertSound(document);
  return { vocabulary: document.vocabulary, declarations: [], trees: [] };
}

/* What is said when a tree meets a scenario of another world. */

export function wrongWorld(scenario: string, its: World, wanted: World): InputError {
  return new InputError(
    `${scenario} is a scenario for ${its.title}, so it cannot be used with trees for ${wanted.title}.`,
  );
}

/** The world that a scenario file says it is for, if it is sound enough to say. */
export function worldNamedIn(source: SourceFile): World | undefined {
  const named = worldFieldOf(source)?.toLowerCase();
  return WORLDS.find(({ vocabulary }) => vocabulary.world === named);
}

/** The path that a scenario file gives for a user's world, as it is written. */
export function worldPathIn(source: SourceFile): string | undefined {
  const named = worldFieldOf(source);
  return named !== undefined && isVocabularyPath(named) ? named : undefined;
}

function worldFieldOf(source: SourceFile): string | undefined {
  const named = unlessRefused(() => new JsonFile(source).value['world']);
  return typeof named === 'string' ? named : undefined;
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
