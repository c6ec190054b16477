import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import { ECJ_PRESET } from '#core/formats/names';
import { capitalised, counted, grouped } from '#core/wording';

import { service } from '../../connection/service';
import { useBackend } from '../../state/backend';
import {
  changedSearchValues,
  isActive,
  progressText,
  type Run,
  type RunListing,
  useRun,
} from '../../state/runs';
import { Button } from '../../ui/Button';
import { changing, RunControls } from './RunControls';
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

function settingsOf(run: Run): string[] {
  const { settings, seeds, alsoTrainOn } = run;
  const { team, sharedTree, functions, seed, tuning } = settings;
  if (run.preset === ECJ_PRESET) return team > 1 ? [`team of ${team}`] : [];
  return [
    ...Object.entries(changedSearchValues(run)).map(([key, value]) => `${key} ${value}`),
    team > 1 && `team of ${team}${sharedTree ? ' sharing a tree' : ''}`,
    tuning
      ? counted(tuning.genes.length, 'gene')
      : `${typeof functions === 'string' ? functions : 'chosen'} functions`,
    alsoTrainOn.length > 0 && `trains on ${alsoTrainOn.length + 1} scenarios`,
    !tuning && (seeds.length > 0 ? counted(seeds.length, 'seed tree') : 'unseeded'),
    `random seed ${seed}`,
  ].filter((fact) => fact !== false);
}

export function RunHeader({
  run,
  children,
}: {
  readonly run: RunListing;
  readonly children?: ReactNode;
}): ReactNode {
  const { data } = useRun(run);
  const { cluster } = run;
  const finals = data?.champion?.episodes;
  const facts = [
    `${grouped(run.generations)} of ${counted(run.plannedGenerations, 'generation')}`,
    counted(run.episodes, 'episode') +
      (finals === undefined ? '' : ` and ${grouped(finals)} for the champion`),
    `population ${grouped(run.population)}`,
    run.scenarioName,
    run.preset === ECJ_PRESET ? 'from ECJ' : `${run.preset} ${run.isTuning ? 'tuning' : 'search'}`,
    ...(data ? settingsOf(data) : []),
  ];
  return (
    <>
      <header className="pane-header run-header">
        <h2 className="ellipsis" title={run.name}>
          {run.name}
        </h2>
        <StatusBadge run={run} />
        <span className="grow" />
        <RunControls run={run} />
        {children}
        {isActive(run) && <progress aria-label="Progress" value={run.progress} />}
      </header>
      <p className="run-facts faint figure">
        {run.status === 'running' && <strong>{progressText(run)} · </strong>}
        {cluster && cluster.workers > 0 && (
          <strong title={cluster.address}>
            {counted(cluster.workers, 'cluster worker')}, {counted(cluster.threads, 'thread')}{' '}
            ·{' '}
          </strong>
        )}
        {facts.map((fact) => fact.replaceAll(' ', '\u00A0')).join(' · ')}
      </p>
      <RunNotices run={run} />
    </>
  );
}

const STALE = 'These scores were made under other rules, so a test now may differ.';

/** What is wrong with a run or its cluster, and the way on without the cluster. */
export function RunNotices({ run }: { readonly run: RunListing }): ReactNode {
  const { id, error, stale, cluster } = run;
  const isCluster = useBackend((backend) => backend.isCluster);
  const notices = [
    error ?? (stale ? STALE : cluster?.trouble),
    ...(cluster?.refusals ?? []),
  ].filter(Boolean);
  if (notices.length === 0) return null;
  const isStuck = Boolean(cluster?.trouble) || (isCluster && error !== null && !stale);
  const moveHere = async (): Promise<void> => {
    await service.runs.pause({ id });
    await service.runs.resume({ id });
  };
  return (
    <div className="banner run-notices" role="status">
      <TriangleAlert />
      <div className="grow">
        {notices.map((notice) => (
          <p key={notice}>{notice}</p>
        ))}
      </div>
      {isStuck && (
        <Button
          label="Use this machine"
          hint="Go on without the cluster, to the same result"
          onClick={changing(moveHere)}
        />
      )}
    </div>
  );
}
