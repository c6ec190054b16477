import { type Board, setBit } from '../../../grid/board';
import { fold } from '../../../random';
import { fractionOf } from '../../controllers/random-streams';
import { mostSpawned, type Outcome } from '../scenario/settings';
import { carryOut } from './actions';
import { type Doors, DrawnDoors } from './doors';
import { Horde } from './horde';
import type { Level } from './level';
import { NO_ITEM } from './memory';
import { FIRST_ZOMBIE, NOBODY } from './perception';
import { PURPOSE } from './random-streams';
import { spawn } from './spawning';
import { OWN_CELL, Stimuli } from './stimuli';
import { type Controller, NEEDS, Survivor } from './survivor';
import { moveZombies, type WanderLoop, wanderLoopFor } from './zombies';

/** Is told what happens in an episode, and must change nothing. */
export interface Observer {
  event(kind: EventKind, survivor: Survivor, cell: number): void;
  acted(survivor: Survivor, action: number, target: number): void;
  shot(survivor: Survivor, target: number, hit: boolean): void;
  bite(survivor: Survivor, from: number, hit: boolean): void;
}

/** The changing state of a world. One instance plays any number of episodes, allocating nothing. */
export class Episode {
  seed = 0;
  turn = 0;
  team: readonly Survivor[] = [];
  /** 1 for each cell with an agent on it. */
  readonly occupied: Uint8Array;
  readonly items: Uint8Array;
  /** The exits, the obstacles and every cell that has held an item. */
  readonly landmarks: Board;
  readonly doors: Doors;
  readonly horde: Horde;
  readonly stimuli: Stimuli;
  /** Room for spawning to list the free cells. */
  readonly candidates: Int32Array;
  readonly wanderFrom: WanderLoop;
  private readonly drawnDoors: DrawnDoors | undefined;
  private controllers: readonly Controller[] = [];
  private readonly survivors: Survivor[] = [];
  private active = 0;
  private nextWave = 0;
  /** The next turn, or this one, on which each survivor's distance from the exit is taken. */
  private nextSample = 0;

  constructor(
    readonly level: Level,
    readonly observer?: Observer,
  ) {
    const { map, settings } = level;
    this.occupied = new Uint8Array(map.span);
    this.items = new Uint8Array(map.span);
    this.landmarks = level.landmarks.slice();
    this.drawnDoors = level.doorPairs && new DrawnDoors(level, level.doorPairs);
    this.doors = this.drawnDoors ?? level;
    this.horde = new Horde(mostSpawned(settings, 'zombies'), this.occupied);
    this.stimuli = new Stimuli(settings.stimuli);
    this.candidates = new Int32Array(map.width * map.height);
    this.wanderFrom = wanderLoopFor(this);
  }

  get isOver(): boolean {
    return this.active === 0 || this.turn === this.level.settings.turns;
  }

  /** Chooses the team for the episodes to come. */
  seat(controllers: readonly Controller[]): void {
    const { survivors, level } = this;
    while (survivors.length < controllers.length)
      survivors.push(new Survivor(this, survivors.length));
    this.controllers = controllers;
    this.team = survivors.slice(0, controllers.length);
    const mapUses = NEEDS.map | (level.map.isOpen ? 0 : NEEDS.routes);
    const isMapUsed = controllers.some(({ needs }) => needs & mapUses);
    controllers.forEach(({ needs }, index) => {
      const remembers = needs & mapUses || (isMapUsed && needs & NEEDS.sharing);
      survivors[index]!.needs = remembers ? needs | NEEDS.map : needs;
    });
  }

  /** Sets up turn 0. */
  begin(seed: number): void {
    const { level, team } = this;
    this.seed = seed | 0;
    this.turn = 0;
    this.nextWave = level.settings.spawning.interval;
    this.nextSample = 0;
    this.active = team.length;
    this.occupied.fill(0);
    this.items.fill(NO_ITEM);
    this.landmarks.set(level.landmarks);
    this.drawnDoors?.draw(seed, this.landmarks);
    const seats = this.doors.seatsFor(team.length);
    this.horde.reset();
    this.stimuli.reset(team.length);
    for (const me of team) {
      me.enter(seats[me.index]!);
      if (me.needs & NEEDS.map) me.memory.reset();
      this.controllers[me.index]!.reset();
      this.occupied[me.cell] = 1;
    }
    spawn(this, level.settings.spawning.start);
  }

