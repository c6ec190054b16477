import { ChevronsRight, GitBranchPlus, Pause, Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';

import { ECJ_PRESET } from '#core/formats/names';

import { service } from '../connection/service';
import { Button } from '../ui/Button';
import { attempt } from '../ui/toasts';
import { addTreeTo, extendRun } from './amending';
import { isActive, refreshRuns, type RunListing, whyStale } from './queries';
import { atVenue, useVenue } from './venue';

/** The click handler of something that changes a run. */
export function changing(work: () => Promise<unknown>): () => void {
  return () => attempt(() => work().finally(refreshRuns));
}

export function RunControls({ run }: { readonly run: RunListing }): ReactNode {
  const { id, status } = run;
  const stale = whyStale(run);
  const place = useVenue(({ isCluster }) => (isCluster ? " on the run form's cluster" : ''));
  const toggle = (): Promise<void> =>
    isActive(run)
      ? service.runs.pause({ id })
      : atVenue((where) => service.runs.resume({ id, ...where }));
  if (run.preset === ECJ_PRESET) return null;
  return (
    <>
      {status !== 'finished' && (
        // One button, so that it keeps the focus as it changes.
        <Button
          icon={isActive(run) ? Pause : Play}
          label={isActive(run) ? 'Pause' : 'Resume'}
          hint={isActive(run) ? undefined : `Go on${place}, to the result of an unbroken run`}
          blocked={stale}
          onClick={changing(toggle)}
        />
      )}
      <span className="row" style={{ gap: 2, flex: 'none' }}>
        {(isActive(run) || status === 'paused') && (
          <Button
            look="icon"
            icon={Square}
            label="Cancel the run"
            hint="Cancel the run, keeping the generations so far"
            onClick={changing(() => service.runs.cancel({ id }))}
          />
        )}
        <Button
          look={status === 'finished' ? 'plain' : 'icon'}
          icon={ChevronsRight}
          label="Extend…"
          hint="Extend the run by more generations"
          blocked={stale}
          onClick={changing(() => extendRun(run))}
        />
        {!run.isTuning && (
          <Button
            look="icon"
            icon={GitBranchPlus}
            label="Add a tree to the run…"
            blocked={isActive(run) ? 'Pause the run to add a tree to it.' : stale}
            onClick={changing(() => addTreeTo(run))}
          />
        )}
      </span>
    </>
  );
}
