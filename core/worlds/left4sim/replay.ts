import { InputError } from '../../errors';
import { distance, NOWHERE, xOf, yOf } from '../../grid/cells';
import { View } from '../../grid/view';
import type { Program } from '../../language/program';
import type { Scenario } from '../world';
import { Episode, type Observer } from './episode';
import {
  ACTION_NAMES,
  type EventKind,
  type Frame,
  type ItemFrame,
  type PlannedAction,
  type Point,
  type Replay,
  type ReplayEvent,
  type Strike,
  type SurvivorFrame,
} from './frame';
import { MEDIKIT, NO_ITEM } from './memory';
import { type Mind, NEEDS } from './mind';
import { NO_TARGET, SHARE_MAP } from './plan';
import { record } from './play';
import { emptyTable } from './score';
import type { Stage } from './stage';
import type { Survivor } from './survivor';
import { mindsOf } from './tree-mind';
import { Left4SimScenario } from './world';

export type * from './frame';

function pointOf(cell: number): Point {
  return { x: xOf(cell), y: yOf(cell) };
}

/** The same decisions, from a survivor that remembers all that a viewer may want to see. */
function attentive(mind: Mind): Mind {
  return { needs: NEEDS.everything, reset: () => mind.reset(), decide: (me) => mind.decide(me) };
}

/** An episode that can be wound to any turn, and that notes what happened on the last one. */
class Projector implements Observer {
  readonly episode: Episode;
  events: ReplayEvent[] = [];
  private shots: Strike[] = [];
  private bites: Strike[] = [];
  private readonly actions = new Map<Survivor, readonly [action: number, target: number]>();
  private readonly knowExit = new Set<Survivor>();
  private readonly cells: readonly number[];
  private readonly view: View;

  constructor(
    private readonly stage: Stage,
    minds: readonly Mind[],
    private readonly seed: number,
  ) {
    this.cells = stage.map.cells();
    this.view = new View(stage.sight);
    this.episode = new Episode(stage, this);
    this.episode.seat(minds.map(attentive));
    this.episode.begin(seed);
  }

  windTo(turn: number): void {
    const { episode } = this;
    if (turn < episode.turn) {
      this.events = [];
      this.knowExit.clear();
      this.forgetTurn();
      episode.begin(this.seed);
    }
    while (episode.turn < turn && !episode.isOver) {
      this.forgetTurn();
      episode.playTurn();
    }
  }

  frame(): Frame {
    const { turn, team, horde, items } = this.episode;
    const itemOn = (cell: number): ItemFrame => ({
      ...pointOf(cell),
      kind: items[cell] === MEDIKIT ? 'medikit' : 'ammoBox',
    });
    return {
      turn,
      survivors: team.map((me) => this.survivorFrame(me)),
      zombies: Array.from({ length: horde.count }, (_, zombie) => ({
        id: horde.ids[zombie]!,
        ...pointOf(horde.cells[zombie]!),
        life: horde.lives[zombie]!,
      })),
      items: this.cells.filter((cell) => items[cell] !== NO_ITEM).map(itemOn),
      shots: this.shots,
      bites: this.bites,
    };
  }

  event(kind: EventKind, { index }: Survivor, cell: number): void {
    this.events.push({ turn: this.episode.turn, kind, survivor: index, cell: pointOf(cell) });
  }

  acted(me: Survivor, action: number, target: number): void {
    this.actions.set(me, [action, target]);
    if (me.memory.exits.size === 0 || this.knowExit.has(me)) return;
    this.knowExit.add(me);
    this.event('exitSeen', me, me.memory.exits.after(NOWHERE));
  }

  shot({ index, cell }: Survivor, target: number, hit: boolean): void {
    this.shots.push({ survivor: index, from: pointOf(cell), to: pointOf(target), hit });
  }

  bite(me: Survivor, from: number, hit: boolean): void {
    this.bites.push({ survivor: me.index, from: pointOf(from), to: pointOf(me.cell), hit });
    if (hit) this.event('bite', me, me.cell);
  }

  private forgetTurn(): void {
    this.shots = [];
    this.bites = [];
    this.actions.clear();
  }

  private survivorFrame(me: Survivor): SurvivorFrame {
    const { facing, life, ammo, kills, plan, isActive, memory } = me;
    const done = this.actions.get(me);
    const stepsLeft = isActive ? plan.length - plan.done : 0;
    return {
      ...pointOf(me.cell),
      facing,
      life,
      ammo,
      kills,
      status: isActive && !this.episode.isOver ? 'active' : me.outcome,
      action: done && this.describe(...done),
      plan: Array.from({ length: stepsLeft }, (_, index) =>
        this.describe(plan.actionAt(plan.done + index), plan.targetAt(plan.done + index)),
      ),
      visible: isActive ? this.visibleTo(me) : new Uint8Array(this.cells.length),
      known: this.flags((cell) => memory.knowledge.knows(cell)),
    };
  }

  private describe(action: number, target: number): PlannedAction {
    const name = ACTION_NAMES[action]!;
    if (target === NO_TARGET) return { name };
    return { name, target: pointOf(action === SHARE_MAP ? this.episode.cellOf(target) : target) };
  }

  private visibleTo(me: Survivor): Uint8Array {
    const { view, stage, episode } = this;
    view.aim(me.cell, me.facing);
    for (const cell of this.cells) {
      const isInTheWay = episode.occupied[cell] === 1 && cell !== me.cell;
      if (isInTheWay && distance(cell, me.cell) <= stage.sight.range) view.obstruct(cell);
    }
    return this.flags((cell) => view.sees(cell));
  }

  private flags(holds: (cell: number) => boolean): Uint8Array {
    const { cells } = this;
    const flags = new Uint8Array(cells.length);
    for (let index = 0; index < cells.length; index++) if (holds(cells[index]!)) flags[index] = 1;
    return flags;
  }
}

/** Plays one episode again, with the engine that scored it. It stores no frames. */
export function openReplay(scenario: Scenario, program: Program, seed: number): Replay {
  if (!(scenario instanceof Left4SimScenario)) {
    throw new InputError(`The scenario ${scenario.name} is not one of Left4Sim's.`);
  }
  const { stage, settings } = scenario;
  const projector = new Projector(stage, mindsOf(program), seed);
  const table = emptyTable(program.trees.length, 1);
  projector.windTo(settings.turns);
  record(projector.episode, table, 0);
  return {
    map: {
      width: stage.map.width,
      height: stage.map.height,
      terrain: stage.map.cells().map((cell) => stage.obstacleAt(cell)),
      entrances: stage.entrances.map(pointOf),
      exits: stage.exits.map(pointOf),
    },
    fullLife: { survivor: settings.survivor.fullLife, zombie: settings.zombie.fullLife },
    lastTurn: projector.episode.turn,
    events: projector.events,
    table,
    frameAt(turn) {
      projector.windTo(Math.max(0, Math.round(turn)));
      return projector.frame();
    },
  };
}
