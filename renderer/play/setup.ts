import { z } from 'zod';
import { create } from 'zustand';

import { InputError } from '#core/errors';
import { printProgram } from '#core/language/syntax/print';
import { teamOf } from '#core/play/game';
import { Random } from '#core/random';
import { MOST_PLAYERS, type Opponent, TURN_MS } from '#core/worlds/arena/scenario/settings';
import { ArenaScenario } from '#core/worlds/arena/world';
import { parseProgram } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

import { store } from '../shell/storage';
import type { Fixture } from './session';

const STORED = 'play.setup';

/** What the form for a new game holds. Each field falls back by itself. */
const Setup = z.object({
  world: z.string().catch('arena'),
  player: z.string().catch('Human'),
  /** By world, the allies or opponents. Without an entry they are the scenario's own. */
  company: z
    .record(z.string(), z.array(z.object({ name: z.string(), tree: z.string() })).optional())
    .catch({}),
  /** Of an arena match, or 0 for as long as its scenario says. */
  seconds: z.int().nonnegative().catch(120),
  isBlind: z.boolean().catch(false),
  /** How many of the opponents are drawn to play a blind match, or 0 for all. */
  drawn: z.int().nonnegative().catch(0),
  /** Null for a new one each game. */
  seed: z.uint32().nullable().catch(null),
});
export type Setup = z.infer<typeof Setup>;

export const useSetup = create<Setup>(() => Setup.parse({}));

export function restoreSetup(stored: ReadonlyMap<string, unknown>): void {
  const { data } = Setup.safeParse(stored.get(STORED));
  if (data) useSetup.setState(data);
  useSetup.subscribe(() => store(STORED, useSetup.getState));
}

export const randomSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

export function companyOf({ company }: Setup, scenario: Scenario): readonly Opponent[] {
  const own = scenario instanceof ArenaScenario ? scenario.settings.opponents : [];
  return company[scenario.world.vocabulary.world] ?? own;
}

function matchOf(setup: Setup, scenario: ArenaScenario): ArenaScenario {
  const { isBlind, drawn, seconds } = setup;
  const all = companyOf(setup, scenario);
  if (all.length === 0) throw new InputError('Add an opponent first.');
  // Not by the game's own seed, which the player may know.
  const opponents = isBlind
    ? new Random(randomSeed()).shuffled(all).slice(0, drawn || all.length)
    : all;
  if (opponents.length >= MOST_PLAYERS) {
    throw new InputError(
      `A match has room for ${MOST_PLAYERS - 1} opponents, not ${opponents.length}. Remove some.`,
    );
  }
  const turns = (seconds * 1000) / TURN_MS || scenario.settings.turns;
  return scenario.withOpponents(opponents, turns);
}

/** The game that the form describes, before its first turn. */
export function fixtureOf(setup: Setup, scenario: Scenario): Fixture {
  const { vocabulary, rulesVersion } = scenario.world;
  const name = setup.player.trim();
  if (!name) throw new InputError('Give your name, which the game is kept under.');
  const game = {
    world: vocabulary.world,
    rulesVersion,
    seed: setup.seed ?? randomSeed() % 1_000_000,
    person: { name, inputs: [] },
  };
  if (scenario instanceof ArenaScenario) {
    const { json, rivals } = matchOf(setup, scenario);
    const company = rivals.flatMap((rival) => rival.program.trees.map(() => rival.name));
    return { game: { ...game, scenario: json, allies: '' }, company, isBlind: setup.isBlind };
  }
  const allies = companyOf(setup, scenario).map((ally) => ({
    name: ally.name,
    program: parseProgram(ally.tree, ally.name),
  }));
  const team = teamOf(
    vocabulary,
    allies.map(({ program }) => program),
  );
  return {
    game: { ...game, scenario: scenario.json, allies: allies.length > 0 ? printProgram(team) : '' },
    company: allies.flatMap((ally) => ally.program.trees.map(() => ally.name)),
    isBlind: false,
  };
}
