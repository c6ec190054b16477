import { required } from '../../../errors';
import { CATACOMBS, CROSSING, FOUNDRY } from './maps';
import { stockBot } from './opponents';
import type { Opponent, Settings, WeaponSettings } from './schema';

type Figures = [
  leastRange: number,
  range: number,
  damage: number,
  precision: number,
  spread: number,
  cooldown: number,
  ammo: number,
];

function weapon(
  ...[leastRange, range, damage, precision, spread, cooldown, ammo]: Figures
): WeaponSettings {
  return {
    leastRange,
    range,
    damage,
    precision,
    spread,
    cooldown,
    ammo,
    heldAtStart: false,
    respawn: 150,
  };
}

const bots = (...names: string[]): Opponent[] =>
  names.map((name) => required(stockBot(name), name));

const ARENA: Settings = {
  name: 'arena',
  description: 'One against one with Expert, in four rooms round an open crossing.',
  turns: 3000,
  objective: 'damage',
  player: {
    life: 100,
    sightRange: 26,
    sightAngle: 120,
    hearsShots: 30,
    hearsPickups: 12,
    switchTurns: 3,
    respawn: 10,
    clearance: 14,
  },
  weapons: {
    hammer: { ...weapon(0, 2, 45, 0.9, 0.5, 6, 0), heldAtStart: true },
    pistol: { ...weapon(0, 18, 8, 0.5, 0.3, 2, 60), heldAtStart: true },
    sludger: weapon(0, 7, 35, 0.6, 0.6, 4, 20),
    shocker: weapon(4, 24, 45, 0.6, 0.1, 7, 20),
    beam: weapon(0, 10, 8, 0.75, 0.3, 1, 80),
    minigun: weapon(0, 16, 8, 0.55, 0.5, 1, 120),
    scattergun: weapon(0, 6, 90, 0.75, 0.7, 9, 12),
    rockets: weapon(5, 18, 85, 0.55, 0.6, 10, 10),
    sniper: weapon(10, 26, 70, 0.8, 0.05, 13, 12),
  },
  items: {
    smallHealth: { amount: 5, most: 199, respawn: 300 },
    normalHealth: { amount: 25, most: 100, respawn: 300 },
    largeHealth: { amount: 100, most: 199, respawn: 600 },
    smallShield: { amount: 50, most: 50, respawn: 300 },
    largeShield: { amount: 100, most: 150, respawn: 600 },
    ammo: { amount: 50, most: 200, respawn: 300 },
  },
  map: CROSSING,
  opponents: bots('Expert'),
};

export const BUILT_IN: readonly [Settings, ...Settings[]] = [
  ARENA,
  {
    ...ARENA,
    name: 'foundry',
    description: 'One against one with Expert, with long lines of fire across open pits.',
    map: FOUNDRY,
  },
  {
    ...ARENA,
    name: 'catacombs',
    description: 'One against one with Expert, in narrow passages where fights are close.',
    map: CATACOMBS,
  },
  {
    ...ARENA,
    name: 'brawl',
    description: 'A free-for-all in the foundry, with Expert, Mirror and Mizor.',
    map: FOUNDRY,
    opponents: bots('Expert', 'Mirror', 'Mizor'),
  },
];
