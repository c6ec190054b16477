import { InputError } from '../../../errors';
import { NOWHERE, pointOf } from '../../../grid/cells';
import type { Program } from '../../../language/program/program';
import type { Decision } from '../../../tracing/decision';
import { numberedApart } from '../../../wording';
import { faultIn, traceable } from '../../controllers/recording';
import { type Describer, tracing, valueOnCell } from '../../controllers/tracing';
import type { Person, Scenario } from '../../world';
import { Match, type Observer } from '../engine/match';
import type { Controller, Player } from '../engine/player';
import { emptyTable, record } from '../engine/score';
import { controllersOf } from '../functions/controllers';
import { PICKUP_LABELS, PICKUPS, WEAPONS } from '../scenario/settings';
import { ArenaScenario } from '../world';
import type { Frame, Replay, ReplayEvent, Shot } from './frame';
import { personController } from './seat';
import { playerOf, shotOf, spotsOf } from './snapshot';

/** Writes down a whole match as it is played, for what a replay shows without playing again. */
class EventLog implements Observer {
  readonly events: ReplayEvent[] = [];
  readonly shots: Shot[] = [];
  /** By turn: each seat's cell, and the orders of the team. */
  readonly cells: number[][] = [];
  readonly acts: string[] = [];

  endTurn({ players }: Match, team: number): void {
    this.cells.push(players.map(({ isAlive, cell }) => (isAlive ? cell : NOWHERE)));
    const acts = players
      .slice(0, team)
      .map(({ isAlive, orders, plan }) =>
        isAlive && plan.length > 0 ? JSON.stringify(orders) : '',
      );
    this.acts.push(acts.join(';'));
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

/** Winds a match to any turn. Only the decisions of that turn are traced, which keeps winding quick. */
class Playback {
  private readonly match: Match;
  private readonly decisions = new Map<Player, Decision>();
  private goal = 0;

  constructor(
    scenario: ArenaScenario,
    program: Program,
    private readonly seed: number,
    describe: Describer<Player>,
    people: readonly Controller[],
  ) {
    // A player who is dead at the goal shows its last decision, which is at most this far back.
    const { respawn } = scenario.settings.player;
    const isWanted = (): boolean => this.match.turn >= this.goal - respawn;
    const onDecision = (me: Player, decision: Decision): void =>
      void this.decisions.set(me, decision);
    const traced = controllersOf(program, tracing(program, describe, { onDecision, isWanted }));
    this.match = new Match(scenario.level);
    this.match.seat(scenario.seating([...people, ...traced]));
    this.match.begin(seed);
  }

  frameAt(turn: number): Omit<Frame, 'shots'> {
    const { match } = this;
    this.goal = turn;
    if (turn < match.turn) {
      this.decisions.clear();
      match.begin(this.seed);
    }
    while (match.turn < turn) match.playTurn();
    const players = match.players.map((me) => ({
      ...playerOf(me),
      decision: this.decisions.get(me),
    }));
    return { turn, players, spots: spotsOf(match) };
  }
}

function describerOf(names: readonly string[]): Describer<Player> {
  return ({ type, id }, now) => {
    const number = Number(id);
    if (type === 'position') return valueOnCell(number);
    if (type === 'weapon') return { kind: 'value', text: PICKUP_LABELS[WEAPONS[number]!] };
    const seen = number === now?.me.index ? now.me : now?.me.observations[number];
    return !seen || seen.cell === NOWHERE
      ? { kind: 'value', text: names[number]! }
      : valueOnCell(seen.cell, () => names[number]!);
  };
}

/** Opponents of one name are numbered. */
function namesOf({ rivals }: ArenaScenario, team: number, person?: Person): string[] {
  const own = Array.from({ length: team }, (_, seat) => (seat === 0 && person?.name) || 'Player');
  const names = [...own, ...rivals.flatMap(({ name, program }) => program.trees.map(() => name))];
  return numberedApart(names);
}

/**
 * Plays one match again, with the engine that scored it. It stores no frames. A person who played
 * sits before the program's trees.
 */
export function openReplay(
  scenario: Scenario,
  program: Program,
  seed: number,
  person?: Person,
): Replay {
  if (!(scenario instanceof ArenaScenario)) {
    throw new InputError(`The scenario ${scenario.name} is not one of the arena's.`);
  }
  const { settings, level } = scenario;
  const people = person ? [personController(person.inputs)] : [];
  const team = people.length + program.trees.length;
  const begin = (controllers: Controller[], observer?: Observer): Match => {
    const match = new Match(level, observer);
    match.seat(scenario.seating([...people, ...controllers]));
    match.begin(seed);
    return match;
  };
  const log = new EventLog();
  const match = begin(controllersOf(program), log);
  log.endTurn(match, team);
  const fault = faultIn(() => {
    while (!match.isOver) {
      match.playTurn();
      log.endTurn(match, team);
    }
  });
  const lastTurn = match.turn - (fault ? 1 : 0);
  const table = emptyTable(team, 1);
  record(match, table, 0);
  const { events, shots, cells, acts } = log;
  const names = namesOf(scenario, team, person);
  const describe = describerOf(names);
  const playback = new Playback(scenario, program, seed, describe, people);
  return {
    ...traceable(program, describe, lastTurn, (probe) => begin(controllersOf(program, probe))),
    fault,
    settings,
    names,
    team,
    events,
    shots,
    table,
    frameAt(wanted) {
      const turn = Math.max(0, Math.min(lastTurn, Math.round(wanted)));
      return { ...playback.frameAt(turn), shots: shots.filter((shot) => shot.turn === turn) };
    },
    cellAt(seat, turn) {
      const cell = cells[turn]?.[seat] ?? NOWHERE;
      return cell === NOWHERE ? undefined : pointOf(cell);
    },
    actsAt: (turn) => acts[turn] ?? '',
  };
}
