import { assertEpisodes, assertSeed, episodeSeeds } from '../analysis/episodes';
import { type Interval, marginOf } from '../analysis/interval';
import { mean, standardDeviation, sum } from '../analysis/moments';
import { intervalOf, quantitiesOf, quantityNamed, valuesIn } from '../analysis/quantities';
import { summarise, type Summary } from '../analysis/summary';
import { InputError, required } from '../errors';
import { deriveSeed } from '../random';
import type { JsonObject } from '../worlds/files/editing';
import { type EpisodeTable, type Measure, type Scenario, usualEpisodesOf } from '../worlds/world';
import { type CurvePoint, type Finding, PRECISION, TargetSearch } from './search';
import { type NumericSetting, SettingRange } from './setting';

/** For a rate, this is three points. For an amount, it is a share of its size. */
const USUAL_TOLERANCE = 0.03;
const SWEEP_STEPS = 10;
/** A value's first episodes, as a share of a world's usual test. */
const FIRST_SHARE = 0.15;
const FEWEST_FIRST = 30;
/** Keeps the search's episodes apart from those of a test with the same seed, which check its result. */
const SEARCH_STREAM = 1;
/** How much of the work the sweep and the search are taken to be. The check is the rest. */
const SHARES = { sweep: 0.15, search: 0.6 };

export interface BalanceRequest {
  readonly scenario: Scenario;
  /** The object of its file, or one that only names the built-in scenario. */
  readonly written: JsonObject;
  readonly setting: string;
  readonly low: number;
  readonly high: number;
  /** A measure of the world, or `fitness`. */
  readonly measure: string;
  readonly target: number;
  readonly tolerance?: number;
  /** How many fresh episodes check the result. Without it, as many as the search needed to be sure. */
  readonly episodes?: number;
  readonly seed: number;
}

/** It is plain JSON. */
export interface Balance extends Finding {
  readonly setting: NumericSetting;
  readonly measure: Measure;
  readonly target: number;
  readonly tolerance: number;
  /** In all the episodes of the search and the check. */
  readonly turns: number;
  /** If the target was reached: the nearest value, on episodes that the search never saw. */
  readonly check?: { readonly summary: Summary; readonly interval: Interval };
}

export interface BalanceProgress {
  /** From 0 to 1. It is a guess, since the search goes on until it is sure. */
  readonly done: number;
  readonly curve: readonly CurvePoint[];
}

type PlayOn = (scenario: Scenario, seeds: Uint32Array) => Promise<EpisodeTable>;

/** Throws an `InputError` at once for a request that cannot be met. The work reports as it goes. */
export function balance(
  request: BalanceRequest,
  play: PlayOn,
): AsyncGenerator<BalanceProgress, Balance> {
  const { scenario, written, setting, low, high, target, tolerance, episodes, seed } = request;
  const measure = quantityNamed(quantitiesOf(scenario.world), request.measure, 'aim at');
  const isRate = measure.kind === 'outcome';
  if (!Number.isFinite(target)) throw new InputError('The target must be a number.');
  if (isRate && (target < 0 || target > 1))
    throw new InputError(
      `${measure.key} is a rate, so its target must be from 0 to 1 (0% to 100%), not ${target}.`,
    );
  if (tolerance !== undefined && !(tolerance > 0 && tolerance < (isRate ? 1 : Infinity)))
    throw new InputError(
      `The tolerance must be above 0${isRate ? ' and below 1 (100%)' : ''}, not ${tolerance}.`,
    );
  if (episodes !== undefined) assertEpisodes(episodes);
  assertSeed(seed);
  return fit(request, new SettingRange(scenario, written, setting, low, high), measure, play);
}

async function* fit(
  request: BalanceRequest,
  range: SettingRange,
  measure: Measure,
  playOn: PlayOn,
): AsyncGenerator<BalanceProgress, Balance> {
  const { scenario, target, seed } = request;
  const samples = new Map<number, number[]>();
  let turns = 0;
  const play: PlayOn = async (its, seeds) => {
    const table = await playOn(its, seeds);
    turns += sum(table.turns);
    return table;
  };
  // Every value meets the same seeds, so luck moves neighbours together and the curve stays smooth.
  const measureAt = async (value: number, episodes: number): Promise<CurvePoint> => {
    const [its, earlier = []] = [range.scenarioAt(value), samples.get(value)];
    const seeds = episodeSeeds(deriveSeed(seed, SEARCH_STREAM, 0), episodes).slice(earlier.length);
    const values = [...earlier, ...valuesIn(its, await play(its, seeds), measure.key)];
    samples.set(value, values);
    return { value, episodes, ...intervalOf(its, measure, values) };
  };

  const usual = usualEpisodesOf(scenario.world);
  const firstEpisodes = Math.max(FEWEST_FIRST, Math.round(FIRST_SHARE * usual));
  const values = range.spread(SWEEP_STEPS);
  const sweep: CurvePoint[] = [];
  for (const value of values) {
    sweep.push(await measureAt(value, firstEpisodes));
    yield { done: (SHARES.sweep * sweep.length) / values.length, curve: [...sweep] };
  }

  const tolerance = request.tolerance ?? usualTolerance(measure, target, [...samples.values()]);
  const search = new TargetSearch(
    { measure: measureAt, between: (from, to, share) => range.between(from, to, share) },
    { target, tolerance, present: range.setting.value, firstEpisodes },
    sweep,
  ).run();
  let [step, sureness] = [await search.next(), 0];
  for (; !step.done; step = await search.next()) {
    const longest = required(step.value.toSorted((a, b) => b.episodes - a.episodes)[0]);
    sureness = Math.max(sureness, Math.min(1, (PRECISION * tolerance) / marginOf(longest)) ** 2);
    yield { done: SHARES.sweep + SHARES.search * sureness, curve: step.value };
  }

  const found = { ...step.value, setting: range.setting, measure, target, tolerance };
  if (!found.isReached) return { ...found, turns };
  const its = range.scenarioAt(found.nearest.value);
  const { episodes = Math.ceil(found.nearest.episodes / usual) * usual } = request;
  const table = await play(its, episodeSeeds(seed, episodes));
  const interval = intervalOf(its, measure, valuesIn(its, table, measure.key));
  return { ...found, turns, check: { summary: summarise(its, table), interval } };
}

/** An even chance has a deviation of a half, so a noisy amount takes no more episodes than a rate does. */
function usualTolerance({ kind }: Measure, target: number, samples: readonly number[][]): number {
  if (kind === 'outcome') return USUAL_TOLERANCE;
  const miss = (sample: readonly number[]): number => Math.abs(mean(sample) - target);
  const nearest = required(samples.toSorted((a, b) => miss(a) - miss(b))[0]);
  const size =
    Math.max(Math.abs(target), 2 * standardDeviation(nearest)) || Math.max(...samples.map(miss));
  return Number((USUAL_TOLERANCE * (size || 1)).toPrecision(2));
}
