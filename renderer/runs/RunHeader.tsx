import { Square, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import { counted, grouped } from '#core/wording';

import { service } from '../connection/service';
import { Button } from '../ui/Button';
import { capitalised } from '../ui/figures';
import { attempt } from '../ui/toasts';
import { isActive, refreshRuns, type RunListing, useRun } from './queries';
import './runs.css';

const TONES: Readonly<Record<RunListing['status'], string>> = {
  queued: '',
  running: 'good',
  paused: 'warn',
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
  const { data } = useRun(run);
  const facts = [
    `${grouped(run.generations)} of ${counted(run.plannedGenerations, 'generation')}`,
    `population ${grouped(run.population)}`,
    run.scenarioName,
    `team of ${run.team}`,
    `${run.preset} search`,
    ...(data ? [`${String(data.settings.functions)} functions`, `random seed ${data.seed}`] : []),
  ];
  const notice =
    run.error ??
    (run.stale ? 'These scores were made under other rules, so a test now may differ.' : undefined);
  return (
    <>
      <header className="pane-header run-header">
        <h2 className="ellipsis">{run.name}</h2>
        <StatusBadge run={run} />
        <span className="grow" />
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
      <p className="run-facts faint figure">{facts.join(' · ')}</p>
      {notice && (
        <p className="banner">
          <TriangleAlert /> {notice}
        </p>
      )}
    </>
  );
}
