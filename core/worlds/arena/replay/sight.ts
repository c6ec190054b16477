import { NOWHERE, pointOf } from '../../../grid/cells';
import type { Point } from '../../../grid/drawing';
import { UNKNOWN_WEAPON } from '../engine/observation';
import type { Player } from '../engine/player';
import { MAP_SYMBOLS, PICKUPS, type WeaponName, WEAPONS } from '../scenario/settings';
import type { PlayerFrame, Shot, SpotFrame } from './frame';
import { endOfShot, playerOf } from './snapshot';

/** In `Sight.map`, a cell that the player has never seen. */
export const UNSEEN = '?';

export interface SeenPlayer extends Point {
  readonly seat: number;
  readonly aim: Point;
  readonly weapon: WeaponName;
  /** A guess, from the hits on it and the health that it was noticed taking. */
  readonly life: number;
}

export interface NoticedPlayer extends Point {
  readonly seat: number;
  readonly turnsAgo: number;
  readonly wasHeard: boolean;
  readonly weapon: WeaponName | undefined;
}

/** What one player knows at the end of a turn, and nothing more. */
export interface Sight {
  readonly turn: number;
  readonly me: Omit<PlayerFrame, 'decision' | 'vars' | 'noticed' | 'known' | 'plan'>;
  /** Turns until it comes back, while it is dead. */
  readonly backIn: number;
  /** Rows of walls, pits, floor and `UNSEEN`. */
  readonly map: readonly string[];
  /** As they are if in view, and otherwise as the player expects them to be. */
  readonly spots: readonly SpotFrame[];
  readonly seen: readonly SeenPlayer[];
  /** Where those out of view were last seen or heard. */
  readonly noticed: readonly NoticedPlayer[];
  /** This turn's shots by the player, at it, or by those in view. */
  readonly shots: readonly Shot[];
  /** The seats of those who fell on this turn, since every death is announced. */
  readonly fallen: readonly number[];
}

export function sightOf(me: Player, shots: readonly Shot[], fallen: readonly number[]): Sight {
  const { turn, players, level } = me.episode;
  const { noticed: _noticed, plan: _plan, known, ...own } = playerOf(me);
  const { width } = level.map;
  const sees = ({ x, y }: Point): boolean => own.visible[y * width + x] === 1;
  const others = players.filter((other) => other !== me);
  const isSeen = (other: Player): boolean => other.isAlive && sees(pointOf(other.cell));
  const symbolAt = (symbol: string, x: number, y: number): string => {
    if (known[y * width + x] === 0 && !sees({ x, y })) return UNSEEN;
    return symbol === MAP_SYMBOLS.wall || symbol === MAP_SYMBOLS.pit ? symbol : MAP_SYMBOLS.floor;
  };
  return {
    turn,
    me: own,
    backIn: me.isAlive ? 0 : me.spawnTurn - turn,
    map: level.settings.map.map((row, y) =>
      row.replaceAll(/./g, (at, x: number) => symbolAt(at, x, y)),
    ),
    spots: knownSpots(me, sees),
    seen: others.filter(isSeen).map((other) => ({
      ...pointOf(other.cell),
      seat: other.index,
      aim: { x: other.aimX, y: other.aimY },
      weapon: WEAPONS[other.weapon]!,
      life: me.observations[other.index]!.life,
    })),
    noticed: others.filter((other) => !isSeen(other)).flatMap((other) => traceOf(me, other)),
    shots: shots.flatMap((shot) => shotAsSeen(me, shot, sees)),
    fallen,
  };
}

function knownSpots({ episode, memory }: Player, sees: (cell: Point) => boolean): SpotFrame[] {
  const { level, turn, fullTurns } = episode;
  return Array.from(level.spotCells).flatMap((cell, spot) => {
    const at = pointOf(cell);
    if (!sees(at) && !memory.hasSeen(spot)) return [];
    const expected = Math.max(0, memory.dueTurns[spot]! - turn);
    const onLooking = fullTurns[spot]! <= turn ? 0 : expected || level.respawnOf(spot);
    const kind = PICKUPS[level.spotKinds[spot]!]!;
    return { ...at, kind, dueIn: sees(at) ? onLooking : expected };
  });
}

function traceOf(me: Player, { index: seat }: Player): NoticedPlayer[] {
  const { cell, seenTurn, heardTurn, weapon } = me.observations[seat]!;
  if (cell === NOWHERE) return [];
  return [
    {
      ...pointOf(cell),
      seat,
      turnsAgo: me.episode.turn - Math.max(seenTurn, heardTurn),
      wasHeard: heardTurn >= seenTurn,
      weapon: weapon === UNKNOWN_WEAPON ? undefined : WEAPONS[weapon],
    },
  ];
}

/** A line of fire must not point to a shooter, or end on a victim, that is out of view. */
function shotAsSeen(me: Player, shot: Shot, sees: (cell: Point) => boolean): Shot[] {
  const isAtMe = shot.victim === me.index;
  if (shot.player !== me.index && !sees(shot.from)) {
    return isAtMe ? [{ ...shot, from: shot.to }] : [];
  }
  const isHitSeen = shot.victim !== undefined && sees(shot.to);
  if (isAtMe || (isHitSeen && shot.player === me.index)) return [shot];
  if (isHitSeen) return [{ ...shot, damage: 0 }];
  const to = lastInView(shot.from, endOfShot(me.episode.players[shot.player]!), sees);
  return [{ ...shot, to, victim: undefined, damage: 0 }];
}

function lastInView(from: Point, to: Point, sees: (cell: Point) => boolean): Point {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y));
  for (let step = steps; step > 0; step--) {
    const [x, y] = [
      from.x + ((to.x - from.x) * step) / steps,
      from.y + ((to.y - from.y) * step) / steps,
    ];
    if (sees({ x: Math.round(x), y: Math.round(y) })) return { x, y };
  }
  return from;
}
