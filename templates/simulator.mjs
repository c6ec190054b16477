// A forager on a square whose edges wrap round. Each function of world.json is a method of Forager.

const SIGHT = 5;

class Forager {
  x = 0;
  y = 0;
  dx = 1;
  dy = 0;
  energy = 30;
  eaten = 0;

  constructor(size, food) {
    this.size = size;
    this.food = food;
  }

  cellAt(dx, dy) {
    const { size } = this;
    const wrapped = (place) => ((place % size) + size) % size;
    return wrapped(this.y + dy) * size + wrapped(this.x + dx);
  }

  sees(dx, dy) {
    for (let steps = 1; steps <= SIGHT; steps++) {
      if (this.food.has(this.cellAt(steps * dx, steps * dy))) return true;
    }
    return false;
  }

  // A reading returns its value, and changes nothing.
  FoodAhead() {
    return this.sees(this.dx, this.dy);
  }

  FoodOnLeft() {
    return this.sees(this.dy, -this.dx);
  }

  FoodOnRight() {
    return this.sees(-this.dy, this.dx);
  }

  Energy() {
    return this.energy;
  }

  // An action is called when its step is carried out.
  Move() {
    const cell = this.cellAt(this.dx, this.dy);
    [this.x, this.y] = [cell % this.size, Math.floor(cell / this.size)];
    if (!this.food.delete(cell)) return;
    this.eaten++;
    this.energy += 6;
  }

  TurnLeft() {
    [this.dx, this.dy] = [this.dy, -this.dx];
  }

  TurnRight() {
    [this.dx, this.dy] = [-this.dy, this.dx];
  }
}

// Starts an episode. Take all randomness from `random`, so that a seed always gives the same one.
export default function start({ random, settings, team }) {
  const { size } = settings;
  const food = new Set(
    Array.from({ length: settings.food }, () => Math.floor(random() * size * size)),
  );
  const foragers = Array.from({ length: team }, () => new Forager(size, food));
  let survived = 0;

  return {
    agents: foragers,

    // After all have acted. True ends the episode.
    endTurn() {
      survived++;
      for (const forager of foragers) forager.energy--;
      return food.size === 0 || foragers.some(({ energy }) => energy <= 0);
    },

    // Any numbers besides the fitness become measures.
    result: () => ({ fitness: foragers.reduce((sum, { eaten }) => sum + eaten, 0), survived }),

    // Without this, a replay plots the readings.
    draw: () => [
      { shape: 'rect', x: -0.5, y: -0.5, width: size, height: size, stroke: 'gray' },
      ...[...food].map((cell) => ({
        shape: 'circle',
        x: cell % size,
        y: Math.floor(cell / size),
        radius: 0.25,
        fill: 'seagreen',
      })),
      ...foragers.map(({ x, y, dx, dy }) => ({
        shape: 'polygon',
        points: [
          [x + dx / 2, y + dy / 2],
          [x - (dx + dy) / 3, y - (dy - dx) / 3],
          [x - (dx - dy) / 3, y - (dy + dx) / 3],
        ],
        fill: 'orangered',
      })),
    ],
  };
}
