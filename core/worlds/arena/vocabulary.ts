import { CELL, DISTANCE, MOVEMENT_TASKS } from '../../grid/functions';
import { COMMON_FUNCTIONS } from '../../language/vocabulary/builtins';
import {
  COMMON_TYPES,
  defineVocabulary,
  finiteFrom,
  type FunctionDetails,
  functionsOfType,
  type Slot,
} from '../../language/vocabulary/vocabulary';
import { ARENA_PHRASES } from './phrases';
import { capitalised } from '../../wording';
import { RECALL } from './engine/observation';
import {
  ITEMS,
  MOST_PLAYERS,
  PICKUP_LABELS,
  TURN_MS,
  type WeaponName,
  WEAPONS,
} from './scenario/settings';

const action = functionsOfType('action');
const condition = functionsOfType('condition');
const number = functionsOfType('number');
const position = functionsOfType('position');
const agent = functionsOfType('agent');
const weapon = functionsOfType('weapon');

const where = (label: string): Slot => ({ label, type: 'position' });
const who = (label: string): Slot => ({ label, type: 'agent' });
const amount = (label: string): Slot => ({ label, type: 'number' });
const which = (label: string): Slot => ({ label, type: 'weapon' });

const takes = (...slots: Slot[]): FunctionDetails => ({ slots });

/** It may have nothing to give. */
const seeks = (...slots: Slot[]): FunctionDetails => ({ slots, canBeMissing: true });

const counts = (...slots: Slot[]): FunctionDetails => ({
  slots,
  facts: { range: finiteFrom(0), whole: true },
});

/** Infinite for something that has never happened. */
const SINCE: FunctionDetails = {
  slots: [who('who')],
  facts: { range: [0, Infinity], whole: true },
};

const EACH_WEAPON = WEAPONS.map((name) => amount(PICKUP_LABELS[name].toLowerCase()));
const EACH_ITEM = ITEMS.map((name) => amount(PICKUP_LABELS[name].toLowerCase()));
const AGO = amount('turns ago');

const ACTIONS = [
  action('GoTo', 'Move: a step along the shortest known route.', takes(where('to'))),
  action(
    'Avoid',
    'Move: a step away from a cell, or along whatever is in the way.',
    takes(where('from')),
  ),
  action(
    'StrafeLeft',
    'Move: a step to the left, as seen when looking at a cell.',
    takes(where('facing')),
  ),
  action(
    'StrafeRight',
    'Move: a step to the right, as seen when looking at a cell.',
    takes(where('facing')),
  ),
  action(
    'Aim',
    'Aim: turns to a cell. A player that does not aim looks where it steps.',
    takes(where('at')),
  ),
  action('LookLeft', 'Aim: turns 45° anticlockwise.'),
  action('LookRight', 'Aim: turns 45° clockwise.'),
  action(
    'Fire',
    'Fire: shoots along the aim once all have moved, if the weapon is ready and loaded.',
  ),
  action('Wield', 'Weapon: changes to a weapon, if the player holds it.', takes(which('weapon'))),
];

const CONDITIONS = [
  condition('EnemiesInSight', 'Another player is visible.'),
  condition('IsVisible', 'That other player is visible.', takes(who('who'))),
  condition(
    'IsFacingMe',
    'That player is visible, and aims within 22.5° of this one.',
    takes(who('who')),
  ),
  condition(
    'Exists',
    'True if a position has a value. Otherwise it is missing, so When fails.',
    takes(where('place')),
  ),
  condition('WasFiring', 'That player was seen to fire so many turns ago.', takes(who('who'), AGO)),
];

const NUMBERS = [
  number(
    'Health',
    "A player's life. Another's is a guess, from the hits on it and the health that it was noticed taking.",
    {
      slots: [who('of')],
      facts: { range: finiteFrom(1), whole: true },
    },
  ),
  number('Shield', "The player's shield, which takes half of each hit.", counts()),
  number(
    'Ammo',
    "The player's rounds for a weapon: 0 if it is not held, and infinite if it needs none.",
    {
      slots: [which('for')],
      facts: { range: [0, Infinity], whole: true },
    },
  ),
  number(
    'Firepower',
    'The damage that a weapon does in a turn at a distance, on average, if aimed true.',
    {
      slots: [which('of'), amount('at')],
      facts: { range: finiteFrom(0) },
    },
  ),
  DISTANCE,
  number(
    'RouteLength',
    'The steps on the shortest known route to a cell. Infinite if there is none.',
    {
      slots: [where('to')],
      facts: { range: [0, Infinity], whole: true },
    },
  ),
  number('SinceSpawn', 'Turns since the player last came in.', counts()),
  number('SinceSeen', 'Turns since that player was last seen. Infinite if never.', SINCE),
  number(
    'SinceHeard',
    'Turns since that player was last heard to shoot or pick up. Infinite if never.',
    SINCE,
  ),
  number('SinceMoved', 'Turns since that player was last seen moving. Infinite if never.', SINCE),
  number('SinceHurtBy', 'Turns since that player last hurt this one. Infinite if never.', SINCE),
  number(
    'TimesViolent',
    'How often that player was seen firing, counting once a second at most.',
    counts(who('who'), amount('after turn')),
  ),
  number(
    'TimesPeaceful',
    'How often that player was seen facing this one with no shot for a second, counting once a second at most.',
    counts(who('who'), amount('after turn')),
  ),
  number('NumberOf', "A player's number, from 1, which a var can hold.", {
    slots: [who('who')],
    facts: { range: [1, MOST_PLAYERS], whole: true },
  }),
  number(
    'TurnsIn',
    'A time in milliseconds, to the nearest turn. A turn is 100 ms.',
    takes(amount('ms')),
  ),
  number(
    'CellsIn',
    "A distance in the game's units, as cells. A cell is 200 units.",
    takes(amount('units')),
  ),
];

