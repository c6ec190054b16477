import { InputError } from '../errors';
import type { SourceFile } from '../language/diagnostics';
import { runnable, type TreeDocument } from '../language/document';
import { parseDocument, type Vocabularies } from '../language/parse';
import type { Program } from '../language/program';
import type { UsedFileReader } from '../language/scope';
import { ARENA } from './arena/world';
import { LEFT4SIM } from './left4sim/world';
import type { World } from './world';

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

export function worldOf({ vocabulary }: Pick<Program, 'vocabulary'>): World {
  return worldNamed(vocabulary.world);
}

export function parseTreeFile(source: SourceFile, readUsed?: UsedFileReader): TreeDocument {
  return parseDocument(source, VOCABULARIES, readUsed);
}

/** The program of a resolved text, ready to play. Otherwise an `InputError` says why not. */
export function parseProgram(text: string, file = 'tree'): Program {
  return runnable(parseTreeFile({ file, text }));
}
