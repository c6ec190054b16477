// The numbers by which TypeScript and the kernel name things to each other. AssemblyScript compiles
// this file too, so it holds only enums and whole numbers.

/** The separate streams of an episode. */
export enum Stream {
  spawning,
  zombie,
  survivor,
  doors,
}

/** What an agent's further rolls on one turn are for. Its n-th attack adds n to the last two. */
export enum Purpose {
  facing = 0,
  stall = 1,
  coin = 2,
  prey = 100,
  hit = 200,
}

/** Blind guesses at a free cell, before the free cells are counted. Both ways are uniform. */
export const GUESSES = 32;

/** What the map has on a cell. Obstacle kinds are numbered from `OBSTACLE` upwards. */
export const FLOOR = 0;
export const ENTRANCE = 1;
export const EXIT = 2;
export const OBSTACLE = 3;

export const NO_ITEM = 0;
export const MEDIKIT = 1;
export const AMMO_BOX = 2;

/** An agent is a survivor's place in the team, or this plus a zombie's place in the horde. */
export const FIRST_ZOMBIE = 16;

/** The actions other than `Wait`, numbered as in `ACTION_NAMES`. ShareMap's target is a place in the team. */
export const GO_TO = 1;
export const ATTACK = 2;
export const AVOID = 3;
export const FACE = 4;
export const LOOK_LEFT = 5;
export const LOOK_RIGHT = 6;
export const SHARE_MAP = 7;

/** What a controller draws on, as bits. The kernel keeps up only what some controller could ever ask for. */
export enum Needs {
  nothing = 0,
  /** The remembered map. */
  map = 1,
  /** Where enemies were last seen, which takes a look on every turn. */
  sightings = 2,
  /** Routes, which depend on the remembered map only where there are obstacles. */
  routes = 4,
  /** It may pass its map on, so it must remember whatever an ally needs. */
  sharing = 8,
  everything = 15,
}

/** What an observer is told of. It starts with the outcomes, in the order of `OUTCOMES`. */
export enum Report {
  escaped,
  survived,
  died,
  suicide,
  kill,
  pickup,
  shot,
  bite,
}

/** The whole numbers of a scenario. */
export enum Rule {
  width,
  height,
  /** Every cell is plain. */
  isOpen,
  /** Some cell hides what is behind it. */
  hasCover,
  /** Some cell stalls or hurts those who stand on it. */
  hasHazards,
  /** Some walkable cells have no route between them. */
  isSplit,
  groundKinds,
  turns,
  fullLife,
  startLife,
  startAmmo,
  sightRange,
  /** In eighths of a turn. */
  lookTurn,
  shareRange,
  suicideWaits,
  shotRange,
  shotDamage,
  shotsPerTurn,
  zombieLife,
  biteRange,
  biteDamage,
  bitesPerTurn,
  medikitLife,
  ammoBoxRounds,
  startZombies,
  startMedikits,
  startAmmoBoxes,
  waveZombies,
  waveMedikits,
  waveAmmoBoxes,
  waveInterval,
  clearance,
  shotStimulus,
  targetStimulus,
  moveStimulus,
  presenceStimulus,
  stimulusRange,
  stimulusAges,
  distanceInterval,
}

/** The arrays that are copied into the kernel. Its `level.ts` says what each holds. */
export enum Table {
  rules,
  hitChances,
  obstacles,
  footing,
  innerSides,
  ground,
  costs,
  sidesAhead,
  boards,
  stimulusByAge,
  stimulusByDistance,
  features,
  routeToExit,
  sight,
  trees,
  /** A saved state, a list of cells or the stimulus field, on its way in or out. */
  exchange,
}

/** In `Table.footing`, beside a cell's open sides: a zombie there may stall, or may end its move on harmful ground. */
export const HAZARDOUS = 128;

/** What can be read of a survivor. */
export enum Field {
  cell,
  facing,
  life,
  ammo,
  kills,
  waits,
  isActive,
  outcome,
  lastEnemyCell,
  startCell,
  closestCell,
}

/** What can be read of a zombie. */
export enum ZombieField {
  id,
  cell,
  life,
}

/** The sets of cells that can be listed. All but the last are one survivor's. */
export enum Cells {
  visible,
  known,
  /** With its own cell, if that is one. */
  boundary,
  exits,
  medikits,
  ammoBoxes,
  items,
}

/** A node of a tree takes this many bytes: its `Op` and size, a whole number, and a double. */
export const NODE_BYTES = 16;

/** The most nodes that a team's trees may have between them, to be played inside the kernel. */
export const MOST_NODES = 100_000;

/** The functions that the kernel has, each under its name in the vocabulary. */
export enum Op {
  /** A literal, or a branch that is switched off. */
  constant,

  IfElse,
  Select,
  When,
  Do,
  Wait,
  GoTo,
  Attack,
  Avoid,
  Face,
  LookLeft,
  LookRight,
  ShareMap,

  Not,
  And,
  Or,
  Greater,
  Equal,
  Chance,
  EnemiesInSight,
  EnemiesInAttackRange,
  AlliesInSight,
  IsHurt,
  IsBeingAttacked,
  AmIHurt,
  AmIBeingAttacked,
  HaveIAmmo,
  HasAmmo,
  ExitKnown,
  MediKitKnown,
  AmmoBoxKnown,

  Me,
  NearestEnemy,
  NearestEnemyInAttackRange,
  RandEnemy,
  RandEnemyInAttackRange,
  NearestAlly,
  FarthestAlly,
  RandAlly,

  AgentLocation,
  AttackerLocation,
  LastEnemyLocation,
  NearestExit,
  NearestMediKit,
  NearestAmmoBox,
  RandomMediKit,
  RandomAmmoBox,
  NearestBoundary,
  FarthestBoundary,
  RandBoundary,
  NearestFreeBoundary,
  Cell,

  // The functions that give numbers come last.
  Add,
  Subtract,
  Turn,
  AttackRange,
  Distance,
  Health,
  Ammo,
  AlliesInRangeFrom,
}
