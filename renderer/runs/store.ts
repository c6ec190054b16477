import { create } from 'zustand';

import { worldNamed } from '#core/worlds/registry';

import { service } from '../connection/service';
import { addDocument, activate, useDocuments } from '../documents/store';
import { chooseArchivedScenario } from '../scenarios/store';
import { showWorkspace } from '../shell/state';
import { addSeed } from './form/seeds';

/** The run that each workspace shows. With none chosen, it shows the first of its list. */
export const useChosenRun = create<{ evolve?: number; archive?: number }>(() => ({}));

export function showRun(workspace: 'evolve' | 'archive', id: number): void {
  useChosenRun.setState({ [workspace]: id });
  showWorkspace(workspace);
}

/**
 * Opens an archived tree as a new document, or goes to the one that already holds it unchanged.
 * Tests and replays then use the scenario of its run.
 */
export async function openInEditor(runId: number, label: string, text: string): Promise<void> {
  const { world, scenario } = await service.runs.get({ id: runId });
  chooseArchivedScenario(worldNamed(world), { file: `run ${runId}`, text: scenario });
  const name = `run-${runId}-${label}.bt`;
  const open = useDocuments.getState().documents.find((d) => d.name === name && d.text === text);
  if (open) activate(open.id);
  else addDocument({ name, text });
}

/** Adds a tree to the run form as a seed, and shows the form. */
export function seedNewRun(name: string, text: string): void {
  addSeed({ name, text });
  showWorkspace('evolve');
}
