import { verdictOf } from '#core/balance/verdict';
import { InputError } from '#core/errors';
import { isJsonObject } from '#core/worlds/files/editing';

import { balanced, balanceOnPool } from '../evaluation/balance';
import { withPool } from '../evaluation/pool';
import { teamFrom } from '../evaluation/test';
import { WrittenScenario } from '../service/files/changed-scenario';
import {
  assertWorkers,
  PLAY_OPTIONS,
  type PlayOptions,
  type Score,
  scoreOf,
  withWorlds,
  scenarioIn,
} from './playing.js';
import { assertKnown, filesHere, playedOf, type Tree } from './trees.js';

export interface BalanceOptions extends PlayOptions {
  /** One measure and its wanted mean, such as `{ escaped: 0.5 }`. */
  readonly target: Readonly<Record<string, number>>;
  /** One number of the scenario's file and its range, such as `{ 'spawning.wave.zombies': [0, 20] }`. */
  readonly vary: Readonly<Record<string, readonly [low: number, high: number]>>;
  /** How far from the target the result may be. For a rate, it is 0.03 unless given. */
  readonly tolerance?: number;
  /** How many fresh episodes check the result. */
  readonly episodes?: number;
}

export interface BalancePoint {
  /** Of the setting. */
  readonly value: number;
  readonly mean: number;
  /** The 95% interval of `mean`. */
  readonly low: number;
  readonly high: number;
  readonly episodes: number;
}

interface Found {
  /** The value of the setting that came nearest to the target. */
  readonly value: number;
  readonly tolerance: number;
  /** Every value that was tried, from the least. */
  readonly curve: readonly BalancePoint[];
  /** What was found, in words. */
  readonly verdict: string;
}

export type Balanced =
  | (Found & { readonly reached: false })
  | (Found & {
      readonly reached: true;
      /** The balanced scenario's file. Any paths in it start from the working folder. */
      readonly text: string;
      /** On episodes that the search never saw. */
      readonly score: Score;
    });

function onlyEntryOf(option: unknown): [string, unknown] | [] {
  const [only, ...others] = isJsonObject(option) ? Object.entries(option) : [];
  return only && others.length === 0 ? only : [];
}

/** What `espalier balance` finds. A target that is out of reach is a result, and not an error. */
export async function balance(tree: Tree, options: BalanceOptions): Promise<Balanced> {
  const [measure, target] = onlyEntryOf(options?.target);
  if (measure === undefined || typeof target !== 'number')
    throw new InputError('target takes one measure and a number, such as { escaped: 0.5 }.');
  const [setting, range] = onlyEntryOf(options.vary);
  const ends: readonly unknown[] = Array.isArray(range) && range.length === 2 ? range : [];
  const [low, high] = ends;
  if (setting === undefined || typeof low !== 'number' || typeof high !== 'number')
    throw new InputError('vary takes one setting and its range, such as { turns: [50, 500] }.');
  assertKnown(options, [...PLAY_OPTIONS, 'target', 'vary', 'tolerance']);
  assertWorkers(options);
  const { tolerance, episodes, seed = 1, signal } = options;
  const program = teamFrom(playedOf(tree), options.team);

  return withWorlds(options, async (worlds) => {
    const files = filesHere();
    const scenario = scenarioIn(files, await worlds.of(program), options);
    const written = new WrittenScenario(files, scenario, options.scenario);
    const goal = { setting, low, high, measure, target, tolerance };
    const request = { scenario, written: written.fields, ...goal, episodes, seed };
    const result = await withPool(options, (pool) =>
      balanced(balanceOnPool(pool, program, request, signal)),
    );
    const { curve, nearest, check } = result;
    const { value } = nearest;
    const found = { value, tolerance: result.tolerance, curve, verdict: verdictOf(result) };
    if (!check) return { ...found, reached: false };
    const text = written.changed(result.setting, value);
    return { ...found, reached: true, text, score: scoreOf(scenario, check.summary) };
  });
}
