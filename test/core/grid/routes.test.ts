import { expect, test } from 'vitest';
import { lowestBit } from '#core/grid/board';
import { CellSet } from '#core/grid/cell-set';
import { STEP } from '#core/grid/cells';
import { Flood } from '#core/grid/flood';
import { BLOCKED, GridMap } from '#core/grid/grid-map';
import { type Routes, routesOver } from '#core/grid/routes';
import { propertyRandom } from '#test/support/seeds';

const WALL = { blocksMovement: true, blocksSight: true, stallChance: 0 };
const MUD = { blocksMovement: false, blocksSight: false, stallChance: 0.5 };

function lengthByFlood(map: GridMap, from: number, to: number): number {
  const flood = new Flood(map, map.ground);
  flood.addSource(from);
  return flood.reaches(to) ? flood.lengthTo(to) : Infinity;
}

test('answers that are kept along a walk are those that a fresh search gives', () => {
  const random = propertyRandom();
  for (let round = 0; round < 200; round++) {
    const map = new GridMap(9, 9, () =>
      random.chance(0.3) ? random.pick([WALL, MUD]) : undefined,
    );
    const floor = map.cells().filter((cell) => map.ground[cell] !== BLOCKED);
    const freshRoutes = (): Routes => {
      const routes = routesOver(map);
      for (const cell of map.cells()) routes.learn(cell);
      return routes;
    };
    const goals = new CellSet(map.width, map.height);
    for (let count = 0; count < 4; count++) goals.put(random.pick(floor), true);
    const nearestOf = (routes: Routes, from: number): number[] => {
      const ties = routes.nearest(from, goals);
      return Array.from({ length: ties.count }, (_, index) => ties.at(index));
    };
    const kept = freshRoutes();
    let from = random.pick(floor);
    for (let step = 0; step < 10; step++) {
      const nearest = nearestOf(kept, from);
      expect(nearest).toEqual(nearestOf(freshRoutes(), from));
      const goal = nearest.length > 0 && random.chance(0.8) ? nearest[0]! : random.pick(floor);
      const sides = kept.firstSteps(from, goal);
      expect(sides).toBe(freshRoutes().firstSteps(from, goal));
      expect(kept.length(from, goal)).toBe(lengthByFlood(map, from, goal));
      if (sides !== 0) from += STEP[lowestBit(sides)]!;
    }
  }
});
