import type { Point } from '../../../grid/drawing';
import type { Decision } from '../../../tracing/decision';
import type { Traceable } from '../../../tracing/trace';
import type { Preparable } from '../../controllers/recording';
import type { EpisodeTable } from '../../world';
import type { EventKind } from '../engine/episode';
import type { ObstacleKind, Outcome } from '../scenario/settings';

export interface ReplayMap {
  readonly width: number;
  readonly height: number;
  /** The names of the scenario's kinds of obstacle, in order, whether or not the map has them. */
  readonly kinds: readonly string[];
  /** The obstacle on each cell, if any, at index `y * width + x`. */
  readonly terrain: readonly (ObstacleKind | undefined)[];
  readonly entrances: readonly Point[];
  readonly exits: readonly Point[];
}

export interface ReplayEvent {
  readonly turn: number;
  readonly kind: EventKind;
  /** Its place in the team, from 0. */
  readonly survivor: number;
  /** The zombie's cell for a kill, the exit's for exitSeen, and otherwise the survivor's. */
  readonly cell: Point;
}

export const ACTION_NAMES = [
  'Wait',
  'GoTo',
  'Attack',
  'Avoid',
  'Face',
  'LookLeft',
  'LookRight',
  'ShareMap',
] as const;

export interface PlannedAction {
  readonly name: (typeof ACTION_NAMES)[number];
  /** For ShareMap, the ally's cell in this frame. */
  readonly target?: Point;
}

export interface SurvivorFrame extends Point {
  /** Eighths of a turn clockwise from east: 0 is +x, and 2 is +y, which is down. */
  readonly facing: number;
  readonly life: number;
  readonly ammo: number;
  readonly kills: number;
  readonly status: 'active' | Outcome;
  /** What it did on this turn, if it acted. */
  readonly action: PlannedAction | undefined;
  /** Its latest plan, which outlasts it, and the place in that of the last action taken. */
  readonly plan: readonly PlannedAction[];
  readonly step: number;
  /** How it came by that plan, which may have been on an earlier turn. */
  readonly decision: Decision | undefined;
  /** The cells still to walk towards the action's target, as far as it knows. */
  readonly route: readonly Point[];
  /** Where it has stood lately, ending where it is. */
  readonly trail: readonly Point[];
  readonly boundary: readonly Point[];
  readonly remembered: readonly ItemFrame[];
  /** 1 for each cell in view from where it now stands and faces, at index `y * width + x`. */
  readonly visible: Uint8Array;
  /** 1 for each cell in its memory, likewise. The present view joins these when it next looks. */
  readonly known: Uint8Array;
}

export interface ZombieFrame extends Point {
  /** The same in every frame of an episode. */
  readonly id: number;
  readonly life: number;
}

export interface ItemFrame extends Point {
  readonly kind: 'medikit' | 'ammoBox';
}

/** A shot by a survivor, or a bite on one. */
export interface Strike {
  readonly survivor: number;
  readonly from: Point;
  readonly to: Point;
  readonly hit: boolean;
}

/** The world at the end of a turn. Turn 0 is the start, before anything has acted. */
export interface Frame {
  readonly turn: number;
  readonly survivors: readonly SurvivorFrame[];
  readonly zombies: readonly ZombieFrame[];
  readonly items: readonly ItemFrame[];
  /** The field that the zombies followed on this turn, at index `y * width + x`. */
  readonly stimulus: Float32Array;
  readonly shots: readonly Strike[];
  readonly bites: readonly Strike[];
}

export interface Replay extends Traceable, Preparable {
  readonly map: ReplayMap;
  readonly fullLife: { readonly survivor: number; readonly zombie: number };
  readonly events: readonly ReplayEvent[];
  /** This one episode, exactly as `Scenario.play` gives it. After a `fault` it means nothing. */
  readonly table: EpisodeTable;
  /** A turn outside 0 to `lastTurn` gives the nearest frame. */
  frameAt(turn: number): Frame;
  /** The same text in two replays when their teams take the same actions on that turn. */
  actsAt(turn: number): string;
}
