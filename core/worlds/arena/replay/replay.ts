import { InputError } from '../../../errors';
import { NOWHERE, pointOf } from '../../../grid/cells';
import type { Program } from '../../../language/program/program';
import type { Steps } from '../../../steps';
import { Checkpoints, saveMap } from '../../../tracing/checkpoints';
import type { Decision } from '../../../tracing/decision';
import type { Probe } from '../../controllers/compiler';
import { faultIn, traceable } from '../../controllers/recording';
import { type Describer, tracing } from '../../controllers/tracing';
import {
  type EpisodeChoice,
  hasTickError,
  inFormat,
  type Recording,
  tableOf,
} from '../../recording';
import type { BuiltInScenario, Person } from '../../world';
import { Match } from '../engine/match';
import type { Controller, Player } from '../engine/player';
import { savedBytesOf } from '../engine/saving';
import { emptyTable } from '../engine/score';
import { controllersOf } from '../functions/controllers';
import { ArenaScenario } from '../world';
import type { Frame, Replay } from './frame';
import { describerOf, namesOf } from './names';
import { type ArenaRecording, personController } from './recording';
import { playerOf, spotsOf } from './snapshot';

/** Winds a match to any turn. Only the decisions of that turn are traced, which keeps winding quick. */
class Playback {
  private readonly match: Match;
  private readonly decisions = new Map<Player, Decision>();
  private readonly checkpoints: Checkpoints;
  /** A player who is dead at the goal shows its last decision, which is at most this far back. */
  private readonly respawn: number;
  private goal = 0;

  constructor(
    scenario: ArenaScenario,
    program: Program,
    { seed, lastTurn }: Recording,
    describe: Describer<Player>,
    people: readonly Controller[],
  ) {
    this.respawn = scenario.settings.player.respawn;
    const isWanted = (): boolean => this.match.turn >= this.goal - this.respawn;
    const onDecision = (me: Player, decision: Decision): void =>
      void this.decisions.set(me, decision);
    const { level } = scenario;
    const probe = tracing(program, describe, { onDecision, isWanted });
    const match = (this.match = new Match(level));
    match.seat(scenario.seating([...people, ...controllersOf(program, probe)]));
    match.begin(seed);
    this.checkpoints = new Checkpoints(
      {
        playTurn: () => match.playTurn(),
        save: () => [...match.save(), ...probe.save(), saveMap(this.decisions)],
      },
      lastTurn,
      { bytes: savedBytesOf(level, match.players.length), nodes: probe.nodes },
    );
  }

  preparing(): Steps<void> {
    this.goal = Infinity;
    return this.checkpoints.laying();
  }

  frameAt(turn: number): Omit<Frame, 'shots'> {
    const { match } = this;
    this.goal = turn;
    this.checkpoints.windTo(turn, this.respawn + 1);
    const players = match.players.map((me) => ({
      ...playerOf(me),
      decision: this.decisions.get(me),
    }));
    return { turn, players, spots: spotsOf(match) };
  }
}

/** Opens the recording of a match. Unless a tick stopped it, no turn is played until a frame is wanted. */
export function replayOf(
  { scenario, program, seed, person }: EpisodeChoice,
  recorded: Recording,
): Replay {
  if (!(scenario instanceof ArenaScenario)) {
    throw new InputError(`The scenario ${scenario.name} is not one of the arena's.`);
  }
  const recording = inFormat<ArenaRecording>('arena', recorded);
  const { lastTurn, events, shots, paths, acts } = recording;
  const { settings, level } = scenario;
  const people = person ? [personController(person.inputs)] : [];
  const team = people.length + program.trees.length;
  const names = namesOf(scenario.rivals, team, person);
  const describe = describerOf(names);
  const playback = new Playback(scenario, program, recording, describe, people);
  const begin = (probe?: Probe<Player>): Match => {
    const match = new Match(level);
    match.seat(scenario.seating([...people, ...controllersOf(program, probe)]));
    match.begin(seed);
    return match;
  };
  const playToFault = (): void => {
    for (const match = begin(); !match.isOver;) match.playTurn();
  };
  return {
    ...traceable(program, describe, lastTurn, begin, () => playback.preparing()),
    fault: hasTickError(recording) ? faultIn(playToFault) : undefined,
    settings,
    names,
    team,
    events,
    shots,
    table: tableOf(recording, emptyTable(team, 1)),
    frameAt(wanted) {
      const turn = Math.max(0, Math.min(lastTurn, Math.round(wanted)));
      return { ...playback.frameAt(turn), shots: shots.filter((shot) => shot.turn === turn) };
    },
    cellAt(seat, turn) {
      const cell = paths[seat]?.[turn] ?? NOWHERE;
      return cell === NOWHERE ? undefined : pointOf(cell);
    },
    actsAt: (turn) => String(acts[turn] ?? ''),
  };
}

/** Records a match on this thread and opens it, as a study does to cut its clips. */
export function openReplay(
  scenario: BuiltInScenario,
  program: Program,
  seed: number,
  person?: Person,
): Replay {
  return replayOf({ scenario, program, seed, person }, scenario.record(program, seed, person));
}
