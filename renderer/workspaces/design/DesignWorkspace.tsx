import { ArrowDownUp, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';

import { isXml, type TreeDocument } from '#core/language/checking/document';
import { namedWorldOf } from '#core/language/xml/document';
import { hasTasks } from '#core/language/program/program';

import { CommandButton, Menu } from '../../commands/controls';
import { AnalysisBar } from '../../panes/debugger/AnalysisBar';
import { BREAKPOINT_COMMANDS, DEBUG_COMMANDS } from '../../panes/debugger/commands';
import { Timeline } from '../../panes/debugger/Timeline';
import { EXPORT_COMMANDS } from '../../panes/graph/commands/export';
import { DragLayer } from '../../panes/graph/drag';
import { SlotPicker } from '../../panes/graph/SlotPicker';
import { TreeGraph } from '../../panes/graph/TreeGraph';
import { TreeTabs } from '../../panes/graph/TreeTabs';
import { IMPORT_COMMAND, IMPORT_FOR_WORLD_COMMAND } from '../../panes/import/ImportDialog';
import { TestPane } from '../../panes/results/TestPane';
import { useLinting } from '../../panes/text/problems';
import { TextPane } from '../../panes/text/TextPane';
import { useAnalysis } from '../../state/annotations';
import { BENCH_COMMAND, useBench } from '../../state/bench';
import type { OpenDocument } from '../../state/documents/document';
import { reload } from '../../state/documents/files';
import { useImported, useImports } from '../../state/documents/imports';
import { activeIn, useDocuments } from '../../state/documents/store';
import { useSettled } from '../../state/documents/useSettled';
import { useLive } from '../../state/live/store';
import { useLog } from '../../state/monitor/logs';
import { useMonitor } from '../../state/monitor/store';
import { usePreferences } from '../../state/preferences';
import { TEST_COMMANDS, useWatching } from '../../state/tests';
import { awaitsImport, played, whyNotImported } from '../../state/played';
import { whyNoWorld } from '../../state/worlds';
import { Button, IconButton } from '../../ui/Button';
import { Working } from '../../ui/notices';
import { Split } from '../../ui/Split';
import { BenchPane } from './bench/BenchPane';
import { DOCUMENT_COMMANDS as files, TREE_EXPORT_COMMANDS } from './commands';
import { LIVE_COMMANDS } from './live/commands';
import { LivePane } from './live/LivePane';
import { HOOK_COMMANDS, MONITOR_COMMANDS } from './monitor/commands';
import { LogPane } from './monitor/LogPane';
import { MonitorPane } from './monitor/MonitorPane';
import { PROBE_COMMAND } from './probe/ProbeDialog';
import { ReplayPane } from './ReplayPane';
import { save } from './saving';
import { SidePanel } from './side/SidePanel';
import { SIMPLIFY_COMMANDS } from './simplify/SimplifyDialog';
import { Tabs } from './Tabs';
import { PIN_COMMANDS } from './tests/commands';

const GRAPH_TOOLS = [DEBUG_COMMANDS.coverage, DEBUG_COMMANDS.impact];
const NODE_COMMANDS = [...BREAKPOINT_COMMANDS, PIN_COMMANDS.selected, ...HOOK_COMMANDS];

/** Nothing can play such XML, so what needs a world would only take room from its tabs and its graph. */
const isWorldless = ({ shown }: OpenDocument): boolean =>
  isXml(shown) && namedWorldOf(shown) === undefined;

const playsTasks = (shown: TreeDocument): boolean =>
  !whyNotImported(shown) && hasTasks(played(shown));

interface DesignProps {
  /** The buttons that take the tree on screen to other workspaces. */
  readonly children: ReactNode;
  /** Those that stand beside its score. */
  readonly results: ReactNode;
  /** What is shown while no tree is open. */
  readonly start: ReactNode;
}

/** Whether the tree on screen is so. */
function useIs(holds: (document: OpenDocument) => unknown): boolean {
  return useDocuments((state) => {
    const document = activeIn(state);
    return document !== undefined && Boolean(holds(document));
  });
}

/** Each pane follows the tree by itself, so that an edit does not render the bar and the splits around them. */
function WithDocument({
  children,
}: {
  readonly children: (document: OpenDocument) => ReactNode;
}): ReactNode {
  const document = useDocuments(activeIn);
  return document && children(document);
}

function follow(render: (document: OpenDocument) => ReactNode): ReactNode {
  return <WithDocument>{render}</WithDocument>;
}

export function DesignWorkspace({ children, results, start }: DesignProps): ReactNode {
  const id = useDocuments((state) => activeIn(state)?.id);
  const hasNoWorld = useIs(isWorldless);
  const isOurs = useIs(({ shown }) => !isXml(shown));
  return (
    <div className="pane">
      <header className="workspace-bar">
        <Tabs />
        <div className="toolbar" role="toolbar" aria-label="Document">
          {[files.quickOpen, files.open, files.save, files.undo, files.redo].map((command) => (
            <CommandButton key={command.id} command={command} />
          ))}
          <Menu
            groups={[
              [IMPORT_COMMAND, IMPORT_FOR_WORLD_COMMAND],
              TREE_EXPORT_COMMANDS,
              EXPORT_COMMANDS,
            ]}
          >
            <IconButton icon={ArrowDownUp} label="Import and export" />
          </Menu>
        </div>
        <CommandButton command={SIMPLIFY_COMMANDS.simplify} label="Simplify" look="plain" />
        {!hasNoWorld && children}
        <CommandButton command={BENCH_COMMAND} label="Bench" look="plain" />
        {isOurs ? (
          <CommandButton command={LIVE_COMMANDS.show} label="Live link" />
        ) : (
          <CommandButton command={MONITOR_COMMANDS.show} label="Monitor" look="plain" />
        )}
        <CommandButton command={TEST_COMMANDS.watch} label="Watch" look="primary" />
      </header>
      {id ? (
        <>
          {follow((document) => (
            <DiskBanner document={document} />
          ))}
          <div className="grow">
            <Panes id={id} results={results} />
          </div>
        </>
      ) : (
        start
      )}
    </div>
  );
}

function Graph({ document }: { readonly document: OpenDocument }): ReactNode {
  const analysis = useAnalysis((state) => state.analysis);
  useLinting(document);
  return (
    <div className="pane">
      {analysis && <AnalysisBar shown={document.shown} analysis={analysis} />}
      <TreeTabs document={document} />
      <TreeGraph document={document} tools={GRAPH_TOOLS} nodeCommands={NODE_COMMANDS} />
      <SlotPicker />
      <DragLayer />
    </div>
  );
}

type TestsProps = Pick<DesignProps, 'results'> & { readonly document: OpenDocument };

const Tests = memo(function Tests({ document, results }: TestsProps): ReactNode {
  return (
    <TestPane document={document}>
      {results}
      <CommandButton command={PROBE_COMMAND} label="Probe" look="quiet" />
    </TestPane>
  );
});

/** The pane prints the whole tree to tell whether its score is stale, which can wait until the edit is drawn. */
function DeferredTests({ document, results }: TestsProps): ReactNode {
  const ready = useImported(useSettled(document));
  if (!ready)
    return (
      <div className="pane">
        <Working title="Importing it for its world…" />
      </div>
    );
  return <Tests document={ready} results={results} />;
}

function Panes({ id, results }: Pick<DesignProps, 'results'> & { readonly id: string }): ReactNode {
  const palette = usePreferences((preferences) => preferences.palette);
  const largeReplay = usePreferences((preferences) => preferences.largeReplay);
  const watching = useWatching(id);
  const { inputs, opening } = useBench(id) ?? {};
  const bench =
    !watching &&
    inputs &&
    opening &&
    follow((document) => <BenchPane document={document} inputs={inputs} opening={opening} />);
  const log = useLog(id);
  const isMonitoring = useMonitor(({ isOpen }) => isOpen);
  const recorded =
    !watching &&
    !bench &&
    (log
      ? follow((document) => <LogPane key={id} document={document} log={log} />)
      : isMonitoring && follow((document) => <MonitorPane document={document} />));
  const hasRecording = useMonitor(({ recording }) => recording !== undefined) || log !== undefined;
  const isLive = useLive(({ source }) => source !== undefined) && !watching && !bench && !recorded;
  const hasAgent = useLive(({ chosen }) => isLive && chosen !== undefined);
  const imported = useImports((tabs) => tabs[id]?.shown);
  const hasTimeline = useIs(({ shown }) =>
    watching || hasAgent
      ? playsTasks(awaitsImport(shown) ? (imported ?? shown) : shown)
      : bench || (recorded && hasRecording && isXml(shown)),
  );
  // Beside a game, the pane's news that a tree has no simulator would only take room from the graph.
  const hasTests = useIs(
    (document) => !bench && !isWorldless(document) && !(isLive && whyNoWorld(document.shown)),
  );
  const drawing = (
    <Split
      id="drawing"
      panes={[
        palette && {
          id: 'palette',
          size: 244,
          least: 196,
          content: follow((document) => <SidePanel document={document} />),
        },
        { id: 'graph', least: 260, content: follow((document) => <Graph document={document} />) },
      ]}
    />
  );
  const left = (
    <Split
      id="design-left"
      isStacked
      panes={[
        { id: 'drawing', least: 200, content: drawing },
        hasTimeline && {
          id: 'timeline',
          size: bench ? 240 : 190,
          least: 96,
          content: <Timeline />,
        },
        hasTests && {
          id: 'test',
          size: hasTimeline ? 112 : 160,
          least: 40,
          content: follow((document) => <DeferredTests document={document} results={results} />),
        },
      ]}
    />
  );
  const right = (
    <Split
      id="design-right"
      isStacked
      panes={[
        !(largeReplay && watching) && {
          id: 'text',
          content: follow((document) => <TextPane document={document} />),
        },
        watching !== undefined && {
          id: 'replay',
          size: '72%',
          least: 280,
          content: follow((document) => (
            <ReplayPane key={id} document={document} watching={watching} />
          )),
        },
        Boolean(bench) && { id: 'bench', size: '72%', least: 280, content: bench },
        Boolean(recorded) && { id: 'recorded', size: '72%', least: 280, content: recorded },
        isLive && {
          id: 'live',
          size: '50%',
          least: 240,
          content: follow((document) => <LivePane document={document} />),
        },
      ]}
    />
  );
  return (
    <Split
      id="design"
      panes={[
        { id: 'left', least: 620, content: left },
        { id: 'right', size: '35%', least: 320, content: right },
      ]}
    />
  );
}

/** Says when a tab and its file have parted ways, and offers both ways back. */
function DiskBanner({ document }: { readonly document: OpenDocument }): ReactNode {
  const { id, name, disk } = document;
  if (disk === 'same') return null;
  return (
    <div className="banner" role="alert">
      <TriangleAlert />
      <span className="grow">
        {disk === 'changed'
          ? `${name} has changed on disk, and differs from what is here.`
          : `${name} is no longer on disk. Its text is still here.`}
      </span>
      {disk === 'changed' && <Button label="Load from disk" action={() => reload(id)} />}
      <Button label="Save mine" action={() => save(id)} />
    </div>
  );
}
