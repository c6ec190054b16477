import type { Point } from '../../../grid/drawing';
import type { Settings } from '../scenario/schema';
import { MAP_SYMBOLS, type PickupName, type WeaponName } from '../scenario/settings';
import type { Frame, PlayerFrame, Replay } from './frame';

/** In cells. Any farther apart, two players are not both in a clip's picture. */
export const NEAR = 16;

/** A living player, as it is drawn. */
export interface Figure extends Point {
  /** In whole degrees, clockwise from east. */
  readonly aim: number;
  /** Shares of the most that it can have. */
  readonly life: number;
  readonly shield: number;
}

export interface Tracer {
  readonly turn: number;
  readonly player: number;
  readonly from: Point;
  readonly to: Point;
  readonly victim?: number;
  readonly damage: number;
}

export interface Death {
  readonly turn: number;
  readonly victim: number;
  readonly cell: Point;
}

/**
 * Some turns of a match as pictures, with no name, seat, seed, clock, plan or setting. Player 0 is
 * the one to follow, player 1 is the other, and any more are bystanders. It is plain JSON.
 */
export interface Footage {
  /** Rows of walls, pits and floor. */
  readonly map: readonly string[];
  readonly spots: readonly (Point & { readonly kind: PickupName })[];
  readonly frames: readonly {
    /** Null while dead. */
    readonly players: readonly (Figure | null)[];
    /** For each spot, how near it is to being full, from 0 to 1. */
    readonly spots: readonly number[];
  }[];
  /** Their turns are places in `frames`. */
  readonly shots: readonly Tracer[];
  readonly falls: readonly Death[];
}

/** Which part of a match to show. */
export interface Cut {
  readonly seats: readonly [followed: number, other: number];
  readonly from: number;
  readonly turns: number;
}

const hundredths = (value: number): number => Math.round(100 * value) / 100;

export function figureOf(
  { x, y, aim, life, shield }: Pick<PlayerFrame, 'x' | 'y' | 'aim' | 'life' | 'shield'>,
  { player, items }: Settings,
): Figure {
  return {
    x,
    y,
    aim: Math.round((Math.atan2(aim.y, aim.x) * 180) / Math.PI) + 0,
    life: hundredths(life / player.life),
    shield: hundredths(shield / Math.max(1, items.largeShield.most)),
  };
}

export function readinessOf(
  { kind, dueIn }: Frame['spots'][number],
  { weapons, items }: Settings,
): number {
  if (dueIn === 0) return 1;
  const { respawn } =
    kind in weapons ? weapons[kind as WeaponName] : items[kind as keyof typeof items];
  return Math.floor(100 * (1 - dueIn / respawn)) / 100;
}

export function footageOf(replay: Replay, { seats, from, turns }: Cut): Footage {
  const { settings } = replay;
  const frames = Array.from({ length: turns }, (_, index) => replay.frameAt(from + index));
  const order = [...new Set([...seats, ...replay.names.keys()])];
  const isShown = ({ turn }: { turn: number }): boolean => turn >= from && turn < from + turns;
  const terrain = new RegExp(`[^${MAP_SYMBOLS.wall}${MAP_SYMBOLS.pit}]`, 'g');
  return {
    map: settings.map.map((row) => row.replaceAll(terrain, MAP_SYMBOLS.floor)),
    spots: frames[0]!.spots.map(({ x, y, kind }) => ({ x, y, kind })),
    frames: frames.map(({ players, spots }) => ({
      players: order.map((seat) =>
        players[seat]!.isAlive ? figureOf(players[seat]!, settings) : null,
      ),
      spots: spots.map((spot) => readinessOf(spot, settings)),
    })),
    shots: replay.shots
      .filter(isShown)
      .map((shot) => ({
        turn: shot.turn - from,
        player: order.indexOf(shot.player),
        from: shot.from,
        to: { x: hundredths(shot.to.x), y: hundredths(shot.to.y) },
        ...(shot.victim !== undefined && { victim: order.indexOf(shot.victim) }),
        damage: shot.damage,
      }))
      // The order in which a turn's shots were settled follows from the seats and the seed.
      .toSorted((a, b) => a.turn - b.turn || a.player - b.player),
    falls: replay.events
      .filter(isShown)
      .flatMap((event) =>
        event.kind === 'frag'
          ? { turn: event.turn - from, victim: order.indexOf(event.victim), cell: event.cell }
          : [],
      )
      .toSorted((a, b) => a.turn - b.turn || a.victim - b.victim),
  };
}
