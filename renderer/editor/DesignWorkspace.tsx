import { ArrowDownUp, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';

import { CommandButton } from '../commands/CommandButton';
import { Menu } from '../commands/Menu';
import { COMPARE_COMMANDS } from '../compare/commands';
import { SurveyBar } from '../debugger/SurveyBar';
import { DOCUMENT_COMMANDS as files } from '../documents/commands';
import { DiskBanner } from '../documents/DiskBanner';
import type { OpenDocument } from '../documents/document';
import { activeIn, useDocuments } from '../documents/store';
import { Tabs } from '../documents/Tabs';
import { IMPORT_COMMAND, TREE_EXPORT_COMMANDS } from '../exchange/commands';
import { ReplayPane } from '../replay/ReplayPane';
import { useWatching } from '../replay/store';
import { RUN_COMMANDS } from '../runs/commands';
import { usePreferences } from '../shell/preferences';
import { useShell } from '../shell/state';
import { SIMPLIFY_COMMANDS } from '../simplify/commands';
import { TEST_COMMANDS } from '../testing/commands';
import { TestPane } from '../testing/TestPane';
import { TUNING_COMMANDS } from '../tuning/commands';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { Split } from '../ui/Split';
import { DragLayer } from './drag/DragLayer';
import { EXPORT_COMMANDS } from './export/commands';
import { SlotPicker } from './graph/SlotPicker';
import { TreeGraph } from './graph/TreeGraph';
import { Palette } from './palette/Palette';
import { TextPane } from './text/TextPane';

export function DesignWorkspace(): ReactNode {
  const document = useDocuments(activeIn);
  return (
    <div className="pane">
      <header className="workspace-bar">
        <Tabs />
        <div className="toolbar" role="toolbar" aria-label="Document">
          {[files.quickOpen, files.open, files.save, files.undo, files.redo].map((command) => (
            <CommandButton key={command.id} command={command} />
          ))}
          <Menu groups={[[IMPORT_COMMAND], TREE_EXPORT_COMMANDS, EXPORT_COMMANDS]}>
            <Button look="icon" icon={ArrowDownUp} label="Import and export" />
          </Menu>
        </div>
        <CommandButton command={SIMPLIFY_COMMANDS.simplify} label="Simplify" look="plain" />
        <CommandButton command={COMPARE_COMMANDS.compareWith} label="Compare with…" look="plain" />
        <CommandButton
          command={RUN_COMMANDS.evolveFromTree}
          label="Evolve from this"
          look="plain"
        />
        <CommandButton command={TUNING_COMMANDS.tuneTree} label="Tune" look="plain" />
        <CommandButton command={TEST_COMMANDS.watch} label="Watch" look="primary" />
      </header>
      {document ? (
        <>
          <DiskBanner document={document} />
          <div className="grow">
            <Panes document={document} />
          </div>
        </>
      ) : (
        <Empty
          icon={Workflow}
          title="No tree is open"
          advice="Draw one from nothing, or start from a file or an example."
        >
          <CommandButton command={files.create} look="primary" />
          <CommandButton command={files.open} look="plain" />
          <CommandButton command={files.quickOpen} label="Examples…" look="plain" />
        </Empty>
      )}
    </div>
  );
}

function Panes({ document }: { readonly document: OpenDocument }): ReactNode {
  const palette = usePreferences((preferences) => preferences.palette);
  const largeReplay = usePreferences((preferences) => preferences.largeReplay);
  const survey = useShell((shell) => shell.survey);
  const watching = useWatching(document.id);
  const graph = (
    <div className="pane">
      {survey && <SurveyBar shown={document.shown} survey={survey} />}
      <TreeGraph document={document} />
      <SlotPicker />
      <DragLayer />
    </div>
  );
  const drawing = (
    <Split
      id="drawing"
      direction="horizontal"
      panes={[
        palette && { id: 'palette', size: 176, content: <Palette document={document} /> },
        { id: 'graph', least: 260, content: graph },
      ]}
    />
  );
  const left = (
    <Split
      id="design-left"
      direction="vertical"
      panes={[
        { id: 'drawing', least: 200, content: drawing },
        { id: 'test', size: 160, least: 40, content: <TestPane document={document} /> },
      ]}
    />
  );
  const right = (
    <Split
      id="design-right"
      direction="vertical"
      panes={[
        !(largeReplay && watching) && { id: 'text', content: <TextPane document={document} /> },
        watching !== undefined && {
          id: 'replay',
          size: '72%',
          least: 280,
          content: <ReplayPane document={document} watching={watching} />,
        },
      ]}
    />
  );
  return (
    <Split
      id="design"
      direction="horizontal"
      panes={[
        { id: 'left', least: 620, content: left },
        { id: 'right', size: '35%', least: 320, content: right },
      ]}
    />
  );
}
