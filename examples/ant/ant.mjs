// The Santa Fe trail, from John Koza's Genetic Programming (1992). Its edges wrap round.
const TRAIL = [
  '.###............................',
  '...#............................',
  '...#.....................###....',
  '...#....................#....#..',
  '...#....................#....#..',
  '...####.#####........##.........',
  '............#................#..',
  '............#.......#...........',
  '............#.......#........#..',
  '............#.......#...........',
  '....................#...........',
  '............#................#..',
  '............#...................',
  '............#.......#.....###...',
  '............#.......#..#........',
  '.................#..............',
  '................................',
  '............#...........#.......',
  '............#...#..........#....',
  '............#...#...............',
  '............#...#...............',
  '............#...#.........#.....',
  '............#..........#........',
  '............#...................',
  '...##..#####....#...............',
  '.#..............#...............',
  '.#..............#...............',
  '.#......#######.................',
  '.#.....#........................',
  '.......#........................',
  '..####..........................',
  '................................',
];
const SIZE = TRAIL.length;
const FOOD = Uint8Array.from(TRAIL.join(''), (cell) => Number(cell === '#'));
const PELLETS = FOOD.reduce((sum, food) => sum + food);

// East, south, west and north.
const STEP_X = [1, 0, -1, 0];
const STEP_Y = [0, 1, 0, -1];

class Ant {
  food = FOOD.slice();
  x = 0;
  y = 0;
  facing = 0;
  eaten = 0;

  cellAhead() {
    const x = (this.x + STEP_X[this.facing] + SIZE) % SIZE;
    const y = (this.y + STEP_Y[this.facing] + SIZE) % SIZE;
    return y * SIZE + x;
  }

  FoodAhead() {
    return this.food[this.cellAhead()] === 1;
  }

  Move() {
    const cell = this.cellAhead();
    this.x = cell % SIZE;
    this.y = Math.floor(cell / SIZE);
    this.eaten += this.food[cell];
    this.food[cell] = 0;
  }

  TurnLeft() {
    this.facing = (this.facing + 3) % 4;
  }

  TurnRight() {
    this.facing = (this.facing + 1) % 4;
  }
}

const GRID = Array.from({ length: SIZE - 1 }, (_, line) => line + 1)
  .flatMap((at) => [
    { x: at, y: 0, width: 0, height: SIZE },
    { x: 0, y: at, width: SIZE, height: 0 },
  ])
  .map((rule) => ({ shape: 'rect', ...rule, stroke: 'faint', lineWidth: 0.02, opacity: 0.3 }));

function draw({ food, x, y, facing }) {
  const pellets = [...FOOD.keys()]
    .filter((cell) => FOOD[cell] === 1)
    .map((cell) => ({
      shape: 'circle',
      x: (cell % SIZE) + 0.5,
      y: Math.floor(cell / SIZE) + 0.5,
      radius: food[cell] ? 0.32 : 0.12,
      fill: 'good',
      opacity: food[cell] ? 1 : 0.4,
    }));
  const [dx, dy] = [STEP_X[facing], STEP_Y[facing]];
  const corner = (ahead, aside) => [
    x + 0.5 + ahead * dx - aside * dy,
    y + 0.5 + ahead * dy + aside * dx,
  ];
  const points = [corner(0.6, 0), corner(-0.45, 0.45), corner(-0.45, -0.45)];
  return [...GRID, ...pellets, { shape: 'polygon', points, fill: 'bad', label: 'The ant' }];
}

export default function start() {
  const ant = new Ant();
  return {
    agents: [ant],
    endTurn: () => ant.eaten === PELLETS,
    result: () => ({ fitness: ant.eaten, outcome: ant.eaten === PELLETS ? 'ateAll' : 'leftSome' }),
    draw: () => draw(ant),
  };
}
