import { create } from 'zustand';

export type Workspace =
  'design' | 'compare' | 'evolve' | 'archive' | 'scenarios' | 'play' | 'study';

interface Shell {
  readonly workspace: Workspace;
  /** Whether the window is native, with the menus and dialogs of its system. */
  readonly desktop: boolean;
  readonly archivePath: string;
  readonly workers: number;
  /** Which figures from many episodes the graph shows, if any. */
  readonly survey?: 'coverage' | 'impact';
}

export const useShell = create<Shell>(() => ({
  workspace: 'design',
  desktop: false,
  archivePath: '',
  workers: 1,
}));

export function showWorkspace(workspace: Workspace): void {
  useShell.setState({ workspace });
}
