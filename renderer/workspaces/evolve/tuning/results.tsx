import { Check, Lock, LockOpen, Play, Trophy } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';

import { InputError, required } from '#core/errors';
import { areProven, pickOutcomeText, seedOutcomeText } from '#core/evolution/outcome';
import type { PlayOff as Result, PlayOffRow } from '#core/evolution/search';
import type { GeneStatistics } from '#core/evolution/statistics';
import { type Gene, geneText, withValue } from '#core/evolution/tuning/genes';
import { lockedIn, type TuningSettings } from '#core/evolution/tuning/locks';
import { formatPrinted } from '#core/language/edits/format';
import { setParams } from '#core/language/edits/params';
import { applyChange } from '#core/language/edits/text-edit';
import type { Param } from '#core/language/program/program';
import { capitalised, counted, grouped } from '#core/wording';
import { parseResolved } from '#core/worlds/registry';

import { runCommand } from '../../../commands/command';
import { service } from '../../../connection/service';
import { LineChart } from '../../../panes/charts/LineChart';
import type { Line } from '../../../panes/charts/plot';
import { lineOver } from '../../../panes/runs/FitnessChart';
import { playing } from '../../../panes/runs/RunHeader';
import { archivedTreeOf, openArchivedTree } from '../../../state/archived-trees';
import { openWorld } from '../../../state/consent';
import {
  type Generation,
  isActive,
  type Run,
  type RunListing,
  useRun,
  whyStale,
} from '../../../state/runs';
import { TEST_COMMANDS } from '../../../state/tests';
import { archivedWorld } from '../../../state/worlds';
import { Button, IconButton } from '../../../ui/Button';
import { fitnessText } from '../../../ui/figures';
import { Empty } from '../../../ui/notices';
import { tell } from '../../../ui/toasts';
import type { ChartProps } from '../charts/TrendCharts';
import { applyParams, tunedTreeOf } from './tuned-tab';
import './tuning.css';

function geneIn({ genes }: Generation, place: number): GeneStatistics {
  return required(genes?.[place]);
}

