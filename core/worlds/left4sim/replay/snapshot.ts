import type { CellSet } from '../../../grid/cell-set';
import { distance, NOWHERE, pointOf, STEP } from '../../../grid/cells';
import type { Point } from '../../../grid/drawing';
import { View } from '../../../grid/view';
import type { Decision, PlanStep } from '../../../tracing/decision';
import { NO_TARGET } from '../../controllers/plan';
import { stepsIn } from '../../controllers/tracing';
import { sideToTake } from '../engine/actions';
import type { Episode } from '../engine/episode';
import { MEDIKIT, NO_ITEM } from '../engine/memory';
import { ATTACK, GO_TO, SHARE_MAP, type Survivor } from '../engine/survivor';
import {
  ACTION_NAMES,
  type ItemFrame,
  type PlannedAction,
  type ReplayMap,
  type Strike,
  type SurvivorFrame,
  type ZombieFrame,
} from './frame';

export function mapOf({ level, doors }: Episode): ReplayMap {
  return {
    width: level.map.width,
    height: level.map.height,
    kinds: Object.keys(level.settings.obstacles),
    terrain: level.map.cells().map((cell) => level.obstacleAt(cell)),
    entrances: doors.entrances.map(pointOf),
    exits: doors.exits.map(pointOf),
  };
}

function membersOf(set: CellSet): number[] {
  const cells: number[] = [];
  for (let cell = set.after(NOWHERE); cell !== NOWHERE; cell = set.after(cell)) cells.push(cell);
  return cells;
}

/**
 * Copies an episode's present state out as plain data. Nothing that it reads changes the episode.
 * It visits every cell for every frame, which plain loops do far quicker than `from` and `map`.
 */
export class Snapshots {
  private readonly cells: readonly number[];
  private readonly view: View;

  constructor(private readonly episode: Episode) {
    this.cells = episode.level.map.cells();
    this.view = new View(episode.level.sight);
  }

  zombies(): ZombieFrame[] {
    const { horde } = this.episode;
    return Array.from({ length: horde.count }, (_, zombie) => ({
      id: horde.ids[zombie]!,
      ...pointOf(horde.cells[zombie]!),
      life: horde.lives[zombie]!,
    }));
  }

  items(): ItemFrame[] {
    const { items } = this.episode;
    const found: ItemFrame[] = [];
    for (const cell of this.cells) {
      if (items[cell] === NO_ITEM) continue;
      found.push({ ...pointOf(cell), kind: items[cell] === MEDIKIT ? 'medikit' : 'ammoBox' });
    }
    return found;
  }

  /** The field that the zombies followed on this turn. */
  stimulus(): Float32Array {
    const { cells } = this;
    const { stimuli, turn } = this.episode;
    const field = new Float32Array(cells.length);
    if (turn === 0) return field;
    for (let index = 0; index < cells.length; index++)
      field[index] = stimuli.strengthAt(cells[index]!);
    return field;
  }

  survivor(me: Survivor, hasActed: boolean, decision?: Decision): Omit<SurvivorFrame, 'trail'> {
    const { facing, life, ammo, kills, isActive, memory } = me;
    // Under a task, the survivor's own plan holds only this turn's step of the action's.
    const { plan, done } = decision?.action ?? { plan: stepsIn(me.plan), done: me.plan.done };
    const step = done - 1;
    const actions = plan.map((each) => this.plannedAction(each));
    const remembered = (set: CellSet, kind: ItemFrame['kind']): ItemFrame[] =>
      membersOf(set).map((cell) => ({ ...pointOf(cell), kind }));
    return {
      ...pointOf(me.cell),
      facing,
      life,
      ammo,
      kills,
      status: isActive && !this.episode.isOver ? 'active' : me.outcome,
      plan: actions,
      step,
      decision,
      action: hasActed ? actions[step] : undefined,
      route: hasActed && isActive ? this.routeOf(me, plan[step]!) : [],
      visible: isActive ? this.visibleTo(me) : new Uint8Array(this.cells.length),
      known: this.flags((cell) => memory.knowledge.knows(cell)),
      boundary: membersOf(memory.knowledge.boundary())
        .filter((cell) => cell !== me.cell)
        .map(pointOf),
      remembered: [
        ...remembered(memory.medikits, 'medikit'),
        ...remembered(memory.ammoBoxes, 'ammoBox'),
      ],
    };
  }

  private targetOf({ action, target }: PlanStep): number {
    return action === SHARE_MAP ? this.episode.cellOf(target) : target;
  }

  private plannedAction(step: PlanStep): PlannedAction {
    const name = ACTION_NAMES[step.action]!;
    const target = this.targetOf(step);
    return target === NO_TARGET ? { name } : { name, target: pointOf(target) };
  }

  /** The way that it would go on towards its target, if it learnt nothing more and met nobody. */
  private routeOf(me: Survivor, step: PlanStep): Point[] {
    const { weapon, shareRange } = this.episode.level.settings.survivor;
    const nearEnough =
      { [GO_TO]: 0, [ATTACK]: me.ammo > 0 ? weapon.range : Infinity, [SHARE_MAP]: shareRange }[
        step.action
      ] ?? Infinity;
    const target = this.targetOf(step);
    const route: Point[] = [];
    let { cell, facing } = me;
    while (distance(cell, target) > nearEnough && route.length < this.cells.length) {
      const sides = me.memory.routes.firstSteps(cell, target);
      if (sides === 0) break;
      const side = sideToTake(sides, this.episode.level.sidesAhead[facing]!, cell, target);
      [cell, facing] = [cell + STEP[side]!, 2 * side];
      route.push(pointOf(cell));
    }
    return route;
  }

  private visibleTo(me: Survivor): Uint8Array {
    const { view, episode } = this;
    view.aim(me.cell, me.facing);
    for (const cell of this.cells) {
      if (episode.occupied[cell] === 1 && cell !== me.cell) view.obstruct(cell);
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

export function shotOf({ index, cell }: Survivor, target: number, hit: boolean): Strike {
  return { survivor: index, from: pointOf(cell), to: pointOf(target), hit };
}

export function biteOf({ index, cell }: Survivor, from: number, hit: boolean): Strike {
  return { survivor: index, from: pointOf(from), to: pointOf(cell), hit };
}
