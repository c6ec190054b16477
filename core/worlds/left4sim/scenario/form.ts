import { TERRAINS } from '../../../grid/terrains';
import { type FormField, type FormGroup, NAMING_FIELDS, number } from '../../files/editing';
import { TERRAIN_LABELS } from './family';
import { OUTCOMES } from './settings';

function weapon(owner: 'survivor' | 'zombie'): FormField[] {
  const hits = 'An attack hits with probability aim × precision.';
  return [
    number(`${owner}.weapon.range`, 'Attack range', 'cells'),
    number(`${owner}.weapon.damage`, 'Damage', 'life'),
    number(`${owner}.weapon.attacksPerTurn`, 'Attacks', 'a turn'),
    number(`${owner}.weapon.aim`, 'Aim', '0 to 1', hits),
    number(`${owner}.weapon.precision`, 'Precision', '0 to 1', hits),
  ];
}

function spawns(when: 'start' | 'wave', words: string): FormField[] {
  return [
    number(`spawning.${when}.zombies`, `Zombies ${words}`, 'zombies'),
    number(`spawning.${when}.medikits`, `Medikits ${words}`, 'kits'),
    number(`spawning.${when}.ammoBoxes`, `Ammo ${words}`, 'boxes'),
  ];
}

const OUTCOME_HELP = {
  escaped: 'For a survivor that steps on an exit.',
  survived: 'For one that is still on the map after the last turn.',
  died: 'For one whose life falls to 0.',
  suicide: 'For one that waits too many turns in a row.',
};

const GENERAL: FormGroup = {
  title: 'General',
  fields: [...NAMING_FIELDS, number('turns', 'Longest episode', 'turns')],
};

const DOORS: FormGroup = {
  title: 'Entrance and exit',
  help: 'Random ones keep a tree from fitting one layout. The exit can always be reached.',
  fields: [
    {
      path: ['doors', 'random'],
      label: 'Random each episode',
      kind: 'flag',
      help: 'Draws one of each from the floor. The painted ones count as floor.',
    },
    number('doors.leastDistance', 'Least distance', 'cells', 'Between random ones.'),
  ],
};

/** Every setting but the map and the obstacle kinds, as a form offers them. */
export const SETTING_GROUPS: readonly FormGroup[] = [
  GENERAL,
  {
    title: 'Fitness',
    help: 'A survivor scores its outcome plus three weighted terms, each 0 to 1. Lower is better.',
    fields: [
      number(
        'fitness.distanceWeight',
        'Distance weight',
        undefined,
        'For staying far from an exit.',
      ),
      number(
        'fitness.killWeight',
        'Kill weight',
        undefined,
        'For falling short of the kill target.',
      ),
      number('fitness.lifeWeight', 'Life weight', undefined, 'For the life lost by the end.'),
      number('fitness.killTarget', 'Kill target', 'kills', 'The kills that earn a perfect score.'),
      number('fitness.distanceInterval', 'Sample distance every', 'turns'),
      ...OUTCOMES.map((outcome) =>
        number(
          `fitness.outcomes.${outcome}`,
          `Outcome: ${outcome}`,
          undefined,
          OUTCOME_HELP[outcome],
        ),
      ),
    ],
  },
  DOORS,
  {
    title: 'Spawning',
    fields: [
      ...spawns('start', 'at the start'),
      number('spawning.interval', 'A wave every', 'turns'),
      ...spawns('wave', 'in a wave'),
      number('spawning.clearance', 'Clearance', 'cells', 'Nothing appears nearer to a survivor.'),
    ],
  },
  {
    title: 'Survivors',
    fields: [
      number('survivor.fullLife', 'Full life', 'life'),
      number('survivor.startLife', 'Life at the start', 'life'),
      number('survivor.startAmmo', 'Ammo at the start', 'rounds'),
      number('survivor.sightRange', 'Sight range', 'cells'),
      number('survivor.sightAngle', 'Field of view', 'degrees', 'Its whole width.'),
      number('survivor.stepAngle', 'Step angle', 'degrees', 'Beyond this, GoTo turns first.'),
      {
        ...number('survivor.lookAngle', 'Look angle', 'degrees', 'For LookLeft and LookRight.'),
        kind: 'choice',
        choices: [45, 90, 135, 180],
      },
      number('survivor.shareRange', 'ShareMap range', 'cells'),
      number('survivor.suicideWaits', 'Suicide after', 'waits', 'Counted in a row.'),
      ...weapon('survivor'),
    ],
  },
  {
    title: 'Zombies',
    fields: [number('zombie.fullLife', 'Full life', 'life'), ...weapon('zombie')],
  },
  {
    title: 'Items',
    fields: [
      number('items.medikitLife', 'A medikit gives', 'life'),
      number('items.ammoBoxRounds', 'An ammo box gives', 'rounds'),
    ],
  },
  {
    title: 'Stimuli',
    help: 'What survivors give off, and zombies follow.',
    fields: [
      number('stimuli.shot', 'A shot, at the shooter', 'strength'),
      number('stimuli.target', 'A shot, at its target', 'strength'),
      number('stimuli.move', 'A move', 'strength'),
      number('stimuli.presence', 'Being there', 'strength'),
      number('stimuli.range', 'Range', 'cells'),
      {
        path: ['stimuli', 'fade'],
        label: 'Fading',
        kind: 'numbers',
        unit: 'divisors',
        help: 'They divide last turn’s stimuli, then each earlier turn’s.',
      },
    ],
  },
  {
    title: 'Evolution',
    fields: [
      {
        path: ['leaves'],
        label: 'Extra leaves',
        kind: 'snippets',
        help: 'Define forms that evolution may use, with a blank line between them.',
      },
    ],
  },
];

