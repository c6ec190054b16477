import { Lock, LockOpen } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';

import { required } from '#core/errors';
import type { GeneStatistics } from '#core/evolution/statistics';
import { withValue } from '#core/evolution/tuning/genes';
import { lockedIn, type TuningSettings } from '#core/evolution/tuning/locks';
import type { Param } from '#core/language/program/program';
import { grouped } from '#core/wording';

import { service } from '../../../connection/service';
import { LineChart } from '../../../panes/charts/LineChart';
import type { Line } from '../../../panes/charts/plot';
import { lineOver } from '../../../panes/runs/FitnessChart';
import { changing } from '../../../panes/runs/RunControls';
import { type Generation, isActive, type RunListing, useRun, whyStale } from '../../../state/runs';
import { Button } from '../../../ui/Button';
import type { ChartProps } from '../charts/TrendCharts';
import { ValueActions } from './ValueActions';
import './tuning.css';

function geneIn({ genes }: Generation, place: number): GeneStatistics {
  return required(genes?.[place]);
}

function whyNoLock(run: RunListing): string | undefined {
  if (isActive(run)) return 'Pause the run to lock or unlock a gene.';
  if (run.stale) return whyStale(run);
  const isOver = run.generations === run.plannedGenerations;
  return isOver ? 'The run has no generation left. Extend it first.' : undefined;
}

/** Each gene by generation, with its lock. */
export function GeneCharts(props: ChartProps): ReactNode {
  const { run: listing, generations, marked = -1 } = props;
  const run = useRun(listing).data;
  const tuning = run?.settings.tuning;
  if (!run || !tuning) return null;
  const shown = required(generations[marked] ?? generations.at(-1));
  const { generation, bestSlot: slot } = shown;
  const best = tuning.genes.map((gene, place) => withValue(gene, geneIn(shown, place).best));
  return (
    <>
      <div className="row tuning-bar">
        <p className="grow soft">
          {listing.status === 'paused'
            ? `Watch the best of generation ${grouped(generation)}, lock the genes that it has right, and resume.`
            : `The best of generation ${grouped(generation)}, and the population's mean and range.`}
        </p>
        <ValueActions run={run} name="the best" params={best} place={{ generation, slot }} />
      </div>
      <div className="trend-grid gene-grid grow scroll">
        {best.map((gene, place) => (
          <GeneChart key={gene.name} {...props} tuning={tuning} gene={gene} place={place} />
        ))}
      </div>
    </>
  );
}

interface GeneChartProps extends ChartProps {
  readonly tuning: TuningSettings;
  /** With the value at which its button would lock it. */
  readonly gene: Param;
  readonly place: number;
}

function GeneChart(props: GeneChartProps): ReactNode {
  const { run, generations, marked, onPick, tuning, gene, place } = props;
  const { name, value, least, greatest } = gene;
  const original = required(tuning.genes[place]).value;
  const lines = useMemo((): Line[] => {
    const over = (label: string, key: keyof GeneStatistics): Line =>
      lineOver(generations, label, (each) => geneIn(each, place)[key]);
    const band = { low: over('', 'least').y, high: over('', 'greatest').y };
    return [
      over('Best', 'best'),
      { ...over('Mean', 'mean'), dashed: true, band },
      { ...lineOver(generations, 'Original', () => original), dashed: true, colour: 'text-faint' },
    ];
  }, [generations, place, original]);
  const held = lockedIn(tuning).get(name);
  const toggle = changing(() =>
    service.runs.lock({
      id: run.id,
      locks: [{ gene: name, value: held === undefined ? value : null }],
    }),
  );
  const caption = (): ReactNode => (
    <span className="row">
      <span className="grow ellipsis">{name}</span>
      {held !== undefined && <span className="badge warn">Locked at {held}</span>}
      <Button
        look="icon"
        icon={held === undefined ? LockOpen : Lock}
        label={`Lock ${name}`}
        hint={held === undefined ? `ToolState it at ${value} from now on` : 'Let it be tuned again'}
        aria-pressed={held !== undefined}
        blocked={whyNoLock(run)}
        onClick={toggle}
      />
    </span>
  );
  return (
    <LineChart
      title={name}
      caption={caption}
      quantity={name}
      lines={lines}
      format={(y) => String(Number(y.toPrecision(Number.isInteger(y) ? 15 : 4)))}
      xRange={[0, run.plannedGenerations - 1]}
      yRange={[least, greatest]}
      marks={tuning.locks
        .filter((lock) => lock.gene === name)
        .filter((lock, at, own) => own[at + 1]?.generation !== lock.generation)
        .map((lock) => ({
          x: Math.max(0, lock.generation - 1),
          label: lock.value === null ? 'Unlocked' : 'Locked',
        }))}
      marked={marked}
      onPick={onPick}
    />
  );
}
