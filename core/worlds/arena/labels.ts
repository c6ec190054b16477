import type { PickupName } from './settings';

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
