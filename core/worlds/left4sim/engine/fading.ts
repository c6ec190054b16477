import type { Settings } from '../scenario/settings';

/** What a stimulus is multiplied by. The factors are scaled to whole numbers, so fields compare exactly. */
export interface Fading {
  readonly byAge: Float64Array;
  readonly byDistance: Float64Array;
  /** What that scales the field by. */
  readonly scale: number;
}

function leastCommonMultiple(numbers: readonly number[]): number {
  const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
  return numbers.reduce((multiple, next) => (multiple * next) / divisor(multiple, next), 1);
}

export function fadingOf({ range, fade }: Settings['stimuli']): Fading {
  const divisors = Array.from({ length: range + 1 }, (_, away) => 1 + away);
  const [ageScale, distanceScale] = [leastCommonMultiple(fade), leastCommonMultiple(divisors)];
  return {
    byAge: Float64Array.from(fade, (divisor) => ageScale / divisor),
    byDistance: Float64Array.from(divisors, (divisor) => distanceScale / divisor),
    scale: ageScale * distanceScale,
  };
}
