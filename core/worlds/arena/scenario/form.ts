import { type FormGroup, NAMING_FIELDS, number } from '../../files/editing';
import { STOCK_BOT_NAMES } from './opponents';
import {
  type ItemName,
  ITEMS,
  OBJECTIVES,
  PICKUP_LABELS,
  type WeaponName,
  WEAPONS,
} from './settings';

function weapon(name: WeaponName): FormGroup {
  const at = `weapons.${name}`;
  return {
    title: `Weapon: ${name}`,
    fields: [
      number(`${at}.leastRange`, 'Least range', 'cells', 'Any nearer, its precision halves.'),
      number(`${at}.range`, 'Range', 'cells'),
      number(`${at}.damage`, 'Damage', 'life'),
      number(
        `${at}.precision`,
        'Precision',
        '0 to 1',
        'The chance of hitting a player on the line of fire.',
      ),
      number(
        `${at}.spread`,
        'Spread',
        '0 to 1',
        'The share of that chance which is left one cell off the line.',
      ),
      number(`${at}.cooldown`, 'Cooldown', 'turns', 'From one shot to the next.'),
      number(`${at}.ammo`, 'Ammo', 'rounds', 'What it comes with. With 0, it needs none.'),
      { path: ['weapons', name, 'heldAtStart'], label: 'Held at the start', kind: 'flag' },
      number(`${at}.respawn`, 'Back after', 'turns'),
    ],
  };
}

function item(name: ItemName): FormGroup {
  const unit = name === 'ammo' ? '%' : name.endsWith('Shield') ? 'shield' : 'life';
  const ofRounds = name === 'ammo' ? 'Of the rounds that each held weapon comes with.' : undefined;
  return {
    title: `Item: ${PICKUP_LABELS[name].toLowerCase()}`,
    fields: [
      number(`items.${name}.amount`, 'Gives', unit, ofRounds),
      number(`items.${name}.most`, 'Up to', unit, 'It adds nothing beyond this.'),
      number(`items.${name}.respawn`, 'Back after', 'turns'),
    ],
  };
}

/** Every setting but the map, as a form offers them. */
export const SETTING_GROUPS: readonly FormGroup[] = [
  {
    title: 'General',
    fields: [
      ...NAMING_FIELDS,
      number('turns', 'Length of a match', 'turns', 'A turn stands for 100 ms.'),
    ],
  },
  {
    title: 'Match',
    help: 'It is every player for itself. Higher fitness is better.',
    fields: [
      {
        path: ['objective'],
        label: 'Objective',
        kind: 'choice',
        choices: OBJECTIVES,
        help: 'With damage, fitness is mostly the damage given. With frags, it is mostly frags less deaths.',
      },
      { path: ['opponents'], label: 'Opponents', kind: 'trees', choices: STOCK_BOT_NAMES },
    ],
  },
  {
    title: 'Players',
    fields: [
      number('player.life', 'Life at the start', 'life'),
      number('player.sightRange', 'Sight range', 'cells'),
      number('player.sightAngle', 'Field of view', 'degrees'),
      number('player.hearsShots', 'Hears shots within', 'cells'),
      number('player.hearsPickups', 'Hears pickups within', 'cells'),
      number('player.switchTurns', 'Changing weapon', 'turns', 'Until it can fire again.'),
      number('player.respawn', 'Back after a death', 'turns'),
      number(
        'player.clearance',
        'Clearance',
        'cells',
        'It comes back at least this far from every other, if any start is.',
      ),
    ],
  },
  ...WEAPONS.map(weapon),
  ...ITEMS.map(item),
];
