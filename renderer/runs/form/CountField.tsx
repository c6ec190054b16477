import type { ReactNode } from 'react';

import { GREATEST_SEED, MOST_EPISODES } from '#core/analysis/episodes';
import { MOST_GENERATIONS } from '#core/evolution/problem';
import { LIMITS } from '#core/limits';

import { CountInput, Field } from '../../ui/Field';

const COUNTS = {
  population: ['Population', 2, LIMITS.population],
  generations: ['Generations', 1, MOST_GENERATIONS],
  budget: ['Episode budget', 1, Number.MAX_SAFE_INTEGER],
  team: ['Team size', 1, LIMITS.team],
  seed: ['Random seed', 0, GREATEST_SEED],
  repeats: ['Repeats', 1, LIMITS.repeats],
  championEpisodes: ['Champion episodes', 1, MOST_EPISODES],
} as const;

export type CountKey = keyof typeof COUNTS;

interface CountFieldProps {
  readonly of: CountKey;
  readonly value: number;
  readonly onChange: (value: number) => void;
}

/** One of a run's whole-numbered settings, with its label and its limits. */
export function CountField({ of, value, onChange }: CountFieldProps): ReactNode {
  const [label, least, greatest] = COUNTS[of];
  return (
    <Field label={label}>
      <CountInput value={value} least={least} greatest={greatest} onChange={onChange} />
    </Field>
  );
}
