import { assertTeamSize } from '#core/analysis/episodes';
import { InputError, messageOf, unlessRefused } from '#core/errors';
import { isArchiveName } from '#core/evolution/archive-name';
import { runnable, type TreeDocument } from '#core/language/checking/document';
import { forTeamOf, type Program } from '#core/language/program/program';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { isXmlText } from '#core/language/xml/syntax';
import { parseResolved, parseTreeFile, storedWorld } from '#core/worlds/registry';
import type { Scenario, World } from '#core/worlds/world';

import type { RunRecord } from '../../archive/records';
import { createFiles } from '../../service/files/files';
import { importedForPlay, scenarioNamed } from '../../service/files/worlds';
import type { Sources } from '../../service/runs/reader';
import { Worlds } from '../../service/worlds';
import type { HostFlags, PlayFlags } from '../flags';
import { exitOnSignals } from './interrupt';

const HERE = { folder: process.cwd(), confined: false };

/** The real path of every file that this command has read, none of which its output may replace. */
export const pathsRead = new Set<string>();

export const files = createFiles(HERE, (path) => pathsRead.add(path));

const warned = new Set<string>();

export function worldsFor({ trust }: HostFlags): Worlds {
  return new Worlds(files, {
    async onOpening(file) {
      const [{ worldFilesAt }, { trustForNow }] = await Promise.all([
        import('../../worlds/sources'),
        import('../../worlds/trust'),
      ]);
      for (const path of [file, ...worldFilesAt(file).sources]) pathsRead.add(path);
      if (trust) trustForNow(file);
      // A program is in a group of its own, and is ended as this process exits, which a signal would skip.
      exitOnSignals();
    },
    onOpened({ version }) {
      for (const warning of version.survey.warnings)
        if (!warned.has(warning)) console.error(`warning: ${warning}`);
      for (const warning of version.survey.warnings) warned.add(warning);
    },
  });
}

export function sourcesFor(flags: HostFlags): Sources {
  return { files, worlds: worldsFor(flags), archive: flags.archive, readScenario };
}

export interface NamedTree {
  readonly document: TreeDocument;
  /** The scenario of the run that it came from. */
  readonly evolvedOn?: SourceFile;
}

/** Reads a file, `run:ID` or `run:ID/GENERATION/SLOT`. */
export async function readTree(name: string, { archive }: HostFlags): Promise<NamedTree> {
  if (!isArchiveName(name)) return { document: readTreeFile(name) };
  // SQLite is loaded only when it is needed, which keeps start-up quick.
  const { text, scenario, world } = (await import('../../archive/archived')).readArchived(
    name,
    archive,
  );
  return { document: parseResolved(text, world, name), evolvedOn: scenario };
}

/** As `readTree`, for a tree that is to be played. XML is imported for its world. */
export async function readPlayed(name: string, flags: PlayFlags): Promise<NamedTree> {
  const tree = await readTree(name, flags);
  return { ...tree, document: await importedForPlay(files, tree.document, flags.world) };
}

/** `--world` cannot change the world of a tree file, which names its own. */
export function assertWorldIsUsed(
  names: readonly string[],
  { world }: Pick<PlayFlags, 'world'>,
): void {
  if (world === undefined) return;
  if (names.some((name) => !isArchiveName(name) && isXmlText(files.read(name, 'tree').text)))
    return;
  throw new InputError('--world is for XML. A tree file names its own world.');
}

export function readTreeFile(path: string): TreeDocument {
  return parseTreeFile(files.read(path, 'tree'), files.readUsed);
}

/** For a file that a run began from, and that may since have gone. */
export function readTreeFileIfAny(path: string): TreeDocument | undefined {
  return unlessRefused(() => readTreeFile(path));
}

/** Counts the files that an archived run was made from as read, where they can still be found. */
export function recallInputsOf(run: RunRecord, out: string): void {
  for (const { name } of run.seeds) readTreeFileIfAny(run.settings.tuning?.file ?? name);
  // The archive has a scenario's text and not its path, so only `out` itself can be tried.
  const unrecorded = createFiles(HERE);
  const path = files.locate(out);
  const held = unlessRefused(() => scenarioNamed(unrecorded, storedWorld(run), path).json);
  if ([run.scenario, ...run.alsoTrainOn, ...run.testOn].some((text) => text === held))
    pathsRead.add(path);
}

/** What `--write` needs of a tree's name. */
export function assertIsFile(name: string): void {
  if (!isArchiveName(name)) return;
  throw new InputError(
    `${name} is in the archive, which --write never changes. Leave that flag out to print the result.`,
  );
}

/** Without a name, it is the scenario that the tree was evolved on, or else the world's first. */
export function readScenario(world: World, nameOrPath?: string, evolvedOn?: SourceFile): Scenario {
  if (nameOrPath === undefined && evolvedOn) return world.parseScenario(evolvedOn);
  const scenario = scenarioNamed(files, world, nameOrPath);
  if (nameOrPath === undefined || world.version || world.scenario(nameOrPath)) return scenario;
  for (const warning of scenario.warnings) console.error(`${nameOrPath}: warning: ${warning}`);
  return scenario;
}

/** One bad file fails the command, but does not keep the others from their turn. */
export async function forEachFile(
  paths: readonly string[],
  work: (path: string) => Promise<void> | void,
): Promise<void> {
  for (const path of paths) {
    try {
      await work(path);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.error(error.message);
      process.exitCode = 1;
    }
  }
}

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
  assertWorldIsUsed(paths, flags);
  const entrants = await Promise.all(paths.map((path) => readEntrant(path, flags)));
  const programs = entrants.map(({ program }) => program);
  const world = await worldsFor(flags).ofAll(programs, paths);
  const evolvedOn = entrants.find((entrant) => entrant.evolvedOn)?.evolvedOn;
  return { programs, scenario: readScenario(world, flags.scenario, evolvedOn) };
}

async function readEntrant(path: string, flags: PlayFlags): Promise<Entrant> {
  const { document, evolvedOn } = await readPlayed(path, flags);
  const written = runnable(document);
  const size = flags.team ?? written.trees.length;
  assertTeamSize(size);
  try {
    return { program: forTeamOf(written, size), evolvedOn };
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
}
