import { create } from 'zustand';

import { showWorkspace } from '../shell/state';

/** The run that each workspace shows. With none chosen, it shows the first of its list. */
export const useChosenRun = create<{ evolve?: number; archive?: number }>(() => ({}));

export function showRun(workspace: 'evolve' | 'archive', id: number): void {
  useChosenRun.setState({ [workspace]: id });
  showWorkspace(workspace);
}
