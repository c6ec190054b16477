import type { Random } from '#core/random';
import { seedsTo } from '#test/core/worlds/left4sim/support';

function randomMap(random: Random): string[] {
  // Wide maps cross the 32-cell words in which the engine keeps its rows.
  const [width, height] = random.chance(0.25)
    ? [30 + random.below(40), 2 + random.below(4)]
    : [5 + random.below(10), 5 + random.below(9)];
  const clutter = random.pick([0, 0, 0.1, 0.25, 0.45]);
  const symbols = Array.from(random.pick(['#', '#%~', '##%~fhg', 'fh']));
  const cells = Array.from({ length: width * height }, () =>
    random.chance(clutter) ? random.pick(symbols) : '.',
  );
  for (const symbol of random.pick(['XS', 'XXSS', 'S'])) cells[random.below(cells.length)] = symbol;
  return seedsTo(height).map((y) => cells.slice((y - 1) * width, y * width).join(''));
}

/** A small scenario in which every setting may be unusual. */
export function randomScenarioFile(random: Random): object {
  const upTo = (most: number): number => random.below(most + 1);
  const weapon = (range: number): object => ({
    range,
    damage: random.pick([5, 10, 40, 100]),
    attacksPerTurn: random.pick([1, 1, 3]),
    aim: random.pick([1, 0.8]),
    precision: random.pick([1, 0.65]),
  });
  const doors = { random: random.chance(0.3), leastDistance: 1 + upTo(3) };
  // Five cells of floor in a row leave room for random doors on any map.
  const map = randomMap(random).map((row, y) =>
    doors.random && y === 0 ? `.....${row.slice(5)}` : row,
  );
  return {
    map,
    doors,
    turns: 20 + upTo(40),
    obstacles: {
      fire: { symbol: 'f', survivorDamage: 7, zombieDamage: 35 },
      hedge: { symbol: 'h', blocksSight: true },
      glass: { symbol: 'g', blocksMovement: true },
    },
    survivor: {
      fullLife: 300,
      startLife: random.pick([300, 120]),
      startAmmo: upTo(12),
      sightRange: random.pick([0, 2, 4, 6, 10, 16, 30]),
      sightAngle: random.pick([45, 90, 120, 120, 200, 360]),
      stepAngle: random.pick([0, 60, 60, 90, 180]),
      lookAngle: random.pick([45, 90, 135]),
      shareRange: upTo(6),
      suicideWaits: 5 + upTo(40),
      weapon: weapon(upTo(7)),
    },
    zombie: { fullLife: random.pick([50, 100]), weapon: weapon(random.pick([1, 1, 1, 3])) },
    spawning: {
      start: { zombies: upTo(6), medikits: upTo(5), ammoBoxes: upTo(5) },
      wave: { zombies: upTo(2), medikits: upTo(2), ammoBoxes: upTo(2) },
      interval: 4 + upTo(15),
      clearance: upTo(9),
    },
    stimuli: {
      shot: upTo(5),
      target: upTo(3),
      move: upTo(3),
      presence: upTo(2),
      range: upTo(6),
      fade: seedsTo(1 + upTo(5)).map(() => 1 + upTo(4)),
    },
    fitness: { distanceInterval: 1 + upTo(5) },
  };
}
