import { Layers2, LoaderCircle, Radio, TriangleAlert, Unplug } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';

import { sum } from '#core/analysis/moments';
import { type TreeDocument, writtenCount } from '#core/language/checking/document';
import { nodeCount } from '#core/language/program/program';
import { elementsOf } from '#core/language/xml/syntax';
import { counted, grouped, shortened } from '#core/wording';

import { Menu } from '../commands/controls';
import { useConnectionStatus, useHost } from '../connection/status';
import { activeIn, useDocuments } from '../state/documents/store';
import { useLive } from '../state/live/store';
import { showRun, useNavigation } from '../state/navigation';
import { progressText, useRuns } from '../state/runs';
import { useDraftFault, useOtherDrafts } from '../state/storage/storage';
import { useAfterFrame } from '../ui/useAfterFrame';
import { LIVE_COMMANDS } from '../workspaces/design/live/commands';
import { MonitorStatus } from '../workspaces/design/monitor/MonitorStatus';

const CONNECTION_TROUBLE = {
  lost: `The connection to Espalier is lost. Your edits are still here, and wait for it on port ${location.port}.`,
  refused:
    'Espalier has restarted. Open the address that it printed, and this page will reconnect.',
} as const;

export function StatusBar(): ReactNode {
  const connection = useConnectionStatus();
  const workspace = useNavigation((state) => state.workspace);
  const draftFault = useDraftFault();
  const { workers, archivePath } = useHost();
  const runs = useRuns().data ?? [];
  const run = runs.find(({ status }) => status === 'running');
  const waiting = runs.filter(({ status }) => status === 'queued').length;
  return (
    <footer className="status-bar figure">
      {connection === 'lost' || connection === 'refused' ? (
        <span className="row danger" role="alert">
          <Unplug /> {CONNECTION_TROUBLE[connection]}
        </span>
      ) : (
        run && (
          <button type="button" className="row" onClick={() => showRun('evolve', run.id)}>
            <LoaderCircle className="spin" />
            <span className="ellipsis">
              {run.isTuning ? 'Tuning' : 'Evolving'} {shortened(run.name)}: {progressText(run)}
              {waiting > 0 && ` · ${waiting} queued`}
            </span>
          </button>
        )
      )}
      <span className="grow" />
      {draftFault !== undefined && connection === 'connected' && (
        <span className="row danger" title={draftFault}>
          <TriangleAlert /> Drafts are not being archived
        </span>
      )}
      <LiveLink />
      <MonitorStatus />
      <OtherDrafts />
      {workspace === 'design' ? <DocumentFacts /> : <span className="ellipsis">{archivePath}</span>}
      <span>{counted(workers, 'worker')}</span>
    </footer>
  );
}

/** The link stays on behind other panes and workspaces, and must not be forgotten there. */
function LiveLink(): ReactNode {
  const isOn = useLive(({ source }) => source !== undefined);
  const isRefused = useLive(({ refusal }) => refusal !== undefined);
  const taken = useLive((state) => state.taken);
  if (!isOn) return null;
  const news = taken ? `The game now runs the new ${shortened(taken.file)}` : 'The live link is on';
  return (
    <Menu groups={[Object.values(LIVE_COMMANDS)]} side="top">
      <button type="button" className="row" aria-live="polite">
        <Radio /> {isRefused ? <span className="danger">The game keeps its old tree</span> : news}
      </button>
    </Menu>
  );
}

function OtherDrafts(): ReactNode {
  const drafts = useOtherDrafts();
  if (drafts.length === 0) return null;
  return (
    <Menu groups={[drafts]} side="top">
      <button type="button" className="row">
        <Layers2 /> {counted(drafts.length, 'other draft')}
      </button>
    </Menu>
  );
}

function DocumentFacts(): ReactNode {
  // Counting a large tree need not hold up the frame that shows its edit.
  const shown = useAfterFrame(useDocuments((state) => activeIn(state)?.shown));
  return useMemo(() => factsOf(shown), [shown]);
}

function factsOf(shown: TreeDocument | undefined): ReactNode {
  if (!shown) return null;
  if (shown.xml) {
    const { own, included, trees } = shown.xml;
    const all = [...trees.values()];
    const hasTrees = all.some(({ file }) => file === own);
    const counting = all.filter(({ file }) => (hasTrees ? file === own : included.has(file)));
    const nodes = sum(counting.map(({ element }) => elementsOf(element).length - 1));
    return (
      <>
        <span>BehaviorTree.CPP {own.version}</span>
        <span title={`Those that ${hasTrees ? 'are written in this file' : 'this file includes'}`}>
          {counted(nodes, 'node')} in {counted(counting.length, 'tree')}
        </span>
      </>
    );
  }
  const [nodes, written] = [nodeCount(shown), writtenCount(shown)];
  return (
    <>
      {shown.trees.length > 1 && <span>Team of {shown.trees.length}</span>}
      <span title="Nodes are counted with each define written out wherever it is used">
        {counted(nodes, 'node')}
        {written !== nodes && ` (${grouped(written)} as written)`}
      </span>
    </>
  );
}
