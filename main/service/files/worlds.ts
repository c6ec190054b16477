import { existsSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';

import { InputError, messageOf } from '#core/errors';
import type { ImportChoices } from '#core/formats/foreign-names';
import { isXml, type TreeDocument } from '#core/language/checking/document';
import { readVocabulary } from '#core/language/checking/vocabulary-file';
import { assertNameable } from '#core/language/edits/paths';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import type { Vocabulary } from '#core/language/vocabulary/vocabulary';
import { isXmlWorld } from '#core/language/xml/library';
import { listed } from '#core/wording';
import { parseScenarioFor, worldPathIn, WORLDS, wrongWorld } from '#core/worlds/registry';
import type { Scenario, World } from '#core/worlds/world';

import { isWithin } from './disk';
import type { Files } from './files';

/** A built-in name wins over a file of the same name, which `./name` still reaches. */
export function scenarioNamed(
  files: Files,
  world: World,
  nameOrPath = world.scenarioNames[0],
): Scenario {
  const builtIn = world.scenario(nameOrPath);
  if (builtIn) return builtIn;
  if (/[./\\]/.test(nameOrPath) || existsSync(nameOrPath)) {
    const source = files.read(nameOrPath, 'scenario');
    assertNamesNoOther(files, source, world);
    return parseScenarioFor(world, source, files.readUsed);
  }
  const names = listed(world.scenarioNames, 'or');
  const its = WORLDS.find((other) => other.scenario(nameOrPath));
  const fault = its
    ? wrongWorld(`"${nameOrPath}"`, its, world).message
    : `Unknown scenario "${nameOrPath}".`;
  throw new InputError(`${fault} Choose ${names}, or give a file.`);
}

/** Only here can the path that a scenario gives for its world be followed. */
function assertNamesNoOther(files: Files, source: SourceFile, world: World): void {
  const named = worldPathIn(source);
  if (named === undefined) return;
  const its = files.locate(
    resolve(dirname(files.locate(source.file)), named.replaceAll('\\', '/')),
  );
  if (its === world.name) return;
  throw new InputError(
    `${source.file} is a scenario for ${its}, so it cannot be used with trees for ${world.version ? world.name : world.title}.` +
      (world.version ? ' Take out its "world" to use it with both.' : ''),
  );
}

/** What the import of a file needs of the disk, with what the user has chosen. `folder` is as for `openWorld`. */
export function importChoices(
  files: Files,
  path: string,
  chosen: ImportChoices,
  folder?: string,
): ImportChoices {
  return {
    ...chosen,
    readUsed: files.readUsed,
    openWorld: (named) =>
      openWorld(files, named, chosen.world === undefined ? path : undefined, folder),
  };
}

/** XML is imported, for `world` or else for the one that it names. Any other document is played as it is. */
export async function importedForPlay(
  files: Files,
  document: TreeDocument,
  world?: string,
): Promise<TreeDocument> {
  if (!isXml(document)) return document;
  const { inOurLanguage } = await import('#core/formats/importing');
  const { file } = document.source;
  const played = inOurLanguage(document, importChoices(files, file, { world }, '.'));
  if (!isXmlWorld(played.vocabulary.world)) return played;
  throw new InputError(
    `${file} needs a world to play in. Name one that has its nodes, with --world or as <root world="…">. To try it with none, use espalier tick.`,
  );
}

/**
 * The vocabulary file that an import is for, as the imported file `namedBy` or else the user names
 * it. The tree will name it from `folder`. One that has no folder yet starts from the working folder,
 * and names a file outside that by its whole path until it is saved.
 */
function openWorld(
  files: Files,
  path: string,
  namedBy: string | undefined,
  folder?: string,
): Vocabulary {
  const source =
    namedBy === undefined ? files.read(path, 'vocabulary') : beside(files, path, namedBy);
  const whole = files.locate(source.file);
  const start = files.locate(folder ?? '.');
  const written = folder === undefined && !isWithin(start, whole) ? whole : relative(start, whole);
  assertNameable(written, path);
  return readVocabulary(source, written.replaceAll('\\', '/'));
}

function beside(files: Files, path: string, namedBy: string): SourceFile {
  try {
    return files.readUsed(path, namedBy);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const advice = 'Put the vocabulary there, or give it as the world.';
    throw new InputError(`${namedBy} is for the world ${path}. ${messageOf(error)} ${advice}`, {
      cause: error,
    });
  }
}
