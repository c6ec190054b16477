import type { CellSet } from '../../../grid/cell-set';
import { cellAt } from '../../../grid/cells';
import type { Ties } from '../../../grid/ties';
import {
  binary,
  choice,
  type Implementations,
  leaf,
  MISSING,
  truthOf,
} from '../../controllers/evaluator';
import type { Sighted } from '../engine/perception';
import { NEEDS, type Survivor } from '../engine/survivor';

const { map } = NEEDS;

type Chooser = (me: Survivor, set: CellSet, purpose: number) => number;

function oneOf(me: Survivor, ties: Ties, purpose: number): number {
  return ties.count === 0 ? MISSING : ties.at(me.breakTie(purpose, ties.count));
}

const nearest: Chooser = (me, set, purpose) =>
  oneOf(me, me.memory.routes.nearest(me.cell, set), purpose);

const farthest: Chooser = (me, set, purpose) =>
  oneOf(me, me.memory.routes.farthest(me.cell, set), purpose);

const any: Chooser = (me, set, purpose) => {
  const { routes } = me.memory;
  const count = routes.countReachable(me.cell, set);
  return count === 0 ? MISSING : routes.reachableAt(me.cell, set, me.chooseAny(purpose, count));
};

function isKnown(me: Survivor, set: CellSet): number {
  return truthOf(set.size > 0 && me.memory.routes.countReachable(me.cell, set) > 0);
}

/** The boundary cells other than the survivor's own. */
const boundaryFor = (me: Survivor): CellSet => me.memory.knowledge.boundary(me.cell);

/** Takes the agents' cells out of a set, or puts back those that it took. */
function setAside(set: CellSet, sighted: Sighted, isAside: boolean): void {
  for (let index = 0; index < sighted.count; index++) {
    const cell = sighted.cells[index]!;
    if (isAside) sighted.marks[index] = Number(set.has(cell));
    if (sighted.marks[index] === 1) set.put(cell, !isAside);
  }
}

const nearestFree: Chooser = (me, set, purpose) => {
  const { enemies, allies } = me.perception;
  setAside(set, enemies, true);
  setAside(set, allies, true);
  const chosen = nearest(me, set, purpose);
  setAside(set, enemies, false);
  setAside(set, allies, false);
  return chosen;
};

/** The functions that choose places on the remembered map. */
export const MAP_FUNCTIONS: Implementations<Survivor> = {
  NearestExit: choice(map, (purpose) => (me) => nearest(me, me.memory.exits, purpose)),
  NearestMediKit: choice(map, (purpose) => (me) => nearest(me, me.memory.medikits, purpose)),
  NearestAmmoBox: choice(map, (purpose) => (me) => nearest(me, me.memory.ammoBoxes, purpose)),
  RandomMediKit: choice(map, (purpose) => (me) => any(me, me.memory.medikits, purpose)),
  RandomAmmoBox: choice(map, (purpose) => (me) => any(me, me.memory.ammoBoxes, purpose)),
  NearestBoundary: choice(map, (purpose) => (me) => nearest(me, boundaryFor(me), purpose)),
  FarthestBoundary: choice(map, (purpose) => (me) => farthest(me, boundaryFor(me), purpose)),
  RandBoundary: choice(map, (purpose) => (me) => any(me, boundaryFor(me), purpose)),
  NearestFreeBoundary: choice(map | NEEDS.agents, (purpose) => {
    return (me) => nearestFree(me, boundaryFor(me), purpose);
  }),
  ExitKnown: leaf(map, (me) => isKnown(me, me.memory.exits)),
  MediKitKnown: leaf(map, (me) => isKnown(me, me.memory.medikits)),
  AmmoBoxKnown: leaf(map, (me) => isKnown(me, me.memory.ammoBoxes)),
  Cell: binary(NEEDS.nothing, (across, down) => (me) => {
    const x = Math.round(across(me));
    const y = Math.round(down(me));
    return me.episode.level.map.contains(x, y) ? cellAt(x, y) : MISSING;
  }),
};
