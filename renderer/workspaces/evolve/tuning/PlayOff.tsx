import { Trophy } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { required } from '#core/errors';
import { seedOutcomeText } from '#core/evolution/outcome';
import type { PlayOff as Result, PlayOffRow } from '#core/evolution/search';
import type { Param } from '#core/language/program/program';
import { counted } from '#core/wording';

import { isActive, type Run, useRun } from '../../../state/runs';
import { Empty } from '../../../ui/Empty';
import { fitnessText } from '../../../ui/figures';
import type { ChartProps } from '../charts/TrendCharts';
import { ValueActions } from './ValueActions';
import './tuning.css';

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
  readonly genes: readonly Param[];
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
              <td className="faint">{gene.value}</td>
              <td className={value === gene.value ? 'faint' : undefined}>{value}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
