import type { Point } from '../../../grid/drawing';
import type { Decision } from '../../../tracing/decision';
import type { Traceable } from '../../../tracing/trace';
import type { Preparable } from '../../controllers/recording';
import type { EpisodeTable } from '../../world';
import type { ACTION_NAMES } from '../engine/orders';
import type { Settings } from '../scenario/schema';
import type { PickupName, WeaponName } from '../scenario/settings';

export interface PlannedAction {
  readonly name: (typeof ACTION_NAMES)[number];
  readonly target?: Point;
  readonly weapon?: WeaponName;
  /** A later step on its channel won. */
  readonly isOverridden: boolean;
}

export interface PlayerFrame extends Point {
  /** A dead player stays where it fell until it comes back. */
  readonly isAlive: boolean;
  /** Eighths of a turn clockwise from east: 0 is +x, and 2 is +y, which is down. */
  readonly facing: number;
  /** The direction of its weapon, as an offset of any length. */
  readonly aim: Point;
  readonly life: number;
  readonly shield: number;
  readonly weapon: WeaponName;
  /** The rounds of each weapon that it holds: infinite for one that needs none. */
  readonly ammo: Partial<Record<WeaponName, number>>;
  readonly frags: number;
  readonly deaths: number;
  readonly damageGiven: number;
  readonly damageTaken: number;
  /** Its latest plan, all of which happened on one turn. */
  readonly plan: readonly PlannedAction[];
  /** How it came by that plan. Opponents have none. */
  readonly decision: Decision | undefined;
  /** The cells still to walk to where it is going, as far as it knows. */
  readonly route: readonly Point[];
  /** By seat, where it last saw or heard each other player. */
  readonly noticed: readonly (Point | undefined)[];
  /** 1 for each cell in view from where it now stands and faces, at index `y * width + x`. */
  readonly visible: Uint8Array;
  /** 1 for each cell in its memory, likewise. */
  readonly known: Uint8Array;
}

export interface SpotFrame extends Point {
  readonly kind: PickupName;
  /** Turns until it is full again, or 0. */
  readonly dueIn: number;
}

export interface Shot {
  readonly turn: number;
  readonly player: number;
  readonly weapon: WeaponName;
  readonly from: Point;
  /** Its victim's cell, or the point, not always whole, where a wall or its range stopped it. */
  readonly to: Point;
  readonly victim: number | undefined;
  readonly damage: number;
}

export type ReplayEvent = {
  readonly turn: number;
  readonly player: number;
  readonly cell: Point;
} & (
  | { readonly kind: 'frag'; readonly victim: number; readonly weapon: WeaponName }
  | { readonly kind: 'pickup'; readonly pickup: PickupName }
);

/** The arena at the end of a turn. Turn 0 is the start, before anyone has acted. */
export interface Frame {
  readonly turn: number;
  /** By seat: the team, and then the opponents. */
  readonly players: readonly PlayerFrame[];
  readonly spots: readonly SpotFrame[];
  readonly shots: readonly Shot[];
}

export interface Replay extends Traceable, Preparable {
  readonly settings: Settings;
  /** By seat. */
  readonly names: readonly string[];
  /** How many of the first seats the program fills. */
  readonly team: number;
  readonly events: readonly ReplayEvent[];
  /** Of the whole match, in order. */
  readonly shots: readonly Shot[];
  /** This one match, exactly as `Scenario.play` gives it. After a `fault` it means nothing. */
  readonly table: EpisodeTable;
  /** A turn outside 0 to `lastTurn` gives the nearest frame. */
  frameAt(turn: number): Frame;
  /** Where a player was at the end of a turn, if it was alive. It plays nothing again. */
  cellAt(seat: number, turn: number): Point | undefined;
  /** The same text in two replays when their teams give the same orders on that turn. */
  actsAt(turn: number): string;
}
