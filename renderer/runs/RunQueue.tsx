import type { ReactNode } from 'react';

import { counted, grouped } from '#core/wording';

import { Direction } from '../ui/Direction';
import { fitnessText } from '../ui/figures';
import { VirtualList } from '../ui/VirtualList';
import { progressText } from './progress';
import type { RunListing } from './queries';
import { StatusBadge } from './RunHeader';
import { showRun } from './store';

const ROW_HEIGHT = 46;

interface RunQueueProps {
  /** Those under way first, in the order of their turns. */
  readonly queue: readonly RunListing[];
  readonly shown: RunListing;
}

export function RunQueue({ queue, shown }: RunQueueProps): ReactNode {
  const waiting = queue.filter(({ status }) => status === 'queued');
  const stateOf = (run: RunListing): string => {
    if (run.status === 'running') return progressText(run);
    if (run.status === 'finished') return `Champion ${fitnessText(run.bestFitness)}`;
    if (run.status !== 'queued')
      return `${grouped(run.generations)} of ${grouped(run.plannedGenerations)} done`;
    return run === waiting[0] ? 'Next' : `Number ${waiting.indexOf(run) + 1} in line`;
  };
  return (
    <section className="pane" aria-label="Queue">
      <header className="pane-header">
        <h2 className="grow">Runs</h2>
        {waiting.length > 0 && (
          <span className="faint">{counted(waiting.length, 'run')} waiting</span>
        )}
      </header>
      <VirtualList
        label="Runs"
        count={queue.length}
        rowHeight={ROW_HEIGHT}
        rowClass="run-queue-row"
        selected={queue.findIndex(({ id }) => id === shown.id)}
        onSelect={(index) => showRun('evolve', (queue[index] ?? shown).id)}
        renderRow={(index) => {
          const run = queue[index] ?? shown;
          return (
            <>
              <span className="ellipsis" title={run.name}>
                {run.name}
              </span>
              <span className="faint right">#{run.id}</span>
              <span className="faint ellipsis">
                {stateOf(run)}
                {run.status === 'finished' && <Direction better={run.better} />}
              </span>
              <StatusBadge run={run} />
            </>
          );
        }}
      />
    </section>
  );
}
