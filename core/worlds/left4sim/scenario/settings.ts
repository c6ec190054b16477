/** What the characters of a map mean, besides the symbols of its obstacle kinds. */
export const MAP_SYMBOLS = { floor: '.', entrance: 'S', exit: 'X' } as const;

export interface ObstacleSettings {
  /** The character that stands for it in a map. */
  readonly symbol: string;
  readonly blocksMovement: boolean;
  readonly blocksSight: boolean;
  /** The probability that an agent which tries to leave it stays put. */
  readonly stallChance: number;
  readonly survivorDamage: number;
  readonly zombieDamage: number;
}

export interface Weapon {
  readonly range: number;
  readonly damage: number;
  readonly attacksPerTurn: number;
  /** An attack hits with probability aim × precision. */
  readonly aim: number;
  readonly precision: number;
}

export interface Spawns {
  readonly zombies: number;
  readonly medikits: number;
  readonly ammoBoxes: number;
}

export const OUTCOMES = ['escaped', 'survived', 'died', 'suicide'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Everything that a scenario file can say. docs/scenarios.md explains each field. */
export interface Settings {
  readonly name: string;
  readonly description: string;
  readonly turns: number;
  readonly doors: {
    /** Each episode draws one entrance and one exit, and the painted ones count as floor. */
    readonly random: boolean;
    readonly leastDistance: number;
  };
  readonly survivor: {
    readonly fullLife: number;
    readonly startLife: number;
    readonly startAmmo: number;
    readonly sightRange: number;
    /** The whole width of the field of view, in degrees. */
    readonly sightAngle: number;
    /** How far from the facing a step may lie and still be taken at once, in degrees. */
    readonly stepAngle: number;
    /** How far LookLeft and LookRight turn, in degrees. */
    readonly lookAngle: number;
    readonly shareRange: number;
    readonly suicideWaits: number;
    readonly weapon: Weapon;
  };
  readonly zombie: { readonly fullLife: number; readonly weapon: Weapon };
  readonly items: { readonly medikitLife: number; readonly ammoBoxRounds: number };
  readonly spawning: {
    readonly start: Spawns;
    readonly wave: Spawns;
    readonly interval: number;
    /** The least distance from every active survivor. */
    readonly clearance: number;
  };
  readonly stimuli: {
    readonly shot: number;
    readonly target: number;
    readonly move: number;
    readonly presence: number;
    readonly range: number;
    /** What the emissions of the last turn, and of each turn before it, are divided by. */
    readonly fade: readonly number[];
  };
  readonly fitness: {
    readonly outcomes: Readonly<Record<Outcome, number>>;
    readonly distanceWeight: number;
    readonly killWeight: number;
    readonly lifeWeight: number;
    /** K*, the kills that earn a perfect killScore. At 0, killScore is always 1. */
    readonly killTarget: number;
    readonly distanceInterval: number;
  };
  /** `define` forms that evolution is offered as leaves. */
  readonly leaves: readonly string[];
  readonly obstacles: Readonly<Record<string, ObstacleSettings>>;
  readonly map: readonly string[];
}
