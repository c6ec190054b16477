import { ChevronsRight, GitBranchPlus, Pause, Play, Square, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import { ECJ_PRESET } from '#core/formats/names';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import { LIMITS } from '#core/limits';
import { capitalised, counted, grouped } from '#core/wording';
import type { World } from '#core/worlds/world';

import { service } from '../../connection/service';
import { onBackend, useBackend } from '../../state/backend';
import { openWorld } from '../../state/consent';
import {
  changedSearchValues,
  isActive,
  progressText,
  refreshRuns,
  type Run,
  type RunListing,
  useRun,
  useRunWorld,
  whyStale,
} from '../../state/runs';
import { Button, IconButton } from '../../ui/Button';
import { showForm } from '../../ui/dialogs';
import { CountInput, Field } from '../../ui/Field';
import { attempt, tell } from '../../ui/toasts';
import { pickTrees } from '../pickers/TreePicker';
import { seedFrom, seedRequestOf, SeedUseFields } from './seed';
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

export function StatusBadge({ run }: { readonly run: Pick<RunListing, 'status'> }): ReactNode {
  return <span className={`badge ${TONES[run.status]}`}>{capitalised(run.status)}</span>;
}

const SET_WORDS = { all: 'all', thesis: 'thesis', tasks: 'task' };

function settingsOf(run: Run): string[] {
  const { settings, seeds, alsoTrainOn } = run;
  const { team, sharedTree, functions, seed, tuning, objectives } = settings;
  if (run.preset === ECJ_PRESET) return team > 1 ? [`team of ${team}`] : [];
  return [
    objectives !== undefined && objectives.join(', '),
    ...Object.entries(changedSearchValues(run)).map(([key, value]) => `${key} ${value}`),
    team > 1 && `team of ${team}${sharedTree ? ' sharing a tree' : ''}`,
    tuning
      ? counted(tuning.genes.length, 'gene')
      : `${typeof functions === 'string' ? SET_WORDS[functions] : 'chosen'} functions`,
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
  const world = useRunWorld(run);
  const { cluster } = run;
  const finals = data?.champion?.episodes;
  const facts = [
    `${grouped(run.generations)} of ${counted(run.plannedGenerations, 'generation')}`,
    counted(run.episodes, 'episode') +
      (finals === undefined ? '' : ` and ${grouped(finals)} for the champion`),
    `population ${grouped(run.population)}`,
    world?.version ? `${world.title}, ${run.scenarioName} scenario` : run.scenarioName,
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

/** For a score that another version of its world made. */
export function StaleBadge(): ReactNode {
  return (
    <span className="badge warn" title="Its world has changed or gone since it was scored.">
      Stale
    </span>
  );
}

function staleNotice(run: RunListing): string {
  if (!isVocabularyPath(run.world))
    return 'These scores were made under other rules, so a test now may differ.';
  if (isActive(run))
    return 'Its world has changed since it began. Pause and resume it to take that in.';
  const notice = 'Its world has changed or gone since these scores were made';
  return whyStale(run)
    ? `${notice}, so a test now may differ.`
    : `${notice}. Resume goes on with the present version.`;
}

/** What is wrong with a run or its cluster, and the way on without the cluster. */
function RunNotices({ run }: { readonly run: RunListing }): ReactNode {
  const { id, error, stale, cluster } = run;
  const isCluster = useBackend((backend) => backend.isCluster);
  const isOwn = isVocabularyPath(run.world);
  const notices = [
    error ?? (stale ? undefined : cluster?.trouble),
    stale && (isOwn || error === null) && staleNotice(run),
    ...(cluster?.refusals ?? []),
  ].flatMap((notice) => notice || []);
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
          onClick={playing(run, moveHere)}
        />
      )}
    </div>
  );
}

/** The click handler of something that changes a run. */
export function changing(work: () => Promise<unknown>): () => void {
  return () => attempt(() => work().finally(refreshRuns));
}

/** As `changing`, for what plays the run's world, and so may first need the user's consent. */
export function playing(run: RunListing, work: (world: World) => Promise<unknown>): () => void {
  return changing(async () => {
    const world = await openWorld(run.world);
    if (world) await work(world);
  });
}

function RunControls({ run }: { readonly run: RunListing }): ReactNode {
  const { id, status } = run;
  const stale = whyStale(run);
  const place = useBackend(({ isCluster }) => (isCluster ? " on the run form's cluster" : ''));
  const toggle = isActive(run)
    ? changing(() => service.runs.pause({ id }))
    : playing(run, () => onBackend((where) => service.runs.resume({ id, ...where })));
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
          onClick={toggle}
        />
      )}
      <span className="row" style={{ gap: 2, flex: 'none' }}>
        {(isActive(run) || status === 'paused') && (
          <IconButton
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
          onClick={playing(run, () => extendRun(run))}
        />
        {!run.isTuning && (
          <IconButton
            icon={GitBranchPlus}
            label="Add a tree to the run…"
            blocked={isActive(run) ? 'Pause the run to add a tree to it.' : stale}
            onClick={playing(run, (world) => addTreeTo(run, world))}
          />
        )}
      </span>
    </>
  );
}

async function extendRun({ id, plannedGenerations }: RunListing): Promise<void> {
  const room = LIMITS.generations - plannedGenerations;
  await showForm({
    title: 'Extend the run',
    detail:
      `It is planned for ${counted(plannedGenerations, 'generation')}. ` +
      `It goes on at once, and chooses its champion at the new end.`,
    confirm: 'Extend',
    initial: Math.min(room, Math.ceil(plannedGenerations / 2)),
    fields: (generations, change) => (
      <Field label="Generations to add">
        <CountInput value={generations} least={1} greatest={room} onChange={change} />
      </Field>
    ),
    onSubmit: (generations) =>
      onBackend((where) => service.runs.extend({ id, generations, ...where })),
  });
}

async function addTreeTo({ id, generations }: RunListing, world: World): Promise<void> {
  const picked = await pickTrees({
    title: 'Add a tree to the run',
    placeholder: 'Add a tab, a file, an archived tree or an example to the run',
    world,
  });
  for (const { source } of picked) {
    // oxlint-disable-next-line no-await-in-loop -- one dialog at a time
    await showForm({
      title: `Add ${source.name}`,
      detail: `It joins generation ${grouped(generations)} when the run is resumed.`,
      confirm: 'Add',
      initial: seedFrom(source),
      fields: (seed, change) => <SeedUseFields seed={seed} onChange={change} />,
      async onSubmit(seed) {
        const warnings = await service.runs.addSeed({ id, seed: seedRequestOf(seed, world) });
        tell([`${seed.name} was added. Resume the run to go on.`, ...warnings].join('\n'));
      },
    });
  }
}
