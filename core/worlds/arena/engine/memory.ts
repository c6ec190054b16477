import { distance, NOWHERE } from '../../../grid/cells';
import { PLAIN_COST } from '../../../grid/grid-map';
import { Knowledge } from '../../../grid/knowledge';
import { type Routes, routesOver } from '../../../grid/routes';
import type { View } from '../../../grid/view';
import type { Level } from './level';

const UNSEEN = -1;
const UNMEASURED = -1;

/** What one player remembers of the map, and of the spots where things appear. */
export class Memory {
  readonly knowledge: Knowledge;
  readonly routes: Routes;
  /** For each spot: the turn on which it was last seen, and that from which it should be full. */
  readonly seenTurns: Int32Array;
  readonly dueTurns: Int32Array;
  /** How many steps the player has taken. */
  private odometer = 0;
  /** For each spot, its last measured route length plus the odometer, and the turn of that. */
  private readonly reckonings: Int32Array;
  private readonly measuredTurns: Int32Array;

  constructor(private readonly level: Level) {
    const spots = level.spotCells.length;
    this.knowledge = new Knowledge(level.map, level.obstacles);
    this.routes = routesOver(level.map);
    this.seenTurns = new Int32Array(spots);
    this.dueTurns = new Int32Array(spots);
    this.reckonings = new Int32Array(spots);
    this.measuredTurns = new Int32Array(spots);
  }

  reset(): void {
    this.knowledge.reset();
    this.routes.reset();
    this.seenTurns.fill(UNSEEN);
    this.dueTurns.fill(0);
    this.jump();
  }

  /** Gives a function that brings back what it now knows of the map. */
  saveMap(): () => void {
    const unknown = this.knowledge.unknownCells();
    return () => {
      this.routes.reset();
      this.knowledge.resetTo(unknown);
      this.learnNews();
    };
  }

  private learnNews(): void {
    const { knowledge, routes } = this;
    for (let index = 0; index < knowledge.newsCount; index++) routes.learn(knowledge.news[index]!);
  }

  /** The player is suddenly somewhere else. */
  jump(): void {
    this.odometer = 0;
    this.reckonings.fill(0);
    this.measuredTurns.fill(UNMEASURED);
  }

  countStep(): void {
    this.odometer++;
  }

  /** `fullTurns` has, for each spot, the turn from which it really is full. */
  look(view: View, fullTurns: Int32Array, turn: number): void {
    const { knowledge, level, seenTurns, dueTurns } = this;
    if (knowledge.mayLearn(view.cell, view.facing)) {
      knowledge.look(view);
      this.learnNews();
    }
    const { spotCells } = level;
    for (let spot = 0; spot < spotCells.length; spot++) {
      if (!view.sees(spotCells[spot]!)) continue;
      seenTurns[spot] = turn;
      if (fullTurns[spot]! <= turn) dueTurns[spot] = 0;
      else if (dueTurns[spot]! <= turn) this.noteTaken(spot, turn);
    }
  }

  /** As a person would, it expects the thing back after its usual time. */
  noteTaken(spot: number, turn: number): void {
    this.dueTurns[spot] = turn + this.level.respawnOf(spot);
  }

  hasSeen(spot: number): boolean {
    return this.seenTurns[spot] !== UNSEEN;
  }

  expects(spot: number, turn: number): boolean {
    return this.hasSeen(spot) && this.dueTurns[spot]! <= turn;
  }

  /** The cell of the known spot that has gone unseen for longest. */
  stalestSpot(): number {
    const { seenTurns } = this;
    let stalest = -1;
    for (let spot = 0; spot < seenTurns.length; spot++) {
      const seen = seenTurns[spot]!;
      if (seen !== UNSEEN && (stalest < 0 || seen < seenTurns[stalest]!)) stalest = spot;
    }
    return stalest < 0 ? NOWHERE : this.level.spotCells[stalest]!;
  }

  /**
   * The cell of the expected spot whose worth, by its kind, most exceeds the steps to it. Ties go by
   * reading order. A step shortens a route by one at most, and learning never does, so old lengths
   * are bounds, and only a spot that leads on its bound has to be measured.
   */
  mostWorthwhile(worths: Float64Array, from: number, turn: number): number {
    const { spotCells, spotKinds } = this.level;
    const { reckonings, measuredTurns, odometer } = this;
    for (;;) {
      let best = -1;
      let bestGain = -1;
      for (let spot = 0; spot < spotCells.length; spot++) {
        const worth = worths[spotKinds[spot]!]!;
        if (worth <= bestGain || worth < 0 || !this.expects(spot, turn)) continue;
        const gain =
          worth - Math.max(distance(from, spotCells[spot]!), reckonings[spot]! - odometer);
        if (gain < 0 || gain <= bestGain) continue;
        best = spot;
        bestGain = gain;
      }
      if (best < 0) return NOWHERE;
      if (measuredTurns[best] === turn) return spotCells[best]!;
      reckonings[best] = this.routes.length(from, spotCells[best]!) / PLAIN_COST + odometer;
      measuredTurns[best] = turn;
    }
  }
}