const within = (thing: string): [string, FunctionDetails] => [
  `The nearest ${thing}, if the player expects one at most that many steps away.`,
  seeks(amount('steps')),
];

const POSITIONS = [
  position('Here', "The player's own cell."),
  position(
    'AgentLocation',
    'Where a player was last seen or heard. Missing from its death until it is noticed again.',
    seeks(who('of')),
  ),
  position(
    'Ahead',
    'Where a player will be, if it keeps to the step that it was just seen to take.',
    seeks(who('of'), amount('turns')),
  ),
  position(
    'Scatter',
    'A random cell up to that far from another along each axis, drawn once a turn.',
    takes(where('around'), amount('by')),
  ),
  position(
    'CopiedStep',
    `Where this player would get by the step that another was seen to take, 1 to ${RECALL} turns ago.`,
    seeks(who('of'), AGO),
  ),
  position(
    'ReflectedAim',
    'Where to aim so as to mirror the aim that another player had so many turns ago.',
    seeks(who('of'), AGO),
  ),
  position(
    'Along',
    'The cell some steps along the shortest known route to another.',
    seeks(where('to'), amount('steps')),
  ),
  position('NearestBoundary', 'The nearest known cell next to an unknown one.', seeks()),
  position(
    'NearestCorner',
    "The nearest visible cell at a wall's outer corner, 3 or more away.",
    seeks(),
  ),
  position(
    'StalestSpot',
    'The known spot of a weapon or item that has gone unseen for longest.',
    seeks(),
  ),
  position('WeaponWithin', ...within('weapon that it lacks or has emptied')),
  position('HealthWithin', ...within('useful health')),
  position('ShieldWithin', ...within('useful shield')),
  position('AmmoWithin', ...within('useful ammo')),
  position(
    'WorthwhileWeapon',
    'Takes the steps that each weapon is worth. Of the expected ones that the player cannot fire, the one whose worth most exceeds its route.',
    seeks(...EACH_WEAPON),
  ),
  position(
    'WorthwhileItem',
    'Takes the steps that each item is worth. Of the expected useful ones, the one whose worth most exceeds its route.',
    seeks(...EACH_ITEM),
  ),
  CELL,
];

const AGENTS = [
  agent('Me', 'The player that owns the tree.'),
  agent('NearestEnemy', 'The nearest other visible player.', {
    canBeMissing: true,
    facts: { presentWith: 'EnemiesInSight' },
  }),
  agent('NearestWatcher', 'The nearest visible player that faces this one.', {
    canBeMissing: true,
    facts: { implies: ['EnemiesInSight'] },
  }),
  agent(
    'LatestEnemy',
    'The nearest visible player, or else the one most lately seen or heard.',
    seeks(),
  ),
  agent('Attacker', 'The last player to have hurt this one.', seeks()),
  agent('Player', 'The player with that number, from 1.', seeks(amount('number'))),
];

const WEAPON_HELP: Readonly<Record<WeaponName, string>> = {
  hammer: 'Heavy blows at arm’s length. Every player has it, and it needs no ammo.',
  pistol: 'Weak and quick, out to long range. Every player starts with it.',
  sludger: 'Forgiving of aim, at short range.',
  shocker: 'Strong single shots at middle and long range, which need a true aim.',
  beam: 'A steady stream at short and middle range.',
  minigun: 'A spray of bullets, out to middle range.',
  scattergun: 'Deadly and slow, at close range.',
  rockets: 'Heavy and slow, at middle range.',
  sniper: 'Heavy and slow, at long range, with no room for error.',
};

const WEAPON_FUNCTIONS = [
  ...WEAPONS.map((name) => weapon(capitalised(name), WEAPON_HELP[name])),
  weapon(
    'WeaponOf',
    'The weapon that a player holds, or was last seen holding.',
    seeks(who('who')),
  ),
  weapon(
    'BestWeapon',
    'Takes a distance and a priority for each weapon. The loaded weapon of highest priority, preferring those whose band covers the distance. Firepower breaks ties.',
    seeks(amount('distance'), ...EACH_WEAPON),
  ),
];

export const ARENA_VOCABULARY = defineVocabulary({
  world: 'arena',
  instantPlans: true,
  turnMs: TURN_MS,
  types: [...COMMON_TYPES, 'position', 'agent', 'weapon'],
  functions: [
    ...COMMON_FUNCTIONS,
    ...Object.values(MOVEMENT_TASKS),
    ...ACTIONS,
    ...CONDITIONS,
    ...NUMBERS,
    ...POSITIONS,
    ...AGENTS,
    ...WEAPON_FUNCTIONS,
  ],
  phrases: ARENA_PHRASES,
  literalRange: [0, 50],
});
