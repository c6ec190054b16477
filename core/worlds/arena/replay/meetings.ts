import { cellAt, distance } from '../../../grid/cells';
import type { Level } from '../engine/level';
import { type Cut, NEAR } from './footage';
import type { Replay } from './frame';

/** A clip opens this many turns before its players meet, so that a judge can find them. */
const LEAD_IN = 15;
/** Fewer turns together than this is only a glimpse. */
const LEAST_TOGETHER = 5;

export interface Meeting extends Cut {
  /** For how many of its turns the two are near, with nothing between them. */
  readonly together: number;
  /** Their hits on each other. */
  readonly hits: number;
}

/** The cuts of a match in which two players meet, best first. Those of one pair never overlap. */
export function meetingsIn(replay: Replay, level: Level, wantedTurns: number): Meeting[] {
  const turns = Math.min(wantedTurns, replay.lastTurn + 1);
  const seats = [...replay.names.keys()];
  return seats
    .flatMap((a) => seats.slice(a + 1).flatMap((b) => meetingsOf(replay, level, [a, b], turns)))
    .toSorted(bestFirst);
}

const bestFirst = (a: Meeting, b: Meeting): number =>
  b.together + b.hits - a.together - a.hits || a.from - b.from;

function meetingsOf(replay: Replay, level: Level, seats: Cut['seats'], turns: number): Meeting[] {
  const isTogether = Array.from({ length: replay.lastTurn + 1 }, (_, turn) => {
    const [a, b] = seats
      .map((seat) => replay.cellAt(seat, turn))
      .map((at) => at && cellAt(at.x, at.y));
    return (
      a !== undefined && b !== undefined && distance(a, b) <= NEAR && level.sight.hasLine(a, b)
    );
  });
  const hitsOn = new Uint8Array(isTogether.length);
  for (const { turn, player, victim } of replay.shots) {
    if (seats.includes(player) && victim !== undefined && seats.includes(victim)) hitsOn[turn]!++;
  }
  const openings = isTogether.flatMap((isNow, turn) => {
    // A meeting that outlasts a clip offers another for each length of one.
    const opens = isNow && (!isTogether[turn - 1] || turn % turns === 0);
    return opens ? Math.max(0, Math.min(turn - LEAD_IN, isTogether.length - turns)) : [];
  });
  const isTaken = new Uint8Array(isTogether.length);
  return openings
    .map((from) => ({
      seats,
      from,
      turns,
      together: isTogether.slice(from, from + turns).filter(Boolean).length,
      hits: hitsOn.subarray(from, from + turns).reduce((all, more) => all + more, 0),
    }))
    .toSorted(bestFirst)
    .filter(({ from, together }) => {
      if (together < LEAST_TOGETHER || isTaken[from] || isTaken[from + turns - 1]) return false;
      isTaken.fill(1, from, from + turns);
      return true;
    });
}
