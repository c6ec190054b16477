import { z } from 'zod';
import { create } from 'zustand';

import { InputError } from '#core/errors';
import { Random } from '#core/random';
import type { Scenario } from '#core/worlds/world';

import type { Bot } from '../../panes/world/view';
import { randomSeed } from '../../state/games';
import { store } from '../../state/storage/storage';
import { playModeOf } from './games';
import type { StoredGame } from './session';

const STORED = 'play.setup';

/** What the form for a new game holds. Each field falls back by itself. */
const Setup = z.object({
  world: z.string().catch('arena'),
  player: z.string().catch('Human'),
  /** By world, the allies or opponents. Without an entry they are the scenario's own. */
  company: z
    .record(z.string(), z.array(z.object({ name: z.string(), tree: z.string() })).optional())
    .catch({}),
  /** Of a game that has a length, or 0 for as long as its scenario says. */
  seconds: z.int().nonnegative().catch(120),
  isBlind: z.boolean().catch(false),
  /** How many of the opponents are drawn to play a blind match, or 0 for all. */
  drawn: z.int().nonnegative().catch(0),
  /** Null for a new one each game. */
  seed: z.uint32().nullable().catch(null),
});
type Setup = z.infer<typeof Setup>;

export const useSetup = create<Setup>(() => Setup.parse({}));

export function restoreSetup(stored: ReadonlyMap<string, unknown>): void {
  const { data } = Setup.safeParse(stored.get(STORED));
  if (data) useSetup.setState(data);
  useSetup.subscribe(() => store(STORED, useSetup.getState));
}

export function companyOf({ company }: Setup, scenario: Scenario): readonly Bot[] {
  return company[scenario.world.vocabulary.world] ?? playModeOf(scenario.world).botsIn(scenario);
}

/** The game that the form describes, before its first turn. */
export function newGameOf(setup: Setup, scenario: Scenario): StoredGame {
  const { vocabulary, rulesVersion } = scenario.world;
  const name = setup.player.trim();
  if (!name) throw new InputError('Give your name, which the game is kept under.');
  const mode = playModeOf(scenario.world);
  const isBlind = setup.isBlind && mode.role === 'opponents';
  const all = companyOf(setup, scenario);
  // Not by the game's own seed, which the player may know.
  const bots = isBlind
    ? new Random(randomSeed()).shuffled(all).slice(0, setup.drawn || all.length)
    : all;
  const { company, ...setting } = mode.lineUp(scenario, bots, setup.seconds);
  const game = {
    world: vocabulary.world,
    rulesVersion,
    seed: setup.seed ?? randomSeed() % 1_000_000,
    person: { name, inputs: [] },
    ...setting,
  };
  return { game, company, isBlind };
}
