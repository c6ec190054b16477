import { Equal, Trophy, X } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';

import type { Summary } from '#core/analysis/summary';
import { counted } from '#core/wording';
import { TIMED_OUT } from '#core/worlds/own/columns';
import { type Measure, outcomesOf, type World } from '#core/worlds/world';

import { amountText, fitnessText, percentText, signedText } from '../../ui/figures';
import './results.css';

const TONES = {
  good: { icon: Trophy, series: 1 },
  even: { icon: Equal, series: 4 },
  bad: { icon: X, series: 3 },
} as const;

/** Outcomes without a tone take the series' colours in the order in which their world lists them. */
export function outcomeColour({ measures }: World, key: string): string {
  const outcomes = measures.filter(({ kind }) => kind === 'outcome');
  const index = outcomes.findIndex((outcome) => outcome.key === key);
  const tone = outcomes[index]?.tone;
  return `series-${tone ? TONES[tone].series : (index % 4) + 1}`;
}

export function OutcomeMark({
  world,
  outcome,
}: {
  readonly world: World;
  readonly outcome: string;
}): ReactNode {
  const colour = `var(--${outcomeColour(world, outcome)})`;
  const tone = world.measures.find(({ key }) => key === outcome)?.tone;
  if (!tone) return <span className="swatch" style={{ background: colour }} />;
  const Icon = TONES[tone].icon;
  return <Icon className="outcome-icon" style={{ color: colour }} />;
}

export function outcomeStyle(world: World, key: string): CSSProperties {
  return { background: `var(--${outcomeColour(world, key)})` };
}

interface ScoreViewProps {
  readonly world: World;
  readonly better: 'lower' | 'higher';
  readonly summary: Summary;
  /** What the episodes were of, where the controls beside it may since have changed. */
  readonly played?: string;
  /** An earlier fitness on the same episodes, to show the change from. */
  readonly before?: number;
}

export function ScoreView({ world, better, summary, played, before }: ScoreViewProps): ReactNode {
  const { fitness, fitnessLow, fitnessHigh, episodes, measures } = summary;
  return (
    <div className="score figure">
      <div>
        <h3 className="soft">Fitness, {better} is better</h3>
        <div className="row">
          <output className="score-fitness" aria-label="Fitness">
            {fitnessText(fitness)}
          </output>
          {before !== undefined && <Change by={fitness - before} better={better} />}
        </div>
        <p className="faint">
          {episodes > 1 && fitnessLow === fitnessHigh
            ? 'The same in every episode'
            : `95%: ${fitnessText(fitnessLow, fitness)} to ${fitnessText(fitnessHigh, fitness)}`}
        </p>
        <p className="faint score-played">
          {counted(episodes, 'episode')}
          {played && ` of ${played}`}
        </p>
      </div>
      <Outcomes world={world} measures={measures} />
    </div>
  );
}

function Change({
  by,
  better,
}: {
  readonly by: number;
  readonly better: 'lower' | 'higher';
}): ReactNode {
  if (Math.abs(by) < 0.0005) return <span className="badge">no change</span>;
  const improved = by < 0 === (better === 'lower');
  return (
    <span
      className={improved ? 'badge good' : 'badge bad'}
      title="The change since the last test, on the same episodes"
    >
      {signedText(by)} {improved ? 'better' : 'worse'}
    </span>
  );
}

interface MeasuresProps {
  readonly world: World;
  readonly measures: Summary['measures'];
}

/** The headings of a world's details, in order. */
export function groupsOf({ measures }: World): string[] {
  return [...new Set(measures.flatMap(({ group }) => group ?? []))];
}

function amountsText(amounts: readonly Measure[], values: Summary['measures']): string {
  return amounts
    .map(({ key, label }) => `${label} ${amountText(values[key] ?? 0)}`.replaceAll(' ', '\u00A0'))
    .join(' · ');
}

/** In a world without outcomes, the amounts take their place. */
function Amounts({
  amounts,
  measures,
}: Pick<MeasuresProps, 'measures'> & { readonly amounts: readonly Measure[] }): ReactNode {
  const timedOut = measures[TIMED_OUT] ?? 0;
  return (
    <div className="score-outcomes">
      {amounts.length > 0 && (
        <dl>
          {amounts.map(({ key, label }) => (
            <div key={key} className="row">
              <dt className="soft ellipsis">{label}</dt>
              <dd aria-label={label}>{amountText(measures[key] ?? 0)}</dd>
            </div>
          ))}
        </dl>
      )}
      {timedOut > 0 && <p className="faint">{percentText(timedOut)} reached the turn limit.</p>}
    </div>
  );
}

export function Outcomes({ world, measures }: MeasuresProps): ReactNode {
  const outcomes = outcomesOf(world);
  const amounts = world.measures.filter(({ kind }) => kind === 'amount');
  if (outcomes.length === 0) return <Amounts amounts={amounts} measures={measures} />;
  return (
    <div className="score-outcomes">
      <OutcomeBar world={world} measures={measures} />
      <dl>
        {outcomes.map(({ key, label }) => (
          <div key={key} className="row">
            <dt className="row soft grow">
              <OutcomeMark world={world} outcome={key} />
              <span className="ellipsis">{label}</span>
            </dt>
            <dd aria-label={label}>{percentText(measures[key] ?? 0)}</dd>
          </div>
        ))}
      </dl>
      <p className="faint">
        {amountsText(
          amounts.filter(({ group }) => !group),
          measures,
        )}
      </p>
      {groupsOf(world).map((title) => (
        <details key={title} className="measure-group faint">
          <summary>{title}</summary>
          <p>
            {amountsText(
              amounts.filter(({ group }) => group === title),
              measures,
            )}
          </p>
        </details>
      ))}
    </div>
  );
}

export function OutcomeBar({ world, measures }: MeasuresProps): ReactNode {
  const outcomes = outcomesOf(world).filter(({ key }) => measures[key]);
  if (outcomes.length === 0) return null;
  const text = outcomes
    .map(({ key, label }) => `${label} ${percentText(measures[key] ?? 0)}`)
    .join(', ');
  return (
    <span className="outcome-bar" role="img" aria-label={text} title={text}>
      {outcomes.map(({ key }) => (
        <span
          key={key}
          style={{ ...outcomeStyle(world, key), flexGrow: (measures[key] ?? 0) * 100 }}
        />
      ))}
    </span>
  );
}
