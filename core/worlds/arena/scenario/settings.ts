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
