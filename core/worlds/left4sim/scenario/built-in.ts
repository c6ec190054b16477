import {
  type FamilySettings,
  MAP_SYMBOLS,
  type ObstacleSettings,
  type Settings,
  type Spawns,
} from './settings';

/** What a new kind of obstacle is, until a scenario file says otherwise. */
export const HARMLESS: Omit<ObstacleSettings, 'symbol'> = {
  blocksMovement: false,
  blocksSight: false,
  stallChance: 0,
  survivorDamage: 0,
  zombieDamage: 0,
};

function thesisSymbolAt(x: number, y: number): string {
  if (x === 48 && y === 48) return MAP_SYMBOLS.exit;
  return (x === 7 || x === 8) && (y === 7 || y === 8) ? MAP_SYMBOLS.entrance : MAP_SYMBOLS.floor;
}

const SIDE = Array.from({ length: 50 }, (_, index) => index);

const BASIC: Settings = {
  name: 'basic',
  description: 'Reach the exit of an open field, with credit for kills and for life left.',
  turns: 400,
  doors: { random: false, leastDistance: 20 },
  survivor: {
    fullLife: 100,
    startLife: 100,
    startAmmo: 10,
    sightRange: 10,
    sightAngle: 120,
    stepAngle: 60,
    lookAngle: 90,
    shareRange: 4,
    suicideWaits: 200,
    weapon: { range: 4, damage: 100, attacksPerTurn: 1, aim: 1, precision: 0.65 },
  },
  zombie: {
    fullLife: 100,
    weapon: { range: 1, damage: 10, attacksPerTurn: 1, aim: 1, precision: 1 },
  },
  items: { medikitLife: 50, ammoBoxRounds: 10 },
  spawning: {
    start: { zombies: 10, medikits: 10, ammoBoxes: 10 },
    wave: { zombies: 4, medikits: 1, ammoBoxes: 1 },
    interval: 50,
    clearance: 8,
  },
  stimuli: { shot: 4, target: 2, move: 3, presence: 1, range: 4, fade: [1, 1, 2, 3] },
  fitness: {
    outcomes: { escaped: 0, survived: 1, died: 2, suicide: 3 },
    distanceWeight: 0.6,
    killWeight: 0.1,
    lifeWeight: 0.3,
    killTarget: 20,
    distanceInterval: 5,
  },
  leaves: [],
  obstacles: {
    wall: { symbol: '#', ...HARMLESS, blocksMovement: true, blocksSight: true },
    mud: { symbol: '%', ...HARMLESS, stallChance: 0.5 },
    water: { symbol: '~', ...HARMLESS, stallChance: 0.75 },
  },
  map: SIDE.map((y) => SIDE.map((x) => thesisSymbolAt(x, y)).join('')),
};

function spawningWithout(none: Partial<Spawns>): Settings['spawning'] {
  const { spawning } = BASIC;
  return {
    ...spawning,
    start: { ...spawning.start, ...none },
    wave: { ...spawning.wave, ...none },
  };
}

function weighing(distance: number, kill: number, life: number): Settings['fitness'] {
  return { ...BASIC.fitness, distanceWeight: distance, killWeight: kill, lifeWeight: life };
}

/** The thesis's one-survivor champions of `escape`, `kill` and `survive`. */
const SPECIALISTS = [
  '(define Escape (GoTo NearestBoundary))',
  '(define Kill (IfElse EnemiesInAttackRange (IfElse (Not EnemiesInSight) ' +
    '(Do (Attack (AgentLocation NearestEnemy)) (Avoid RandBoundary)) ' +
    '(Do (Attack (AgentLocation NearestEnemyInAttackRange)) (Avoid RandBoundary))) LookLeft))',
  '(define Survive (Do (IfElse EnemiesInAttackRange ' +
    '(Do (Do (Avoid RandBoundary) (Avoid RandBoundary)) (Avoid RandBoundary)) LookLeft) ' +
    '(Do LookLeft (Do (Do LookLeft (Avoid RandBoundary)) (Do LookLeft (Do (Avoid RandBoundary) ' +
    '(Do LookLeft (IfElse EnemiesInAttackRange (Do (Do (Avoid RandBoundary) ' +
    '(Do (Do LookLeft (Avoid RandBoundary)) (Do LookLeft (Do LookLeft (Avoid RandBoundary))))) ' +
    '(Do LookLeft (Avoid RandBoundary))) LookLeft))))))))',
];

/** The family of `varied`, which also gives any other family what its file leaves out. */
export const VARIED: FamilySettings = {
  seed: 0,
  members: 0,
  terrains: { open: 1, rubble: 1, buildings: 1, rivers: 1, rooms: 1, mazes: 1 },
  width: [28, 64],
  height: [28, 64],
  passage: [1, 4],
  start: [0, 100],
  exit: [50, 100],
  zombies: [50, 150],
  items: [50, 150],
};

/** The thesis's five scenarios, the usual one first, and then our family. */
export const BUILT_IN: readonly [Settings, ...Settings[]] = [
  BASIC,
  {
    ...BASIC,
    name: 'escape',
    description: 'Find the exit, with no zombies and no items.',
    spawning: spawningWithout({ zombies: 0, medikits: 0, ammoBoxes: 0 }),
    fitness: weighing(1, 0, 0),
  },
  {
    ...BASIC,
    name: 'kill',
    description: 'Kill as many zombies as possible, with no medikits.',
    spawning: spawningWithout({ medikits: 0 }),
    fitness: weighing(0, 1, 0),
  },
  {
    ...BASIC,
    name: 'survive',
    description: 'Stay alive, starting at half life with no ammo and none to find.',
    survivor: { ...BASIC.survivor, startLife: 50, startAmmo: 0 },
    spawning: spawningWithout({ ammoBoxes: 0 }),
    fitness: weighing(0, 0, 1),
  },
  {
    ...BASIC,
    name: 'combined',
    description: 'As basic, and evolution may use the champions of escape, kill and survive.',
    leaves: SPECIALISTS,
  },
  {
    ...BASIC,
    name: 'varied',
    description: 'As basic, on a new map in every episode, from open ground to mazes.',
    family: VARIED,
  },
];
