import { existsSync } from 'node:fs';

import { InputError } from '#core/errors';
import { addressOf } from '#core/evolution/archive-name';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import type { World } from '#core/worlds/world';

import { Archive } from './archive';
import { defaultArchivePath } from './connection';
import { ownWorldOfRun } from './individuals';

export interface ArchivedTree {
  readonly text: string;
  /** That of its run. */
  readonly scenario: SourceFile;
  /** If it is a user's own. */
  readonly world: World | undefined;
}

/** Reads `run:ID`, a run's champion, or `run:ID/GENERATION/SLOT`, any of its individuals. */
export function readArchived(name: string, path?: string): ArchivedTree {
  // A name that cannot be read is the better thing to be told, if there is no archive either.
  addressOf(name);
  return withArchive(name, path, (archive) => treeIn(archive, name));
}

export function treeIn(archive: Archive, name: string): ArchivedTree {
  const { id, place } = addressOf(name);
  const run = archive.runs.get(id);
  const tree = place ? archive.individuals.at(id, place.generation, place.slot) : run.champion;
  if (!tree) throw new InputError(`Run ${id} has no champion: it is ${run.status}.`);
  const world = archive.connection.read(() => ownWorldOfRun(archive.connection, id));
  return { text: tree.text, scenario: { file: `run ${id}`, text: run.scenario }, world };
}

/** Opening an archive would create it, and a mistyped path should leave nothing behind. */
export function assertArchiveAt(path: string, wanted: string): void {
  if (!existsSync(path)) throw new InputError(`There is no archive at ${path} to hold ${wanted}.`);
}

/** Opens the archive that should hold `name`. */
export function openArchive(name: string, path = defaultArchivePath()): Archive {
  assertArchiveAt(path, name);
  return new Archive(path);
}

/** Opens it for as long as `read` takes. */
export function withArchive<T>(
  name: string,
  given: string | undefined,
  read: (archive: Archive) => T,
): T {
  const archive = openArchive(name, given);
  try {
    return read(archive);
  } finally {
    archive.close();
  }
}
