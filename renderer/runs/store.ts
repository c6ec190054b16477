import { create } from 'zustand';

import { PRESETS } from '#core/evolution/problem';

import { addDocument, activate, useDocuments } from '../documents/store';
import { showWorkspace } from '../shell/state';

export interface RunForm {
  readonly name: string;
  /** The tabs whose trees go into the first generation. */
  readonly from: readonly string[];
  readonly preset: string;
  readonly functions: 'thesis' | 'all';
  readonly team: number;
  readonly population: number;
  readonly generations: number;
  readonly seed: number;
}

const [{ name: preset, defaults }] = PRESETS;

export const useRunForm = create<RunForm>(() => ({
  name: '',
  from: [],
  preset,
  functions: defaults.functions,
  team: 1,
  population: defaults.population,
  generations: defaults.generations,
  seed: 1,
}));

/** The run that each workspace shows. With none chosen, it shows the newest. */
export const useChosenRun = create<{ evolve?: number; archive?: number }>(() => ({}));

export function showRun(workspace: 'evolve' | 'archive', id: number): void {
  useChosenRun.setState({ [workspace]: id });
  showWorkspace(workspace);
}

/** Opens an archived tree as a new document, or goes to the one that already holds it unchanged. */
export function openInEditor(name: string, text: string): void {
  const open = useDocuments.getState().documents.find((d) => d.name === name && d.text === text);
  if (open) activate(open.id);
  else addDocument({ name, text });
}
