import { create } from 'zustand';

export type Workspace = 'design' | 'evolve' | 'archive';

interface Shell {
  readonly workspace: Workspace;
  /** Whether the window is native, with the menus and dialogs of its system. */
  readonly desktop: boolean;
  readonly archivePath: string;
  readonly workers: number;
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
