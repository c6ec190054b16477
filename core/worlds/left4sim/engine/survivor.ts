import { NOWHERE } from '../../../grid/cells';
import { FACINGS } from '../../../grid/facing';
import { LIMITS } from '../../../limits';
import { fold } from '../../../random';
import { Plan } from '../../controllers/plan';
import { below, keyOf, turnRoll } from '../../controllers/random-streams';
import type { Outcome } from '../scenario/settings';
import type { Episode } from './episode';
import { Memory } from './memory';
import { Perception } from './perception';
import { PURPOSE, STREAM } from './random-streams';

/** The place of the zombies in a turn's order of play, ahead of the first survivor's. */
export const ZOMBIES_ACT = -1;

/** Puts everything that happens in an episode on one rising scale. Nothing happens at 0. */
export function momentOf(turn: number, actor: number): number {
  return turn * (LIMITS.team + 1) + actor + 1;
}

/** One seat of the team. It is reused from episode to episode. */
export class Survivor {
  cell = 0;
  facing = 0;
  life = 0;
  ammo = 0;
  kills = 0;
  /** How many Waits it has made in a row. */
  waits = 0;
  isActive = false;
  /** How it ended, or will if nothing more happens to it. */
  outcome: Outcome = 'survived';
  hurtAt = 0;
  attackerCell = NOWHERE;
  lastEnemyCell = NOWHERE;
  startCell = 0;
  /** Of the cells where it was sampled, the one with the shortest route to an exit. */
  closestCell = 0;
  /** The `NEEDS` that the engine meets for it. */
  needs = 0;
  readonly plan = new Plan();
  readonly memory: Memory;
  readonly perception: Perception;
  private key = 0;

  constructor(
    readonly episode: Episode,
    readonly index: number,
  ) {
    this.memory = new Memory(episode.level, episode.doors.features, episode.landmarks);
    this.perception = new Perception(this, episode.level.sight);
  }

  enter(cell: number): void {
    const { seed, level } = this.episode;
    this.key = keyOf(seed, STREAM.survivor, this.index);
    this.cell = this.startCell = this.closestCell = cell;
    this.facing = below(this.roll(PURPOSE.facing), FACINGS) | 0;
    this.life = level.settings.survivor.startLife;
    this.ammo = level.settings.survivor.startAmmo;
    this.kills = this.waits = this.hurtAt = 0;
    this.isActive = true;
    this.outcome = 'survived';
    this.attackerCell = this.lastEnemyCell = NOWHERE;
    this.plan.clear();
    this.perception.reset();
  }

  perceive(): void {
    if (this.needs & NEEDS.agents) this.perception.refresh();
  }

  turnRoll(): number {
    return turnRoll(this.key, this.episode.turn);
  }

  roll(purpose: number): number {
    return fold(this.turnRoll(), purpose);
  }

  /** Whether a moment comes after this survivor's last action. */
  isRecent(moment: number): boolean {
    return moment > momentOf(this.episode.turn - 1, this.index);
  }

  /** Breaks a tie among `count`, the same way throughout a turn. */
  breakTie(purpose: number, count: number): number {
    return count === 1 ? 0 : below(this.roll(purpose), count) | 0;
  }

  /** Chooses among `count`, afresh for each action that the plan holds. */
  chooseAny(purpose: number, count: number): number {
    return count === 1 ? 0 : below(fold(this.roll(purpose), this.plan.length), count) | 0;
  }
}

/** What a controller draws on, as bits. The engine keeps up only what some controller could ever ask for. */
export const NEEDS = {
  nothing: 0,
  /** The agents in view when it decides. */
  agents: 1,
  /** The remembered map. */
  map: 2,
  /** Where enemies were last seen, which takes a look on every turn. */
  sightings: 4,
  /** Routes, which depend on the remembered map only where there are obstacles. */
  routes: 8,
  /** It may pass its map on, so it must remember whatever an ally needs. */
  sharing: 16,
  everything: 31,
} as const;

/** Whatever fills a survivor's seat: a compiled tree, or a person's key presses. */
export interface Controller {
  readonly needs: number;
  /** Readies it for a new episode. */
  reset(): void;
  /** Adds at least one action to the survivor's empty plan, and changes nothing in the world. */
  decide(me: Survivor): void;
}

/** The other actions, numbered as in `ACTION_NAMES`. ShareMap's target is a place in the team. */
export const GO_TO = 1;
export const ATTACK = 2;
export const AVOID = 3;
export const FACE = 4;
export const LOOK_LEFT = 5;
export const LOOK_RIGHT = 6;
export const SHARE_MAP = 7;
