import { distance, pointOf, STEP, xOf, yOf } from '../../../grid/cells';
import type { Point } from '../../../grid/drawing';
import type { Decision, PlanStep } from '../../../tracing/decision';
import { NO_TARGET } from '../../controllers/plan';
import { stepsIn } from '../../controllers/tracing';
import {
  ATTACK,
  Cells,
  Field,
  GO_TO,
  MEDIKIT,
  SHARE_MAP,
  Table,
  ZombieField,
} from '../engine/codes';
import type { Episode } from '../engine/episode';
import { read } from '../engine/kernel';
import type { Survivor } from '../engine/survivor';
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

/** Copies an episode's present state out as plain data. Nothing that it reads changes the episode. */
export class Snapshots {
  /** How many cells the map has. */
  private readonly area: number;

  constructor(private readonly episode: Episode) {
    this.area = episode.level.map.width * episode.level.map.height;
  }

  zombies(): ZombieFrame[] {
    const { kernel } = this.episode;
    return Array.from({ length: kernel.zombieCount() }, (_, zombie) => ({
      id: kernel.readZombie(zombie, ZombieField.id),
      ...pointOf(kernel.readZombie(zombie, ZombieField.cell)),
      life: kernel.readZombie(zombie, ZombieField.life),
    }));
  }

  items(): ItemFrame[] {
    const { kernel, team } = this.episode;
    return Array.from(team[0]!.list(Cells.items), (cell) => ({
      ...pointOf(cell),
      kind: kernel.itemAt(cell) === MEDIKIT ? 'medikit' : 'ammoBox',
    }));
  }

  /** The field that the zombies followed on this turn. */
  stimulus(): Float32Array {
    const { kernel, level } = this.episode;
    kernel.drawField(level.fading.scale);
    return new Float32Array(read(kernel, Table.exchange, 4 * this.area));
  }

  survivor(me: Survivor, hasActed: boolean, decision?: Decision): Omit<SurvivorFrame, 'trail'> {
    const { cell, isActive } = me;
    // Under a task, the survivor's own plan holds only this turn's step of the action's.
    const { plan, done } = decision?.action ?? { plan: stepsIn(me.plan), done: me.plan.done };
    const step = done - 1;
    const actions = plan.map((each) => this.plannedAction(each));
    const remembered = (which: Cells, kind: ItemFrame['kind']): ItemFrame[] =>
      Array.from(me.list(which), (each) => ({ ...pointOf(each), kind }));
    return {
      ...pointOf(cell),
      facing: me.read(Field.facing),
      life: me.read(Field.life),
      ammo: me.read(Field.ammo),
      kills: me.read(Field.kills),
      status: isActive && !this.episode.isOver ? 'active' : me.outcome,
      plan: actions,
      step,
      decision,
      action: hasActed ? actions[step] : undefined,
      route: hasActed && isActive ? this.routeOf(me, plan[step]!) : [],
      visible: this.flags(isActive ? me.list(Cells.visible) : []),
      known: this.flags(me.list(Cells.known)),
      boundary: Array.from(
        me.list(Cells.boundary).filter((each) => each !== cell),
        pointOf,
      ),
      remembered: [
        ...remembered(Cells.medikits, 'medikit'),
        ...remembered(Cells.ammoBoxes, 'ammoBox'),
      ],
    };
  }

  private targetOf({ action, target }: PlanStep): number {
    return action === SHARE_MAP ? this.episode.kernel.cellOf(target) : target;
  }

  private plannedAction(step: PlanStep): PlannedAction {
    const name = ACTION_NAMES[step.action]!;
    const target = this.targetOf(step);
    return target === NO_TARGET ? { name } : { name, target: pointOf(target) };
  }

  /** The way that it would go on towards its target, if it learnt nothing more and met nobody. */
  private routeOf(me: Survivor, step: PlanStep): Point[] {
    const { weapon, shareRange } = this.episode.level.settings.survivor;
    const shotRange = me.read(Field.ammo) > 0 ? weapon.range : Infinity;
    const nearEnough =
      { [GO_TO]: 0, [ATTACK]: shotRange, [SHARE_MAP]: shareRange }[step.action] ?? Infinity;
    const target = this.targetOf(step);
    const route: Point[] = [];
    let [cell, facing] = [me.cell, me.read(Field.facing)];
    while (distance(cell, target) > nearEnough && route.length < this.area) {
      const side = this.episode.kernel.sideOfGoTo(me.index, cell, facing, target);
      if (side < 0) break;
      [cell, facing] = [cell + STEP[side]!, 2 * side];
      route.push(pointOf(cell));
    }
    return route;
  }

  private flags(cells: ArrayLike<number>): Uint8Array {
    const { width } = this.episode.level.map;
    const flags = new Uint8Array(this.area);
    for (let index = 0; index < cells.length; index++)
      flags[yOf(cells[index]!) * width + xOf(cells[index]!)] = 1;
    return flags;
  }
}

export function shotOf({ index, cell }: Survivor, target: number, hit: boolean): Strike {
  return { survivor: index, from: pointOf(cell), to: pointOf(target), hit };
}

export function biteOf({ index, cell }: Survivor, from: number, hit: boolean): Strike {
  return { survivor: index, from: pointOf(from), to: pointOf(cell), hit };
}
