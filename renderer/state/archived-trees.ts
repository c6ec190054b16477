import { InputError, messageOf } from '#core/errors';
import { addressOf, isArchiveName } from '#core/evolution/archive-name';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';

import { service } from '../connection/service';
import { ConnectionError } from '../connection/status';
import { readItsFiles } from './documents/document';
import { activate, addDocument, useDocuments } from './documents/store';
import { openTreeOrLog } from './monitor/logs';
import type { Run } from './runs';
import { chooseArchivedScenario, scenarioIn } from './scenarios';
import { archivedWorld, worldState } from './worlds';

/** The file name of a run's individual or, without a place, of its champion. */
export function archivedName(run: number, address?: { generation: number; slot: number }): string {
  return `run-${run}-${address ? `gen-${address.generation}-slot-${address.slot}` : 'champion'}.bt`;
}

/** An archived tree with all that using it takes, so that it needs no run. */
export interface ArchivedTree {
  /** As a file. */
  readonly name: string;
  readonly text: string;
  /** Where it came from, in a few words. */
  readonly origin: string;
  readonly run: number;
  readonly world: string;
  /** The text of its run's scenario file. */
  readonly scenario: string;
}

/** Without a place, the text is that of the run's champion. */
export function archivedTreeOf(
  { id, name, world, scenario }: Run,
  text: string,
  address?: { generation: number; slot: number },
): ArchivedTree {
  return { name: archivedName(id, address), text, origin: name, run: id, world, scenario };
}

/** Reads `run:ID` or `run:ID/GENERATION/SLOT`. */
export async function archivedTreeNamed(name: string): Promise<ArchivedTree> {
  const { id, place: address } = addressOf(name);
  const run = await service.runs.get({ id });
  const tree = address ? await service.runs.individualAt({ id, ...address }) : run.champion;
  if (!tree) throw new InputError(`Run ${id} has no champion: it is ${run.status}.`);
  return archivedTreeOf(run, tree.text, address);
}

/** Opens a file or an archived tree, as the command line names them. */
export async function openNamed(name: string): Promise<void> {
  if (isArchiveName(name)) await openArchivedTree(await archivedTreeNamed(name));
  else await openTreeOrLog(name);
}

/** Chooses the scenario that a run was scored on, as it is in the present version of its world if it can be. */
export function chooseScenarioOf(placed: Pick<ArchivedTree, 'run' | 'world' | 'scenario'>): void {
  const source = { file: `run ${placed.run}`, text: placed.scenario };
  const present = worldState(placed.world).world;
  const isReadable = present && scenarioIn(source, present);
  chooseArchivedScenario(isReadable ? present : archivedWorld(placed), source);
}

/** The archive is browsed without a user's world, but its trees cannot be used without the vocabulary. */
export async function assertWorldIsThere({ world }: ArchivedTree): Promise<void> {
  if (!isVocabularyPath(world)) return;
  await service.documents.used({ path: world, from: null }).catch((error: unknown) => {
    if (error instanceof ConnectionError) throw error;
    throw new InputError(
      `This tree needs its world. ${messageOf(error)} If that has moved, open the tree in the editor and change the path.`,
    );
  });
}

/** Opens it in a new tab, or goes to the one that already holds it unchanged. */
export async function openArchivedTree(archived: ArchivedTree): Promise<void> {
  const { name, text } = archived;
  await readItsFiles(archived);
  chooseScenarioOf(archived);
  const open = useDocuments
    .getState()
    .documents.find((tab) => tab.path === null && tab.name === name && tab.text === text);
  if (open) activate(open.id);
  else addDocument({ name, text });
}
