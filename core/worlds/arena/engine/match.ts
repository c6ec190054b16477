import { distance } from '../../../grid/cells';
import { FACINGS } from '../../../grid/facing';
import { fold } from '../../../random';
import type { Restorer } from '../../../tracing/checkpoints';
import { saveControllers } from '../../controllers/controller-state';
import { below, keyOf } from '../../controllers/random-streams';
import type { Level } from './level';
import { aim, move } from './moves';
import { KEEP_WEAPON } from './orders';
import { pickUp } from './pickups';
import { type Controller, NOT_HELD, Player, PURPOSE, STREAM } from './player';
import { saveFields, savePlayer } from './saving';
import { fire } from './shots';

/** Is told what happens in a match, and must change nothing. */
export interface Observer {
  shot(shooter: Player, victim: Player | undefined, damage: number): void;
  frag(killer: Player, victim: Player): void;
  pickup(player: Player, spot: number): void;
}

/** The changing state of an arena. One instance plays any number of matches. */
export class Match {
  turn = 0;
  players: readonly Player[] = [];
  /** 1 for each cell with a player on it. */
  readonly occupied: Uint8Array;
  /** For each spot, the turn from which it is full. */
  readonly fullTurns: Int32Array;
  private controllers: readonly Controller[] = [];
  private readonly seats: Player[] = [];
  /** The living, in the order in which this turn settles who gets a cell or a frag. */
  private readonly acting: Player[] = [];
  private orderKey = 0;

  constructor(
    readonly level: Level,
    readonly observer?: Observer,
  ) {
    this.occupied = new Uint8Array(level.map.span);
    this.fullTurns = new Int32Array(level.spotCells.length);
  }

  get isOver(): boolean {
    return this.turn === this.level.settings.turns;
  }

  /** Chooses the players for the matches to come. */
  seat(controllers: readonly Controller[]): void {
    const { seats } = this;
    while (seats.length < controllers.length) seats.push(new Player(this, seats.length));
    this.controllers = controllers;
    this.players = seats.slice(0, controllers.length);
  }

  /** Sets up turn 0. */
  begin(seed: number): void {
    this.turn = 0;
    this.orderKey = keyOf(seed, STREAM.order, 0);
    this.occupied.fill(0);
    this.fullTurns.fill(0);
    for (const player of this.players) player.reset(seed);
    for (const controller of this.controllers) controller.reset();
    for (const player of this.players) this.spawn(player);
  }

  /** Everyone decides on the same state, and shoots after all have moved, so no seat has an edge. */
  playTurn(): void {
    const { players, acting } = this;
    const turn = ++this.turn;
    const first = below(fold(this.orderKey, turn), players.length);
    let living = 0;
    for (let place = 0; place < players.length; place++) {
      const player = players[(first + place) % players.length]!;
      if (!player.isAlive && turn >= player.spawnTurn) this.spawn(player);
      if (player.isAlive) acting[living++] = player;
    }
    for (let place = 0; place < living; place++) this.decide(acting[place]!);
    for (let place = 0; place < living; place++) this.manoeuvre(acting[place]!);
    for (let place = 0; place < living; place++) fire(acting[place]!);
    for (let place = 0; place < living; place++) {
      const player = acting[place]!;
      if (player.life > 0) pickUp(player);
      else this.bury(player);
    }
  }

  /** All that it and its controllers remember, between two turns. */
  save(): Restorer[] {
    const { players } = this;
    const own = players.flatMap((player) => savePlayer(player, players.length));
    return [saveFields(this), saveControllers(this.controllers), ...own];
  }

  /** Tells those within range who made a noise, and where. */
  sound(source: Player, range: number): void {
    for (const other of this.players) {
      if (other === source || !other.isAlive || distance(other.cell, source.cell) > range) continue;
      other.observations[source.index]!.hear(source.cell, this.turn);
    }
  }

  private decide(me: Player): void {
    const { players, turn } = this;
    const { view, plan } = me;
    view.aim(me.cell, me.facing);
    for (const other of players) if (other !== me && other.isAlive) view.obstruct(other.cell);
    me.memory.look(view, this.fullTurns, turn);
    for (const other of players) {
      const observation = me.observations[other.index]!;
      if (other !== me && other.isAlive && view.sees(other.cell))
        observation.see(other, me.cell, turn);
      else observation.isVisible = observation.isFacingMe = false;
    }
    plan.clear();
    this.controllers[me.index]!.decide(me);
    me.orders.read(plan);
  }

  private manoeuvre(me: Player): void {
    const { weapon } = me.orders;
    if (weapon !== KEEP_WEAPON && weapon !== me.weapon && me.ammo[weapon] !== NOT_HELD) {
      me.weapon = weapon;
      me.readyTurn = Math.max(me.readyTurn, this.turn + this.level.settings.player.switchTurns);
    }
    me.tally.turnsHolding[me.weapon]!++;
    move(me);
    aim(me);
  }

  private spawn(me: Player): void {
    const { starts, settings } = this.level;
    const free = starts.filter((cell) => this.occupied[cell] === 0);
    const clear = free.filter((cell) =>
      this.players.every(
        (other) => !other.isAlive || distance(other.cell, cell) >= settings.player.clearance,
      ),
    );
    // A map has a start for every player, so one is always free.
    const choices = clear.length > 0 ? clear : free;
    const cell = choices[below(me.roll(PURPOSE.start), choices.length)]!;
    me.enter(cell, below(me.roll(PURPOSE.facing), FACINGS));
    this.occupied[cell] = 1;
  }

  private bury(victim: Player): void {
    const { life, respawn } = this.level.settings.player;
    const killer = this.players[victim.attacker]!;
    victim.isAlive = false;
    victim.spawnTurn = this.turn + respawn;
    victim.tally.deaths++;
    killer.tally.frags++;
    this.occupied[victim.cell] = 0;
    for (const other of this.players) other.observations[victim.index]!.learnOfDeath(life);
    this.observer?.frag(killer, victim);
  }
}
