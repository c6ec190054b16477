import { ArrowUpToLine, Bug, PencilRuler, X } from 'lucide-react';
import type { ReactNode } from 'react';

import {
  type Comparison,
  type Difference,
  VERDICT_WORDS,
  worstEpisode,
} from '#core/analysis/paired';
import type { Summary } from '#core/analysis/summary';
import { nodeCount } from '#core/language/program/program';
import { capitalised, counted, grouped } from '#core/wording';
import type { Scenario } from '#core/worlds/world';

import { Button, IconButton } from '../../ui/Button';
import { fitnessText, signedText } from '../../ui/figures';
import { CONTENDERS } from './contenders';
import { IntervalPlot, type Span, spanOf } from './IntervalPlot';
import { Letter } from './Letter';
import type { Standing } from './scoring';
import { debugEpisode } from './view';

const BADGES = { better: 'badge good', worse: 'badge bad', close: 'badge', identical: 'badge' };

function intervalOf({ fitness, fitnessLow, fitnessHigh }: Summary): Difference {
  return { mean: fitness, low: fitnessLow, high: fitnessHigh };
}

interface ScoreboardProps {
  readonly standings: readonly Standing[];
  readonly scenario: Scenario;
}

export function Scoreboard({ standings, scenario }: ScoreboardProps): ReactNode {
  const spans = {
    fitness: spanOf(standings.flatMap(({ result }) => (result ? intervalOf(result.summary) : []))),
    difference: spanOf([
      { low: 0, high: 0 },
      ...standings.flatMap(({ comparison }) => comparison?.difference ?? []),
    ]),
  };
  return (
    <div className="scoreboard figure" role="table" aria-label="Contenders">
      <div className="list-head" role="row">
        <span role="columnheader">Tree</span>
        <span role="columnheader">Fitness and its 95% interval, {scenario.better} is better</span>
        <span role="columnheader">Difference from A on the same seeds</span>
        <span role="columnheader">Verdict against A</span>
        <span role="columnheader">
          <span className="unseen">Actions</span>
        </span>
      </div>
      {standings.map((standing) => (
        <Row
          key={standing.contender.id}
          standing={standing}
          spans={spans}
          firstIsStale={standings[0]?.stale ?? false}
        />
      ))}
    </div>
  );
}

interface RowProps {
  readonly standing: Standing;
  readonly spans: { readonly fitness: Span; readonly difference: Span };
  readonly firstIsStale: boolean;
}

function Row({ standing, spans, firstIsStale }: RowProps): ReactNode {
  const { contender, place, result, comparison, stale, running, fault } = standing;
  const { name } = contender.file;
  return (
    <div className="contender" role="row" aria-label={name} data-place={place}>
      <div className="row" role="rowheader">
        <Letter place={place} />
        <div className="column">
          <span className="row">
            <strong className="ellipsis" title={contender.file.path ?? name}>
              {name}
            </strong>
            {result && stale && <span className="badge warn">Out of date</span>}
          </span>
          <span className={fault ? 'danger ellipsis' : 'faint ellipsis'} title={fault}>
            {fault ?? factsOf(standing)}
          </span>
        </div>
      </div>
      <div className="estimate" role="cell" data-stale={stale}>
        {result ? (
          <Estimate label="Fitness" interval={intervalOf(result.summary)} span={spans.fitness} />
        ) : (
          <span className="faint">{running ? 'Playing…' : 'Not played'}</span>
        )}
      </div>
      <div className="estimate" role="cell" data-stale={stale || firstIsStale}>
        {place === 0 && <span className="faint">The baseline</span>}
        {comparison && (
          <Estimate
            label="Difference"
            interval={comparison.difference}
            span={spans.difference}
            signed
          />
        )}
      </div>
      <div className="column verdict" role="cell" data-stale={stale || firstIsStale}>
        {comparison && <VerdictView comparison={comparison} />}
      </div>
      <Actions standing={standing} />
    </div>
  );
}

function factsOf({ contender, result }: Standing): string {
  if (!result) return contender.origin;
  const { trees } = result.program;
  const team = trees.length > 1 ? [`team of ${trees.length}`] : [];
  return [counted(nodeCount(result.program), 'node'), ...team, contender.origin].join(' · ');
}

interface EstimateProps {
  readonly label: string;
  readonly interval: Difference;
  readonly span: Span;
  readonly signed?: boolean;
}

function Estimate({ label, interval, span, signed }: EstimateProps): ReactNode {
  const widest = Math.max(-interval.low, interval.high);
  const text = (value: number): string =>
    (signed && value !== 0 ? signedText : fitnessText)(value, widest);
  return (
    <>
      <div className="column">
        <output aria-label={label}>{text(interval.mean)}</output>
        <span className="faint">
          {text(interval.low)} to {text(interval.high)}
        </span>
      </div>
      <IntervalPlot interval={interval} span={span} showZero={signed} />
    </>
  );
}

function VerdictView({ comparison }: { readonly comparison: Comparison }): ReactNode {
  const { verdict, wins, losses, ties } = comparison;
  const tally = `Wins ${grouped(wins)}, loses ${grouped(losses)}, ties ${grouped(ties)}`;
  return (
    <>
      <span className={BADGES[verdict]}>{capitalised(VERDICT_WORDS[verdict])}</span>
      <span className="faint ellipsis" title={tally}>
        {tally}
      </span>
    </>
  );
}

function Actions({ standing }: { readonly standing: Standing }): ReactNode {
  const { contender, place, result, stale, fault } = standing;
  const debugWorst = async (): Promise<void> => {
    if (result) await debugEpisode(contender, worstEpisode(result.scenario, result.scores));
  };
  return (
    <div className="row actions" role="cell">
      <Button
        icon={Bug}
        label="Worst episode"
        hint="Play its worst episode in Design, with the debugger"
        blocked={fault ?? (stale ? 'Its episodes must be played first.' : undefined)}
        action={debugWorst}
      />
      <IconButton
        icon={PencilRuler}
        label="Open in Design"
        onClick={() => CONTENDERS.openInDesign(contender)}
      />
      <IconButton
        icon={ArrowUpToLine}
        label="Make it the baseline"
        blocked={place === 0 ? 'It is the baseline already.' : undefined}
        onClick={() => CONTENDERS.putFirst(contender)}
      />
      <IconButton icon={X} label="Remove" onClick={() => CONTENDERS.remove(contender.id)} />
    </div>
  );
}