  playTurn(): void {
    this.moveWorld();
    this.moveSurvivors();
  }

  /** The first half of a turn, after which a person in the first seat is asked to decide. */
  moveWorld(): void {
    const { team } = this;
    const { spawning, fitness } = this.level.settings;
    const turn = ++this.turn;
    if (turn > this.nextSample) this.nextSample += fitness.distanceInterval;
    this.stimuli.beginTurn(turn, team.length);
    if (this.horde.count > 0) moveZombies(this);
    if (turn === this.nextWave) {
      this.nextWave += spawning.interval;
      spawn(this, spawning.wave);
    }
  }

  moveSurvivors(): void {
    const { team } = this;
    for (let index = 0; index < team.length; index++) {
      const me = team[index]!;
      if (me.isActive) this.playSurvivor(me);
    }
  }

  cellOf(agent: number): number {
    return agent < FIRST_ZOMBIE ? this.team[agent]!.cell : this.horde.cells[agent - FIRST_ZOMBIE]!;
  }

  /** Puts an item on a cell, or with `NO_ITEM` takes it away. */
  putItem(cell: number, item: number): void {
    this.items[cell] = item;
    setBit(this.landmarks, cell);
    for (const me of this.team) if (me.needs & NEEDS.map) me.memory.knowledge.outdate(cell);
  }

  /** Whether an agent that tries to leave a cell loses its move. */
  stalls(cell: number, turnRoll: number): boolean {
    const obstacle = this.level.obstacleAt(cell);
    return (
      obstacle !== undefined && fractionOf(fold(turnRoll, PURPOSE.stall)) < obstacle.stallChance
    );
  }

  wound(me: Survivor, damage: number): void {
    me.life = Math.max(0, me.life - damage);
    if (me.life === 0) this.retire(me, 'died');
  }

  /** Takes a survivor off the grid. */
  retire(me: Survivor, outcome: Exclude<Outcome, 'survived'>): void {
    me.isActive = false;
    me.outcome = outcome;
    this.occupied[me.cell] = 0;
    this.active--;
    this.observer?.event(outcome, me, me.cell);
  }

  private playSurvivor(me: Survivor): void {
    const { level } = this;
    const { plan } = me;
    if (me.needs & (NEEDS.map | NEEDS.sightings)) this.remember(me);
    if (plan.done === plan.length) {
      plan.clear();
      this.controllers[me.index]!.decide(me);
    }
    const action = plan.actionAt(plan.done);
    const target = plan.targetAt(plan.done++);
    this.observer?.acted(me, action, target);
    carryOut(me, action, target);
    if (level.hasHazards && me.isActive) {
      this.wound(me, level.obstacleAt(me.cell)?.survivorDamage ?? 0);
    }
    if (!me.isActive) return;
    this.stimuli.emit(me.index, OWN_CELL, me.cell, level.settings.stimuli.presence);
    if (this.turn !== this.nextSample) return;
    const { routeToExit } = this.doors;
    if (routeToExit[me.cell]! < routeToExit[me.closestCell]!) me.closestCell = me.cell;
  }

  private remember(me: Survivor): void {
    const { memory, perception } = me;
    if (me.needs & NEEDS.map && memory.knowledge.mayLearn(me.cell, me.facing)) {
      perception.refresh();
      memory.look(perception.view, this.items);
    }
    if (me.needs & NEEDS.sightings) {
      perception.refresh();
      const enemy = perception.nearestEnemy();
      if (enemy !== NOBODY) me.lastEnemyCell = this.cellOf(enemy);
    }
  }
}

export type EventKind = 'kill' | 'bite' | 'pickup' | 'exitSeen' | 'escaped' | 'died' | 'suicide';