function whyNoLock(run: RunListing): string | undefined {
  if (isActive(run)) return 'Pause the run to lock or unlock a gene.';
  const isOver = run.generations === run.plannedGenerations;
  return whyStale(run) ?? (isOver ? 'The run has no generation left. Extend it first.' : undefined);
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
  const own = required(tuning.genes[place]);
  const original = own.value;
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
  const toggle = playing(run, () =>
    service.runs.lock({
      id: run.id,
      locks: [{ gene: name, value: held === undefined ? value : null }],
    }),
  );
  const caption = (): ReactNode => (
    <span className="row">
      <span className="grow ellipsis">{own.unit === 'seconds' ? `${name}, in seconds` : name}</span>
      {held !== undefined && <span className="badge warn">Locked at {geneText(own, held)}</span>}
      <IconButton
        icon={held === undefined ? LockOpen : Lock}
        label={`Lock ${name}`}
        hint={
          held === undefined
            ? `Lock it at ${geneText(own, value)} from now on`
            : 'Let it be tuned again'
        }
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

/** The finalists and the untuned original, of which the user picks one. */
export function PlayOff({ run: listing }: ChartProps): ReactNode {
  const { data: run, error } = useRun(listing);
  const result = run?.champion?.playOff;
  if (run && result) return <Table key={run.generations} run={run} result={result} />;
  if (!error && listing.status === 'finished') return null;
  const advice = isActive(listing)
    ? 'When the last generation is done, its finalists play off, and the winner must beat the original.'
    : 'The run stopped before its play-off. Resume it to get one.';
  return <Empty icon={Trophy} title="No play-off yet" advice={error?.message ?? advice} />;
}

function Table({ run, result }: { readonly run: Run; readonly result: Result }): ReactNode {
  const { rows, winner } = result;
  const [picked, pick] = useState(winner);
  const { name, slot, params, summary } = required(rows[picked]);
  const place =
    slot === null
      ? { generation: 0, slot: 0 }
      : { generation: required(run.championAfter) - 1, slot };
  return (
    <>
      <div className="row tuning-bar">
        <p className="grow soft figure">{seedOutcomeText(run)}</p>
        <ValueActions run={run} name={name} params={params} place={place} />
      </div>
      <div className="play-off grow figure">
        <div className="scroll">
          <table aria-label="Play-off">
            <thead>
              <tr>
                <th scope="col">
                  By place, on{' '}
                  {counted(summary.episodes, run.champion?.seed ? 'fresh episode' : 'episode')}
                </th>
                <th scope="col">Fitness ({run.better} is better)</th>
                <th scope="col">95% interval</th>
              </tr>
            </thead>
            <tbody>
              {rows.map((row, at) => (
                <Finalist
                  key={row.name}
                  row={row}
                  isChampion={at === winner}
                  isPicked={at === picked}
                  onPick={() => pick(at)}
                />
              ))}
            </tbody>
          </table>
        </div>
        <div className="scroll">
          <Values name={name} params={params} genes={required(run.settings.tuning).genes} />
        </div>
      </div>
    </>
  );
}

interface FinalistProps {
  readonly row: PlayOffRow;
  readonly isChampion: boolean;
  readonly isPicked: boolean;
  readonly onPick: () => void;
}

function Finalist({ row, isChampion, isPicked, onPick }: FinalistProps): ReactNode {
  const { fitness, fitnessLow, fitnessHigh } = row.summary;
  return (
    <tr className="finalist">
      <th scope="row">
        <label className="row">
          <input type="radio" name="finalist" checked={isPicked} onChange={onPick} />
          {row.name}
          {isChampion && <span className="badge good">Champion</span>}
        </label>
      </th>
      <td>{fitnessText(fitness)}</td>
      <td className="faint">
        {fitnessText(fitnessLow)} to {fitnessText(fitnessHigh)}
      </td>
    </tr>
  );
}

interface ValuesProps {
  readonly name: string;
  readonly params: readonly Param[];
  readonly genes: readonly Gene[];
}

function Values({ name, params, genes }: ValuesProps): ReactNode {
  return (
    <table aria-label="Values">
      <thead>
        <tr>
          <th scope="col">Gene</th>
          <th scope="col">Original</th>
          <th scope="col">{name}</th>
        </tr>
      </thead>
      <tbody>
        {genes.map((gene, place) => {
          const { value } = required(params[place]);
          return (
            <tr key={gene.name}>
              <th scope="row">{gene.name}</th>
              <td className="faint">{geneText(gene, gene.value)}</td>
              <td className={value === gene.value ? 'faint' : undefined}>
                {geneText(gene, value)}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

interface ValueActionsProps {
  readonly run: Run;
  /** What the buttons call these values, such as "the best". */
  readonly name: string;
  readonly params: readonly Param[];
  /** Where the archive has them. */
  readonly place: { readonly generation: number; readonly slot: number };
}

/** Replays the run's tree with some values, in a tab of its own, or writes them into the user's. */
function ValueActions({ run, name, params, place }: ValueActionsProps): ReactNode {
  const tree = required(run.seeds[0]);
  const watch = async (): Promise<void> => {
    const original = tunedTreeOf(run);
    const text = applyChange(original.source.text, setParams(original, params));
    const tuned = parseResolved(text, archivedWorld(run), tree.name);
    await openArchivedTree(archivedTreeOf(run, formatPrinted(tuned), place));
    runCommand(TEST_COMMANDS.watch);
  };
  const [isChecking, setChecking] = useState(false);
  const isProven = areProven(run, params);
  const checkAndApply = async (): Promise<void> => {
    if (!(await openWorld(run.world))) return;
    setChecking(true);
    const checked = await service.picks
      .check({ id: run.id, values: params.map(({ value }) => value) })
      .finally(() => setChecking(false));
    const outcome = pickOutcomeText(capitalised(name), checked);
    if (!checked.isBetter) throw new InputError(`${outcome} ${tree.name} was left as it is.`);
    await applyParams(run, params);
    tell(outcome);
  };
  return (
    <>
      <Button icon={Play} label={`Watch ${name}`} action={watch} />
      <Button
        look={run.status === 'finished' ? 'primary' : 'plain'}
        icon={Check}
        label={isChecking ? 'Testing…' : `Apply ${name}`}
        blocked={isChecking ? 'These values are playing against the original’s.' : undefined}
        hint={
          isProven
            ? `Write these values into ${tree.name}, as one undo step`
            : `Test these values, and write them into ${tree.name} if they beat the original’s`
        }
        action={isProven ? () => applyParams(run, params) : checkAndApply}
      />
    </>
  );
}
