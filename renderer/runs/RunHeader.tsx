import { Square, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import { counted, grouped } from '#core/wording';

import { service } from '../connection/service';
import { Button } from '../ui/Button';
import { capitalised } from '../ui/figures';
import { attempt } from '../ui/toasts';
import { isActive, refreshRuns, type RunListing } from './queries';
import './runs.css';

const TONES: Readonly<Record<RunListing['status'], string>> = {
  queued: '',
  running: 'good',
  finished: '',
  cancelled: 'warn',
  interrupted: 'warn',
  failed: 'bad',
};

export function StatusBadge({ run }: { readonly run: RunListing }): ReactNode {
  return <span className={`badge ${TONES[run.status]}`}>{capitalised(run.status)}</span>;
}

async function cancel({ id }: RunListing): Promise<void> {
  await service.runs.cancel({ id });
  await refreshRuns();
}

export function RunHeader({
  run,
  children,
}: {
  readonly run: RunListing;
  readonly children?: ReactNode;
}): ReactNode {
  const facts = [
    run.scenarioName,
    `${run.preset} search`,
    `team of ${run.team}`,
    `population ${grouped(run.population)}`,
    `${grouped(run.generations)} of ${counted(run.plannedGenerations, 'generation')}`,
  ];
  const notice =
    run.error ??
    (run.stale ? 'These scores were made under other rules, so a test now may differ.' : undefined);
  return (
    <>
      <header className="pane-header run-header">
        <h2 className="ellipsis">{run.name}</h2>
        <StatusBadge run={run} />
        <span className="grow faint ellipsis figure" title={facts.join(' · ')}>
          {facts.join(' · ')}
        </span>
        {isActive(run) && (
          <Button
            icon={Square}
            label="Stop"
            hint="Stop, keeping the generations so far"
            onClick={() => attempt(() => cancel(run))}
          />
        )}
        {children}
        {isActive(run) && <progress aria-label="Progress" value={run.progress} />}
      </header>
      {notice && (
        <p className="banner">
          <TriangleAlert /> {notice}
        </p>
      )}
    </>
  );
}
