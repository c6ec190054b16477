import { getOrInsert } from '../../../collections';
import { pointOf } from '../../../grid/cells';
import type { Program } from '../../../language/program/program';
import { fold } from '../../../random';
import type { Probe } from '../../controllers/compiler';
import { PersonController } from '../../controllers/person';
import { faultIn } from '../../controllers/recording';
import type { Recording } from '../../recording';
import type { Person } from '../../world';
import { Cells, Needs } from '../engine/codes';
import { Episode, type EventKind, type Observer } from '../engine/episode';
import type { Level } from '../engine/level';
import { record } from '../engine/play';
import { emptyTable } from '../engine/score';
import type { Controller, Survivor } from '../engine/survivor';
import { controllersOf } from '../functions/controllers';
import { LEFT4SIM_VOCABULARY } from '../vocabulary';
import type { ReplayEvent } from './frame';

/** What spans an episode. A frame holds several values for each cell, so `replayOf` derives those. */
export interface Left4SimRecording extends Recording {
  readonly format: 'left4sim';
  /** In order. Where there are very many, they are thinned out evenly. */
  readonly events: readonly ReplayEvent[];
  /** For each survivor, where it stood as it acted, from turn 1 until it was out. */
  readonly paths: readonly (readonly number[])[];
  /** For each turn, a hash of who took which action on which target. */
  readonly acts: readonly number[];
}

export class PersonSurvivorController extends PersonController<Survivor> implements Controller {
  readonly needs = Needs.everything;

  constructor(inputs: readonly string[]) {
    super(inputs, LEFT4SIM_VOCABULARY, controllersOf);
  }
}

/** A controller for every seat. */
export function seatingOf(
  program: Program,
  person?: Person,
  probe?: Probe<Survivor>,
): Controller[] {
  if (!person) return controllersOf(program, probe);
  const allies = program.trees.length > 0 ? controllersOf(program, probe) : [];
  return [new PersonSurvivorController(person.inputs), ...allies];
}

class Recorder implements Observer {
  readonly events: ReplayEvent[] = [];
  readonly paths: number[][];
  readonly acts = [0];
  private readonly knowExit = new Set<Survivor>();

  constructor(team: number) {
    this.paths = Array.from({ length: team }, () => []);
  }

  event(kind: EventKind, { index, episode }: Survivor, cell: number): void {
    this.events.push({ turn: episode.turn, kind, survivor: index, cell: pointOf(cell) });
  }

  acted(me: Survivor, action: number, target: number): void {
    const { turn } = me.episode;
    this.paths[me.index]!.push(me.cell);
    this.acts[turn] = fold(fold(this.acts[turn] ?? 0, me.index), (target << 3) | action);
    if (this.knowExit.has(me)) return;
    const [exit] = me.list(Cells.exits);
    if (exit === undefined) return;
    this.knowExit.add(me);
    this.event('exitSeen', me, exit);
  }

  shot(): void {}

  bite(me: Survivor, _from: number, hit: boolean): void {
    if (hit) this.event('bite', me, me.cell);
  }
}

/** A long siege has millions of bites, and a timeline has room for far fewer. */
const MOST_EVENTS = 10_000;
const STRETCHES = 200;

/** Past the limit, a survivor keeps its first event of each kind in each stretch of the episode. */
function thinned(events: readonly ReplayEvent[], lastTurn: number): readonly ReplayEvent[] {
  if (events.length <= MOST_EVENTS) return events;
  const firsts = new Map<string, ReplayEvent>();
  for (const event of events) {
    const stretch = Math.floor((STRETCHES * event.turn) / lastTurn);
    getOrInsert(firsts, `${stretch} ${event.survivor} ${event.kind}`, () => event);
  }
  return [...firsts.values()];
}

export function recordEpisode(
  level: Level,
  program: Program,
  seed: number,
  person?: Person,
): Left4SimRecording {
  const controllers = seatingOf(program, person);
  const recorder = new Recorder(controllers.length);
  const episode = new Episode(level, recorder);
  episode.seat(controllers);
  episode.begin(seed);
  const fault = faultIn(() => {
    while (!episode.isOver) episode.playTurn();
  });
  const lastTurn = episode.turn - (fault ? 1 : 0);
  const table = emptyTable(controllers.length, 1);
  record(episode, table, 0);
  episode.end();
  return {
    format: 'left4sim',
    seed,
    lastTurn,
    row: fault ? null : [...table.values],
    failure: null,
    events: thinned(
      recorder.events.filter(({ turn }) => turn <= lastTurn),
      lastTurn,
    ),
    paths: recorder.paths,
    acts: recorder.acts,
  };
}
