import { View } from '../../../grid/view';
import { fold } from '../../../random';
import type { Blackboard } from '../../../tasks/blackboard';
import { Plan } from '../../controllers/plan';
import { keyOf, turnRoll } from '../../controllers/random-streams';
import { MOST_PLAYERS, WEAPONS } from '../scenario/settings';
import type { Match } from './match';
import { Memory } from './memory';
import { Observation } from './observation';
import { Orders } from './orders';

/** The ammo of a weapon that a player does not hold. */
export const NOT_HELD = -1;

export const NOBODY = -1;

/** By facing, a step in that direction. */
const AHEAD_X = [1, 1, 0, -1, -1, -1, 0, 1];
const AHEAD_Y = [0, 1, 1, 1, 0, -1, -1, -1];

/** Whatever fills a player's seat: a compiled tree, or a person's key presses. */
export interface Controller {
  /** A tree's `var`s. */
  readonly board?: Blackboard;
  /** Readies it for a new match. */
  reset(): void;
  /** Fills the player's empty plan, and changes nothing in the world. */
  decide(me: Player): void;
}

/** What a match records of a player. */
export class Tally {
  frags = 0;
  deaths = 0;
  damageGiven = 0;
  damageTaken = 0;
  smallShields = 0;
  largeShields = 0;
  readonly turnsHolding = new Int32Array(WEAPONS.length);
}

/** One seat of a match. It is reused from match to match. */
export class Player {
  isAlive = false;
  /** The turn on which it last came in, or while it is dead, the first on which it may. */
  spawnTurn = 0;
  cell = 0;
  facing = 0;
  /** The direction of its weapon, which is finer than its facing. Only their ratio matters. */
  aimX = 1;
  aimY = 0;
  life = 0;
  shield = 0;
  weapon = 0;
  /** For each weapon, its rounds or `NOT_HELD`. One that needs none has infinitely many. */
  readonly ammo = new Float64Array(WEAPONS.length);
  /** The first turn on which it can fire again. */
  readyTurn = 0;
  /** What its last turn added to its cell, and whether it fired, which others may see. */
  step = 0;
  hasFired = false;
  /** The last player to have hurt it. */
  attacker = NOBODY;
  tally = new Tally();
  readonly plan = new Plan();
  readonly orders = new Orders();
  readonly view: View;
  readonly memory: Memory;
  /** What it has noticed of each player, itself included. */
  readonly observations: readonly Observation[];
  private key = 0;

  constructor(
    readonly episode: Match,
    readonly index: number,
  ) {
    this.view = new View(episode.level.sight);
    this.memory = new Memory(episode.level);
    this.observations = Array.from({ length: MOST_PLAYERS }, () => new Observation());
  }

  reset(seed: number): void {
    this.key = keyOf(seed, STREAM.player, this.index);
    this.isAlive = false;
    this.spawnTurn = 0;
    this.attacker = NOBODY;
    this.tally = new Tally();
    this.plan.clear();
    this.memory.reset();
    for (const each of this.observations) each.reset(this.episode.level.settings.player.life);
  }

  /** Comes in with what every player starts with. Its memory and its observations stay. */
  enter(cell: number, facing: number): void {
    const { level, turn } = this.episode;
    this.isAlive = true;
    this.spawnTurn = turn;
    this.cell = cell;
    this.turnTo(facing);
    this.life = level.settings.player.life;
    this.shield = this.step = this.readyTurn = 0;
    this.hasFired = false;
    level.weapons.forEach(({ heldAtStart, ammo }, weapon) => {
      this.ammo[weapon] = heldAtStart ? ammo || Infinity : NOT_HELD;
      if (heldAtStart) this.weapon = weapon;
    });
    this.memory.jump();
  }

  turnTo(facing: number): void {
    this.facing = facing & 7;
    this.aimX = AHEAD_X[this.facing]!;
    this.aimY = AHEAD_Y[this.facing]!;
  }

  roll(purpose: number): number {
    return fold(turnRoll(this.key, this.episode.turn), purpose);
  }
}

/** The separate streams of a match. */
export const STREAM = { player: 0, order: 1 } as const;

/** What a player's rolls on one turn are for. A shot at the n-th player adds n to the last. */
export const PURPOSE = { facing: 0, start: 1, coin: 2, hit: 100 } as const;
