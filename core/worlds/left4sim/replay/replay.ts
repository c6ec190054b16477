import { InputError } from '../../../errors';
import { NOWHERE, pointOf } from '../../../grid/cells';
import type { Program } from '../../../language/program/program';
import type { Decision } from '../../../tracing/decision';
import { faultIn, traceable } from '../../controllers/recording';
import { tracing } from '../../controllers/tracing';
import type { Person, Scenario } from '../../world';
import { Episode, type EventKind, type Observer } from '../engine/episode';
import type { Level } from '../engine/level';
import { record } from '../engine/play';
import { emptyTable } from '../engine/score';
import { type Controller, NEEDS, type Survivor } from '../engine/survivor';
import { controllersOf, describeThing } from '../functions/controllers';
import { Left4SimScenario } from '../world';
import type { Frame, Replay, ReplayEvent, Strike } from './frame';
import { PersonSurvivorController } from './seat';
import { biteOf, mapOf, shotOf, Snapshots } from './snapshot';

/** How many turns of a survivor's past a frame shows. */
const TRAIL_TURNS = 400;

/** The same decisions, from a survivor that remembers all that a viewer may want to see. */
function attentive(controller: Controller): Controller {
  return {
    needs: NEEDS.everything,
    reset: () => controller.reset(),
    decide: (me) => controller.decide(me),
  };
}

/** One survivor's turns, each at the index of its number. Playing them again writes the same. */
interface SurvivorLog {
  /** Where it stood as it acted. */
  readonly cells: number[];
  /** What it did, as a number that differs when the action or its target does. */
  readonly acts: number[];
}

/** An episode that can be wound to any turn, and that notes what happened on the last one. */
class Playback implements Observer {
  readonly episode: Episode;
  readonly logs: readonly SurvivorLog[];
  events: ReplayEvent[] = [];
  private shots: Strike[] = [];
  private bites: Strike[] = [];
  private readonly decisions = new Map<Survivor, Decision>();
  private readonly knowExit = new Set<Survivor>();
  private readonly snapshots: Snapshots;

  constructor(
    level: Level,
    program: Program,
    private readonly seed: number,
    seating: Seating,
  ) {
    this.episode = new Episode(level, this);
    this.snapshots = new Snapshots(this.episode);
    const probe = tracing(program, describeThing, {
      onDecision: (me, decision) => this.decisions.set(me, decision),
    });
    const controllers = seating(() => controllersOf(program, probe));
    this.logs = controllers.map(() => ({ cells: [], acts: [] }));
    this.episode.seat(controllers.map(attentive));
    this.episode.begin(seed);
  }

  windTo(turn: number): void {
    const { episode } = this;
    if (turn < episode.turn) {
      [this.events, this.shots, this.bites] = [[], [], []];
      this.knowExit.clear();
      this.decisions.clear();
      episode.begin(this.seed);
    }
    while (episode.turn < turn && !episode.isOver) {
      [this.shots, this.bites] = [[], []];
      episode.playTurn();
    }
  }

  frame(): Frame {
    const { snapshots, shots, bites } = this;
    const { turn, team } = this.episode;
    const survivors = team.map((me) => {
      const { cells, acts } = this.logs[me.index]!;
      return {
        ...snapshots.survivor(me, acts[turn] !== undefined, this.decisions.get(me)),
        trail: [...cells.slice(Math.max(1, turn - TRAIL_TURNS), turn + 1), me.cell].map(pointOf),
      };
    });
    return {
      turn,
      survivors,
      zombies: snapshots.zombies(),
      items: snapshots.items(),
      stimulus: snapshots.stimulus(),
      shots,
      bites,
    };
  }

  event(kind: EventKind, { index }: Survivor, cell: number): void {
    this.events.push({ turn: this.episode.turn, kind, survivor: index, cell: pointOf(cell) });
  }

  acted(me: Survivor, action: number, target: number): void {
    const { cells, acts } = this.logs[me.index]!;
    cells[this.episode.turn] = me.cell;
    acts[this.episode.turn] = (target << 3) | action;
    if (me.memory.exits.size === 0 || this.knowExit.has(me)) return;
    this.knowExit.add(me);
    this.event('exitSeen', me, me.memory.exits.after(NOWHERE));
  }

  shot(me: Survivor, target: number, hit: boolean): void {
    this.shots.push(shotOf(me, target, hit));
  }

  bite(me: Survivor, from: number, hit: boolean): void {
    this.bites.push(biteOf(me, from, hit));
    if (hit) this.event('bite', me, me.cell);
  }
}

/** A controller for every seat, given a way to make those of the program's trees. */
type Seating = (controllersOfTrees: () => Controller[]) => Controller[];

function seatingOf(program: Program, person: Person | undefined): Seating {
  if (!person) return (controllersOfTrees) => controllersOfTrees();
  const controller = new PersonSurvivorController(person.inputs);
  return (controllersOfTrees) => [
    controller,
    ...(program.trees.length > 0 ? controllersOfTrees() : []),
  ];
}

/**
 * Plays one episode again, with the engine that scored it. It stores no frames. A person who played
 * sits before the program's trees.
 */
export function openReplay(
  scenario: Scenario,
  program: Program,
  seed: number,
  person?: Person,
): Replay {
  if (!(scenario instanceof Left4SimScenario)) {
    throw new InputError(`The scenario ${scenario.name} is not one of Left4Sim's.`);
  }
  const { level, settings } = scenario;
  const seating = seatingOf(program, person);
  const playback = new Playback(level, program, seed, seating);
  const table = emptyTable(playback.logs.length, 1);
  const fault = faultIn(() => playback.windTo(settings.turns));
  const lastTurn = playback.episode.turn - (fault ? 1 : 0);
  record(playback.episode, table, 0);
  return {
    ...traceable(program, describeThing, lastTurn, (probe) => {
      const episode = new Episode(level);
      episode.seat(seating(() => controllersOf(program, probe)));
      episode.begin(seed);
      return episode;
    }),
    fault,
    map: mapOf(playback.episode),
    fullLife: { survivor: settings.survivor.fullLife, zombie: settings.zombie.fullLife },
    events: playback.events.filter(({ turn }) => turn <= lastTurn),
    table,
    frameAt(turn) {
      playback.windTo(Math.max(0, Math.min(lastTurn, Math.round(turn))));
      return playback.frame();
    },
    actsAt: (turn) => playback.logs.map(({ acts }) => acts[turn]).join(),
  };
}
