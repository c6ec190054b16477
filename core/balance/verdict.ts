import { quantityText, spanText } from '../analysis/quantities';
import { required } from '../errors';
import { counted } from '../wording';
import type { Balance } from './balance';
import type { CurvePoint } from './search';

/** What a balancing found, and what to do if that is not the target. Every host says the same. */
export function verdictOf(balance: Balance, name = balance.setting.name): string {
  const { measure, curve, nearest, jump, check, tolerance } = balance;
  const { label } = measure;
  const text = (value: number): string => quantityText(measure, value);
  const target = text(balance.target);
  if (check) {
    const { interval, summary } = check;
    return (
      `${name} = ${nearest.value} meets the target of ${target}. ${label} is ${text(interval.mean)} there ` +
      `(95% interval ${spanText(measure, interval)}, on ${counted(summary.episodes, 'fresh episode')}).`
    );
  }

  const at = ({ mean, value }: CurvePoint): string => `${text(mean)} at ${value}`;
  const [first, last] = [required(curve[0]), required(curve.at(-1))];
  const reach =
    measure.kind === 'outcome'
      ? counted(Number((tolerance * 100).toPrecision(6)), 'point')
      : String(tolerance);
  const surely = Math.abs(nearest.mean - balance.target) <= tolerance ? 'surely ' : '';
  const refusal = `The target of ${target} is out of reach: no value of ${name} from ${first.value} to ${last.value} comes ${surely}within ${reach} of it.`;
  if (jump)
    return `${refusal} ${label} jumps from ${at(jump[0])} to ${at(jump[1])}. Vary a finer setting, or allow a wider tolerance.`;
  if (curve.every(({ low, high }) => low <= nearest.high && high >= nearest.low))
    return `${refusal} ${label} stays near ${text(nearest.mean)} throughout. Vary another setting.`;
  const isAtEnd = [first, last].some(
    ({ low, high }) => low <= nearest.mean && high >= nearest.mean,
  );
  const advice = isAtEnd ? 'Try a wider range, or another setting.' : 'Vary another setting.';
  return `${refusal} ${label} comes nearest with ${at(nearest)}. ${advice}`;
}
