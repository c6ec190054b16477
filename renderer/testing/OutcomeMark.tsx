import { Equal, Trophy, X } from 'lucide-react';
import type { ReactNode } from 'react';

import type { World } from '#core/worlds/world';

import './testing.css';

const TONES = {
  good: { icon: Trophy, series: 1 },
  even: { icon: Equal, series: 4 },
  bad: { icon: X, series: 3 },
} as const;

/** Outcomes without a tone take the series' colours in the order in which their world lists them. */
export function outcomeInk({ measures }: World, key: string): string {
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
  const colour = `var(--${outcomeInk(world, outcome)})`;
  const tone = world.measures.find(({ key }) => key === outcome)?.tone;
  if (!tone) return <span className="swatch" style={{ background: colour }} />;
  const Icon = TONES[tone].icon;
  return <Icon className="outcome-icon" style={{ color: colour }} />;
}
