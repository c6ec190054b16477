import { QueryClientProvider } from '@tanstack/react-query';
import { CircleAlert, Info, SunMoon, X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';

import { type Command, runCommand, useCommandState } from '../commands/command';
import { CommandButton, Menu } from '../commands/controls';
import { keysLabel } from '../commands/keys';
import { queries } from '../connection/service';
import { isUnsaved } from '../state/documents/document';
import { activeIn, useDocuments } from '../state/documents/store';
import { useNavigation } from '../state/navigation';
import { IconButton } from '../ui/Button';
import { DialogHost } from '../ui/dialogs';
import { Contained } from '../ui/notices';
import { Tip } from '../ui/Tip';
import { dismiss, useToasts } from '../ui/toasts';
import { ArchiveWorkspace } from '../workspaces/archive/ArchiveWorkspace';
import { CompareWorkspace } from '../workspaces/compare/CompareWorkspace';
import { COMPARE_COMMANDS } from '../workspaces/compare/contenders';
import { COMPARE_WITH_SAVED } from '../workspaces/compare/saved';
import { DesignWorkspace } from '../workspaces/design/DesignWorkspace';
import { RUN_COMMANDS } from '../workspaces/evolve/commands';
import { EvolveWorkspace } from '../workspaces/evolve/EvolveWorkspace';
import { BackendFields } from '../workspaces/evolve/form/CommonFields';
import { TUNING_COMMANDS } from '../workspaces/evolve/tuning/tuned-tab';
import { ExperimentWorkspace } from '../workspaces/experiment/ExperimentWorkspace';
import { PlayWorkspace } from '../workspaces/play/PlayWorkspace';
import { ScenariosWorkspace } from '../workspaces/scenarios/ScenariosWorkspace';
import { StudyWorkspace } from '../workspaces/study/StudyWorkspace';
import { HELP_COMMANDS } from './help/commands';
import { StartScreen } from './help/StartScreen';
import { Tour } from './help/Tour';
import icon from './icon.svg';
import { SHOW_COMMANDS, THEME_COMMANDS, WORKSPACE_COMMANDS } from './menus';
import { StatusBar } from './StatusBar';
import './app.css';

function Rail(): ReactNode {
  return (
    <nav className="rail" aria-label="Workspaces">
      <h1>
        <img src={icon} alt="Espalier" width={24} height={24} />
      </h1>
      {WORKSPACE_COMMANDS.map((command) => (
        <WorkspaceLink key={command.id} command={command} />
      ))}
      <span className="grow" />
      <CommandButton command={HELP_COMMANDS.manual} />
      <CommandButton command={SHOW_COMMANDS} />
      <Menu groups={[THEME_COMMANDS]} side="right" sideOffset={8}>
        <IconButton icon={SunMoon} label="Theme" />
      </Menu>
    </nav>
  );
}

function WorkspaceLink({ command }: { readonly command: Command }): ReactNode {
  const { checked } = useCommandState(command);
  const { label, icon: Icon } = command;
  return (
    <Tip text={label} keys={keysLabel(command)} side="right">
      <button
        type="button"
        className="rail-link"
        aria-current={checked ? 'page' : undefined}
        onClick={() => runCommand(command)}
      >
        {Icon && <Icon />}
        {label}
      </button>
    </Tip>
  );
}

function Design(): ReactNode {
  return (
    <DesignWorkspace
      start={<StartScreen />}
      results={<CommandButton command={COMPARE_WITH_SAVED} />}
    >
      <CommandButton command={COMPARE_COMMANDS.compareWith} label="Compare with…" look="plain" />
      <CommandButton command={RUN_COMMANDS.evolveFromTree} label="Evolve from this" look="plain" />
      <CommandButton command={TUNING_COMMANDS.tuneTree} label="Tune" look="plain" />
    </DesignWorkspace>
  );
}

function Experiment(): ReactNode {
  return <ExperimentWorkspace machines={<BackendFields />} />;
}

const WORKSPACES = {
  design: Design,
  compare: CompareWorkspace,
  evolve: EvolveWorkspace,
  archive: ArchiveWorkspace,
  scenarios: ScenariosWorkspace,
  play: PlayWorkspace,
  study: StudyWorkspace,
  experiment: Experiment,
};

/** A component of its own, so that the first edit of a tree does not render the whole window. */
function WindowTitle(): ReactNode {
  const title = useDocuments((state) => {
    const open = activeIn(state);
    return open ? `${isUnsaved(open) ? '• ' : ''}${open.name} – Espalier` : 'Espalier';
  });
  useEffect(() => {
    document.title = title;
  }, [title]);
  return null;
}

export function App(): ReactNode {
  const workspace = useNavigation((state) => state.workspace);
  const Workspace = WORKSPACES[workspace];
  return (
    <QueryClientProvider client={queries}>
      <div className="app">
        <Rail />
        <main>
          <Contained key={workspace}>
            <Workspace />
          </Contained>
        </main>
        <StatusBar />
      </div>
      <WindowTitle />
      <Tour />
      <DialogHost />
      <Toasts />
    </QueryClientProvider>
  );
}

function Toasts(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className="toasts">
      {toasts.map((toast) => (
        <div
          key={toast.message}
          className="floating toast"
          role={toast.kind === 'error' ? 'alert' : 'status'}
        >
          {toast.kind === 'error' ? <CircleAlert className="danger" /> : <Info className="soft" />}
          <p className="grow">{toast.message}</p>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(toast)} />
        </div>
      ))}
    </div>
  );
}
