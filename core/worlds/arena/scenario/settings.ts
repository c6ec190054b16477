/** A turn stands for this long, and a cell for this many of the game's units. */
export const TURN_MS = 100;
export const CELL_UNITS = 200;

export const MOST_PLAYERS = 8;

/** A weapon's value in a tree is its place here, and its symbol on a map is that place plus 1. */
export const WEAPONS = [
  'hammer',
  'pistol',
  'sludger',
  'shocker',
  'beam',
  'minigun',
  'scattergun',
  'rockets',
  'sniper',
] as const;
export type WeaponName = (typeof WEAPONS)[number];

export const ITEMS = [
  'smallHealth',
  'normalHealth',
  'largeHealth',
  'smallShield',
  'largeShield',
  'ammo',
] as const;
export type ItemName = (typeof ITEMS)[number];

/** Everything that can lie on a spot. The engine knows each by its place here. */
export const PICKUPS = [...WEAPONS, ...ITEMS] as const;
export type PickupName = (typeof PICKUPS)[number];

export const PICKUP = {
  smallHealth: 9,
  largeHealth: 11,
  smallShield: 12,
  largeShield: 13,
  ammo: 14,
} as const;

/** A pit blocks movement, but not sight or shots. */
export const MAP_SYMBOLS = { floor: '.', wall: '#', pit: '~', start: 'S' } as const;

/** In the order of `PICKUPS`. */
export const PICKUP_SYMBOLS = '123456789vhHdDa';

export const OBJECTIVES = ['damage', 'frags'] as const;

export interface WeaponSettings {
  /** Its band. Any nearer, its precision halves; any farther, it does not reach. */
  readonly leastRange: number;
  readonly range: number;
  readonly damage: number;
  /** The chance of hitting a player on the line of fire. */
  readonly precision: number;
  /** The share of that chance which is left for a player one cell off the line. */
  readonly spread: number;
  /** Turns from one shot to the next. */
  readonly cooldown: number;
  /** The rounds that come with it. With 0, it needs none. */
  readonly ammo: number;
  readonly heldAtStart: boolean;
  readonly respawn: number;
}

export interface ItemSettings {
  /** Of life or shield. For ammo, a percentage of the rounds that each weapon comes with. */
  readonly amount: number;
  /** It adds nothing beyond this. */
  readonly most: number;
  readonly respawn: number;
}

export interface Opponent {
  readonly name: string;
  /** The resolved text of its tree, or of several. */
  readonly tree: string;
}

export interface Settings {
  readonly name: string;
  readonly description: string;
  readonly turns: number;
  readonly objective: (typeof OBJECTIVES)[number];
  readonly player: {
    readonly life: number;
    readonly sightRange: number;
    readonly sightAngle: number;
    readonly hearsShots: number;
    readonly hearsPickups: number;
    /** Turns from changing weapon to being able to fire. */
    readonly switchTurns: number;
    readonly respawn: number;
    /** It comes back at least this far from every other, if any start is. */
    readonly clearance: number;
  };
  readonly weapons: Readonly<Record<WeaponName, WeaponSettings>>;
  readonly items: Readonly<Record<ItemName, ItemSettings>>;
  readonly map: readonly string[];
  readonly opponents: readonly Opponent[];
}

export const PICKUP_LABELS: Readonly<Record<PickupName, string>> = {
  hammer: 'Hammer',
  pistol: 'Pistol',
  sludger: 'Sludger',
  shocker: 'Shocker',
  beam: 'Beam',
  minigun: 'Minigun',
  scattergun: 'Scattergun',
  rockets: 'Rockets',
  sniper: 'Sniper',
  smallHealth: 'Small health',
  normalHealth: 'Normal health',
  largeHealth: 'Large health',
  smallShield: 'Small shield',
  largeShield: 'Large shield',
  ammo: 'Ammo',
};