function range(key: string, label: string, unit: string, help?: string): FormField {
  return { path: ['family', key], label, kind: 'range', unit, help };
}

const FAMILY: FormGroup = {
  title: 'Family',
  help: 'Each episode draws a terrain by its weight, and a value from each range.',
  fields: [
    ...TERRAINS.map((name) => number(`family.terrains.${name}`, TERRAIN_LABELS[name], 'weight')),
    range('width', 'Width', 'cells'),
    range('height', 'Height', 'cells'),
    range('passage', 'Passages', 'cells', 'The width of doors and bridges. A maze adds up to 2.'),
    range('start', 'Start', '% inwards', 'From 0 at the edge to 100 in the middle.'),
    range('exit', 'Exit', '% away', 'Of the longest walk from the start that fits the time.'),
    range('zombies', 'Zombies', '%', 'Of those under Spawning.'),
    range('items', 'Items', '%', 'Of the medikits and ammo under Spawning.'),
    number('family.members', 'Members', 'maps', 'At 0, there is no end to them.'),
    number('family.seed', 'Family seed', undefined, 'Another gives other members.'),
  ],
};

/** Those of a family, which places its own doors. */
export const FAMILY_GROUPS: readonly FormGroup[] = [
  GENERAL,
  FAMILY,
  ...SETTING_GROUPS.filter((group) => group !== GENERAL && group !== DOORS),
];

export function obstacleFields(name: string, symbols: readonly string[]): FormField[] {
  const field = (key: string, rest: Omit<FormField, 'path'>): FormField => ({
    path: ['obstacles', name, key],
    ...rest,
  });
  const damage = {
    kind: 'number',
    unit: 'life',
    help: 'After each action that ends here.',
  } as const;
  return [
    field('symbol', {
      label: 'Character',
      kind: 'choice',
      choices: symbols,
      help: 'What stands for it in the map’s text.',
    }),
    field('blocksMovement', { label: 'Blocks movement', kind: 'flag' }),
    field('blocksSight', { label: 'Blocks sight', kind: 'flag' }),
    field('stallChance', {
      label: 'Stall chance',
      kind: 'number',
      unit: '0 to 0.99',
      help: 'The chance that a move out of it is lost.',
    }),
    field('survivorDamage', { label: 'Damage to survivors', ...damage }),
    field('zombieDamage', { label: 'Damage to zombies', ...damage }),
  ];
}
