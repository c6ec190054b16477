import { Archive, CircleAlert, Sprout } from 'lucide-react';
import type { ReactNode } from 'react';

import { counted } from '#core/wording';

import { type RunListing, useRuns } from '../runs/queries';
import { StatusBadge } from '../runs/RunHeader';
import { showRun, useChosenRun } from '../runs/store';
import { showWorkspace } from '../shell/state';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { fitnessText } from '../ui/figures';
import { Split } from '../ui/Split';
import { VirtualList } from '../ui/VirtualList';
import { RunBrowser } from './RunBrowser';
import './archive.css';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function ArchiveWorkspace(): ReactNode {
  const { data: runs, error } = useRuns();
  const chosen = useChosenRun((state) => state.archive);
  const run = runs?.find(({ id }) => id === chosen) ?? runs?.[0];
  if (!runs || !run) {
    return (
      <div className="pane">
        {error && (
          <Empty icon={CircleAlert} title="The archive cannot be read" advice={error.message} />
        )}
        {runs && !error && (
          <Empty
            icon={Archive}
            title="The archive is empty"
            advice="Every generation of every run is kept here."
          >
            <Button
              look="primary"
              icon={Sprout}
              label="Start a run"
              onClick={() => showWorkspace('evolve')}
            />
          </Empty>
        )}
      </div>
    );
  }
  return (
    <Split
      id="archive"
      direction="horizontal"
      panes={[
        { id: 'runs', size: 260, least: 200, content: <RunList runs={runs} chosen={run} /> },
        { id: 'run', least: 700, content: <RunBrowser key={run.id} run={run} /> },
      ]}
    />
  );
}

function RunList({
  runs,
  chosen,
}: {
  readonly runs: readonly RunListing[];
  readonly chosen: RunListing;
}): ReactNode {
  return (
    <section className="pane">
      <header className="pane-header">
        <h2 className="grow">Archive</h2>
        <span className="faint">{counted(runs.length, 'run')}</span>
      </header>
      <VirtualList
        label="Runs"
        count={runs.length}
        rowHeight={54}
        rowClass="run-row"
        selected={runs.indexOf(chosen)}
        onSelect={(index) => showRun('archive', runs[index]?.id ?? chosen.id)}
        renderRow={(index) => {
          const run = runs[index];
          return (
            run && (
              <>
                <span className="run-name ellipsis" title={run.name}>
                  {run.name}
                </span>
                <span className="right" title="Best fitness">
                  {fitnessText(run.bestFitness)}
                </span>
                <span className="faint ellipsis">
                  #{run.id} · {WHEN.format(new Date(run.createdAt))}
                </span>
                {run.status !== 'finished' && <StatusBadge run={run} />}
              </>
            )
          );
        }}
      />
    </section>
  );
}
