import { NOWHERE } from '../../../grid/cells';
import type { Restorer } from '../../../tracing/checkpoints';
import { saveControllers } from '../../controllers/controller-state';
import type { Outcome } from '../scenario/settings';
import { Needs, Report, Table } from './codes';
import type { Doors } from './doors';
import { type Kernel, read, startKernel, write } from './kernel';
import type { Level } from './level';
import { loadLevel } from './loading';
import { type Controller, Survivor, type Team } from './survivor';

export type EventKind = 'kill' | 'bite' | 'pickup' | 'exitSeen' | Exclude<Outcome, 'survived'>;

/** Is told what happens in an episode. It must change nothing, and look at no other episode. */
export interface Observer {
  event(kind: EventKind, survivor: Survivor, cell: number): void;
  acted(survivor: Survivor, action: number, target: number): void;
  shot(survivor: Survivor, target: number, hit: boolean): void;
  bite(survivor: Survivor, from: number, hit: boolean): void;
}

/**
 * A thread has one kernel, which holds one episode on one level. Any number of episodes can be under
 * way: whichever is asked for is copied in, and the one that was there is copied out.
 */
let kernel: Kernel | undefined;
let loadedLevel: Level | undefined;
let loadedNodes: Int32Array | undefined;
let loaded: Episode | undefined;

function report(what: Report, survivor: number, cell: number, hit: number): void {
  const { team, observer } = loaded!;
  const me = team[survivor]!;
  if (what === Report.shot) observer?.shot(me, cell, hit === 1);
  else if (what === Report.bite) observer?.bite(me, cell, hit === 1);
  else observer?.event(Report[what] as EventKind, me, cell);
}

/** The changing state of a world. One instance plays any number of episodes. */
export class Episode {
  turn = 0;
  team: readonly Survivor[] = [];
  private seed = 0;
  private controllers: readonly Controller[] = [];
  private nodes: Int32Array | undefined = undefined;
  private needs: readonly number[] = [];
  /** Its state, while another episode has the kernel. */
  private parked: Uint8Array | undefined = undefined;

  constructor(
    readonly level: Level,
    readonly observer?: Observer,
  ) {}

  /** The kernel, with this episode in it. */
  get kernel(): Kernel {
    return loaded === this ? kernel! : this.unpark();
  }

  get isOver(): boolean {
    return this.kernel.isOver() === 1;
  }

  /** They last until another episode on the level asks for its own. */
  get doors(): Doors {
    return this.level.doorsFor(this.seed);
  }

  /** Chooses the team for the episodes to come. If it is observed, it remembers all that a viewer may want to see. */
  seat(team: Team): void {
    const isEncoded = 'nodes' in team;
    const wanted = isEncoded
      ? team.needs
      : team.map(({ needs }) => (this.observer ? Needs.everything : needs));
    this.controllers = isEncoded ? [] : team;
    this.nodes = isEncoded ? team.nodes : undefined;
    this.team = wanted.map((_, index) => new Survivor(this, index));
    const mapUses = Needs.map | (this.level.map.isOpen ? 0 : Needs.routes);
    const isMapUsed = wanted.some((each) => each & mapUses);
    this.needs = wanted.map((each) =>
      each & mapUses || (isMapUsed && each & Needs.sharing) ? each | Needs.map : each,
    );
  }

  /** Sets up turn 0. */
  begin(seed: number): void {
    const { level, team } = this;
    this.seed = seed | 0;
    this.turn = 0;
    const { doors } = this;
    const seats = doors.seatsFor(team.length);
    const kernel = this.load();
    const drawnExit = doors === level ? NOWHERE : doors.exits[0]!;
    kernel.clear(seed, team.length, drawnExit, this.observer !== undefined);
    for (let index = 0; index < team.length; index++) {
      kernel.seat(index, seats[index]!, this.needs[index]!);
      team[index]!.plan.clear();
    }
    for (const controller of this.controllers) controller.reset();
    kernel.populate();
  }

  /** Plays to the end. An encoded team can play in no other way. */
  playOut(): void {
    const { nodes } = this;
    if (!nodes) {
      while (!this.isOver) this.playTurn();
      return;
    }
    if (nodes !== loadedNodes) write(this.kernel, Table.trees, (loadedNodes = nodes));
    this.turn = this.kernel.playOut();
  }

  /** Nothing more will be asked of this episode, so it need not be copied out. */
  end(): void {
    if (loaded === this) loaded = undefined;
  }

  playTurn(): void {
    this.moveWorld();
    this.moveSurvivors();
  }

  /** The first half of a turn, after which a person in the first seat is asked to decide. */
  moveWorld(): void {
    this.turn++;
    this.kernel.moveWorld();
  }

  moveSurvivors(): void {
    const { team } = this;
    for (let index = 0; index < team.length; index++) {
      if (this.kernel.ready(index) === 0) continue;
      const me = team[index]!;
      const { plan } = me;
      if (plan.done === plan.length) {
        plan.clear();
        this.controllers[index]!.decide(me);
      }
      const action = plan.actionAt(plan.done);
      const target = plan.targetAt(plan.done++);
      this.observer?.acted(me, action, target);
      this.kernel.act(index, action, target);
    }
  }

  /** All that it and its controllers remember, between two turns. */
  save(): Restorer[] {
    const { turn } = this;
    const state = this.state();
    const restore = (): void => {
      this.end();
      this.turn = turn;
      this.parked = state;
    };
    const plans = this.team.map(({ plan }) => plan.saveWhole());
    return [restore, saveControllers(this.controllers), ...plans];
  }

  /** How many bytes its state takes just now. */
  get size(): number {
    return this.kernel.save();
  }

  private state(): Uint8Array {
    const { kernel } = this;
    return new Uint8Array(read(kernel, Table.exchange, kernel.save()));
  }

  private unpark(): Kernel {
    const { parked } = this;
    if (!parked) throw new Error('The episode has not begun');
    const kernel = this.load();
    write(kernel, Table.exchange, parked);
    kernel.restore();
    return kernel;
  }

  /** Takes the kernel, and loads the level and the doors. */
  private load(): Kernel {
    const { level } = this;
    kernel ??= startKernel(report);
    if (loaded && loaded !== this) loaded.parked = loaded.state();
    // oxlint-disable-next-line typescript/no-this-alias
    loaded = this;
    this.parked = undefined;
    if (loadedLevel !== level) loadLevel(kernel, level, loadedLevel);
    loadedLevel = level;
    const { doors } = this;
    if (doors !== level) {
      write(kernel, Table.features, doors.features);
      write(kernel, Table.routeToExit, doors.routeToExit);
    }
    return kernel;
  }
}
