import { create } from 'zustand';

import type { Scenario, World } from '#core/worlds/world';

import type { ArchivedTree } from './archived-trees';
import type { ScenarioOption } from './scenarios';

export type Workspace =
  'design' | 'compare' | 'evolve' | 'archive' | 'scenarios' | 'play' | 'study' | 'experiment';

/** What one workspace may ask of another. `app/routes.ts` takes each request to its workspace. */
export type Route =
  | { readonly to: 'simplify' | 'compare' | 'seed'; readonly tree: ArchivedTree }
  | { readonly to: 'training'; readonly scenario: Scenario }
  | { readonly to: 'runSettings'; readonly run: number }
  | { readonly to: 'experiment'; readonly id: number }
  | { readonly to: 'experimentDraft'; readonly text: string }
  | { readonly to: 'scenario'; readonly world: World; readonly option: ScenarioOption };

export const useNavigation = create<{ workspace: Workspace; route?: Route }>(() => ({
  workspace: 'design',
}));

export function navigate(route: Route): void {
  useNavigation.setState({ route });
}

export function isShowing(workspace: Workspace): boolean {
  return useNavigation.getState().workspace === workspace;
}

export function showWorkspace(workspace: Workspace): void {
  useNavigation.setState({ workspace });
}

/** The run that each workspace shows. With none chosen, it shows the first of its list. */
export const useChosenRun = create<{ evolve?: number; archive?: number }>(() => ({}));

export function showRun(workspace: 'evolve' | 'archive', id: number): void {
  useChosenRun.setState({ [workspace]: id });
  showWorkspace(workspace);
}
