import { worldNamed } from '#core/worlds/registry';

import { addContender } from '../../compare/contenders';
import { activate, addDocument, useDocuments } from '../../documents/store';
import type { Run } from '../../runs/queries';
import { chooseArchivedScenario } from '../../scenarios/store';
import type { Individual } from '../queries';
import type { Place } from '../store';

/** An archived tree with all that using it takes, so that it needs no run. */
export interface Specimen {
  readonly file: string;
  readonly text: string;
  /** Where it came from, in a few words. */
  readonly origin: string;
  readonly run: number;
  readonly world: string;
  /** The text of its run's scenario file. */
  readonly scenario: string;
}

export function fileNameOf(
  { run, generation, slot }: Place & { run: number },
  isChampion: boolean,
): string {
  return `run-${run}-${isChampion ? 'champion' : `gen-${generation}-slot-${slot}`}.bt`;
}

export function specimenOf(
  { name, world, scenario }: Run,
  individual: Individual,
  asChampion = false,
): Specimen {
  const { run, text } = individual;
  return {
    file: fileNameOf(individual, asChampion),
    text,
    origin: name,
    run,
    world,
    scenario,
  };
}

function chooseScenarioOf({ run, world, scenario }: Specimen): void {
  chooseArchivedScenario(worldNamed(world), { file: `run ${run}`, text: scenario });
}

/** Opens it in a new tab, or goes to the one that already holds it unchanged. */
export function openSpecimen(specimen: Specimen): void {
  const { file: name, text } = specimen;
  chooseScenarioOf(specimen);
  const open = useDocuments
    .getState()
    .documents.find((tab) => tab.name === name && tab.text === text);
  if (open) activate(open.id);
  else addDocument({ name, text });
}

export function compareSpecimen(specimen: Specimen): void {
  addContender({ name: specimen.file, text: specimen.text }, specimen.origin);
  chooseScenarioOf(specimen);
}
