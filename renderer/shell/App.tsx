import { QueryClientProvider } from '@tanstack/react-query';
import { Tooltip } from 'radix-ui';
import { type ReactNode, useEffect } from 'react';

import { ArchiveWorkspace } from '../archive/ArchiveWorkspace';
import { CompareWorkspace } from '../compare/CompareWorkspace';
import { isUnsaved } from '../documents/document';
import { activeIn, useDocuments } from '../documents/store';
import { DesignWorkspace } from '../editor/DesignWorkspace';
import { PlayWorkspace } from '../play/PlayWorkspace';
import { EvolveWorkspace } from '../runs/EvolveWorkspace';
import { queries } from '../runs/queries';
import { ScenariosWorkspace } from '../scenarios/ScenariosWorkspace';
import { StudyWorkspace } from '../study/StudyWorkspace';
import { Contained } from '../ui/Contained';
import { DialogHost } from '../ui/dialogs';
import { Toasts } from '../ui/toasts';
import { Rail } from './Rail';
import { useShell } from './state';
import { StatusBar } from './StatusBar';
import './shell.css';

const WORKSPACES = {
  design: DesignWorkspace,
  compare: CompareWorkspace,
  evolve: EvolveWorkspace,
  archive: ArchiveWorkspace,
  scenarios: ScenariosWorkspace,
  play: PlayWorkspace,
  study: StudyWorkspace,
};

function useWindowTitle(): void {
  const title = useDocuments((state) => {
    const open = activeIn(state);
    return open ? `${isUnsaved(open) ? '• ' : ''}${open.name} – Espalier` : 'Espalier';
  });
  useEffect(() => {
    document.title = title;
  }, [title]);
}

export function App(): ReactNode {
  const workspace = useShell((state) => state.workspace);
  const Workspace = WORKSPACES[workspace];
  useWindowTitle();
  return (
    <QueryClientProvider client={queries}>
      <Tooltip.Provider delayDuration={450} disableHoverableContent>
        <div className="app">
          <Rail />
          <main>
            <Contained key={workspace}>
              <Workspace />
            </Contained>
          </main>
          <StatusBar />
        </div>
        <DialogHost />
        <Toasts />
      </Tooltip.Provider>
    </QueryClientProvider>
  );
}
