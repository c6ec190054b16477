import { NOWHERE, pointOf } from '../../../grid/cells';
import { deriveSeed } from '../../../random';
import { PersonController } from '../../controllers/person';
import { faultIn } from '../../controllers/recording';
import type { Recording } from '../../recording';
import type { Level } from '../engine/level';
import { Match, type Observer } from '../engine/match';
import type { Controller, Player } from '../engine/player';
import { emptyTable, record } from '../engine/score';
import { controllersOf } from '../functions/controllers';
import { PICKUPS, WEAPONS } from '../scenario/settings';
import { ARENA_VOCABULARY } from '../vocabulary';
import type { ReplayEvent, Shot } from './frame';
import { shotOf } from './snapshot';

/** What spans a match. A frame holds several values for each cell, so `replayOf` derives those. */
export interface ArenaRecording extends Recording {
  readonly format: 'arena';
  readonly events: readonly ReplayEvent[];
  readonly shots: readonly Shot[];
  /** For each seat, its cell as each turn ended, or `NOWHERE` while it was dead. */
  readonly paths: readonly (readonly number[])[];
  /** For each turn, a hash of the team's orders. */
  readonly acts: readonly number[];
}

export const personController = (inputs: readonly string[]): PersonController<Player> =>
  new PersonController(inputs, ARENA_VOCABULARY, controllersOf);

function hashOfOrders({ isAlive, plan, orders }: Player): number {
  if (!isAlive || plan.length === 0) return 0;
  const { move, moveTarget, aim, aimTarget, fire, weapon } = orders;
  return deriveSeed(move, moveTarget, aim, aimTarget, Number(fire), weapon);
}

class Recorder implements Observer {
  readonly events: ReplayEvent[] = [];
  readonly shots: Shot[] = [];
  readonly paths: number[][] = [];
  readonly acts: number[] = [];

  endTurn({ players }: Match, team: number): void {
    for (const { index, isAlive, cell } of players)
      (this.paths[index] ??= []).push(isAlive ? cell : NOWHERE);
    this.acts.push(deriveSeed(...players.slice(0, team).map(hashOfOrders)));
  }

  shot(shooter: Player, victim: Player | undefined, damage: number): void {
    this.shots.push(shotOf(shooter, victim, damage));
  }

  frag({ episode, index: player, weapon }: Player, { cell, index: victim }: Player): void {
    this.events.push({
      kind: 'frag',
      turn: episode.turn,
      player,
      cell: pointOf(cell),
      victim,
      weapon: WEAPONS[weapon]!,
    });
  }

  pickup({ episode, index: player, cell }: Player, spot: number): void {
    const pickup = PICKUPS[episode.level.spotKinds[spot]!]!;
    this.events.push({ kind: 'pickup', turn: episode.turn, player, cell: pointOf(cell), pickup });
  }
}

/** The first `team` of the controllers are those whose measures and orders are kept. */
export function recordMatch(
  level: Level,
  controllers: readonly Controller[],
  team: number,
  seed: number,
): ArenaRecording {
  const recorder = new Recorder();
  const match = new Match(level, recorder);
  match.seat(controllers);
  match.begin(seed);
  recorder.endTurn(match, team);
  const fault = faultIn(() => {
    while (!match.isOver) {
      match.playTurn();
      recorder.endTurn(match, team);
    }
  });
  const table = emptyTable(team, 1);
  record(match, table, 0);
  const { events, shots, paths, acts } = recorder;
  const ending = fault
    ? { lastTurn: match.turn - 1, row: null }
    : { lastTurn: match.turn, row: [...table.values] };
  return { format: 'arena', seed, ...ending, failure: null, events, shots, paths, acts };
}
