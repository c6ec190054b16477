import { CELL, DISTANCE, MOVEMENT_TASKS } from '../../grid/functions';
import { COMMON_FUNCTIONS } from '../../language/vocabulary/builtins';
import {
  COMMON_TYPES,
  defineVocabulary,
  type Facts,
  finiteFrom,
  type FunctionDetails,
  functionsOfType,
  type Slot,
} from '../../language/vocabulary/vocabulary';
import { LIMITS } from '../../limits';
import { LEFT4SIM_PHRASES } from './phrases';

/** What holds in every scenario that a scenario file can describe. The simplifier relies on it. */
const FACTS: Readonly<Record<string, Facts>> = {
  ShareMap: { accepts: 'ally' },

  EnemiesInSight: { implies: ['LastEnemyLocation'] },
  EnemiesInAttackRange: { implies: ['EnemiesInSight'] },
  AmIHurt: { means: ['IsHurt', ['AgentLocation', 'Me']] },
  AmIBeingAttacked: { means: ['IsBeingAttacked', ['AgentLocation', 'Me']] },
  HaveIAmmo: { means: ['HasAmmo', 'Me'] },
  HasAmmo: { means: ['Greater', ['Ammo', '$1'], 0] },

  AttackRange: { range: finiteFrom(0), whole: true },
  Health: { range: finiteFrom(1), whole: true },
  Ammo: {
    range: [0, Infinity],
    rangeBySort: { owner: finiteFrom(0), ally: finiteFrom(0), zombie: [Infinity, Infinity] },
    whole: true,
  },
  AlliesInRangeFrom: { range: [0, LIMITS.team - 1], whole: true, implies: ['AlliesInSight'] },

  NearestExit: { presentWith: 'ExitKnown' },
  NearestFreeBoundary: { implies: ['NearestBoundary'] },
  FarthestBoundary: { presentWith: 'NearestBoundary' },
  RandBoundary: { presentWith: 'NearestBoundary', rerolls: true },
  NearestMediKit: { presentWith: 'MediKitKnown' },
  RandomMediKit: { presentWith: 'MediKitKnown', rerolls: true },
  NearestAmmoBox: { presentWith: 'AmmoBoxKnown' },
  RandomAmmoBox: { presentWith: 'AmmoBoxKnown', rerolls: true },
  AttackerLocation: { presentWith: 'AmIBeingAttacked' },

  Me: { sort: 'owner' },
  NearestEnemy: { sort: 'zombie', presentWith: 'EnemiesInSight' },
  RandEnemy: { sort: 'zombie', presentWith: 'EnemiesInSight', rerolls: true },
  NearestEnemyInAttackRange: { presentWith: 'EnemiesInAttackRange', sameAs: 'NearestEnemy' },
  RandEnemyInAttackRange: { sort: 'zombie', presentWith: 'EnemiesInAttackRange', rerolls: true },
  NearestAlly: { sort: 'ally', presentWith: 'AlliesInSight' },
  RandAlly: { sort: 'ally', presentWith: 'AlliesInSight', rerolls: true },
  FarthestAlly: { sort: 'ally', presentWith: 'AlliesInSight' },
};

const action = functionsOfType('action', FACTS);
const condition = functionsOfType('condition', FACTS);
const number = functionsOfType('number', FACTS);
const position = functionsOfType('position', FACTS);
const agent = functionsOfType('agent', FACTS);

const where = (label: string): Slot => ({ label, type: 'position' });
const who = (label: string): Slot => ({ label, type: 'agent' });
const amount = (label: string): Slot => ({ label, type: 'number' });

/** It picks from a set that may be empty. */
const CHOICE: FunctionDetails = { canBeMissing: true };
const TEAM_CHOICE: FunctionDetails = { ...CHOICE, needsTeam: true };
const ADDED_CHOICE: FunctionDetails = { ...CHOICE, origin: 'added' };

const ACTIONS = [
  action('GoTo', 'Takes a step along the shortest known route, turning first if it must.', {
    slots: [where('to')],
  }),
  action('Attack', 'Shoots at a cell, after closing to range and facing it. Needs ammo.', {
    slots: [where('at')],
  }),
  action('Avoid', 'Takes a step straight away from a cell, without turning.', {
    slots: [where('from')],
  }),
  action('Face', 'Turns towards a cell.', { slots: [where('towards')] }),
  action('LookLeft', 'Turns 90° anticlockwise.'),
  action('LookRight', 'Turns 90° clockwise.'),
  action('ShareMap', 'Tells an ally all that the survivor knows of the map, after closing to it.', {
    slots: [who('with')],
    needsTeam: true,
  }),
];

const CONDITIONS = [
  condition('EnemiesInSight', 'A zombie is visible.'),
  condition('EnemiesInAttackRange', 'A visible zombie is within weapon range.'),
  condition('AlliesInSight', 'Another survivor is visible.', { needsTeam: true }),
  condition('ExitKnown', 'The survivor has seen an exit, and knows of a route to it.'),
  condition('MediKitKnown', 'The survivor remembers a medikit that it can reach.'),
  condition('AmmoBoxKnown', 'The survivor remembers an ammo box that it can reach.'),
  condition('AmIHurt', 'The survivor is below full life.'),
  condition('AmIBeingAttacked', 'The survivor was bitten since it last acted.'),
  condition('HaveIAmmo', 'The survivor has ammo left.'),
  condition('IsHurt', 'A visible agent on that cell is below full life.', { slots: [where('at')] }),
  condition(
    'IsBeingAttacked',
    'A visible agent there was bitten or hit since the survivor acted.',
    {
      slots: [where('at')],
    },
  ),
  condition('HasAmmo', 'That agent has ammo left. A zombie always has.', { slots: [who('who')] }),
];

const NUMBERS = [
  number('AttackRange', "The range of the survivor's weapon."),
  DISTANCE,
  number('Health', 'The life that an agent has left.', { slots: [who('of')] }),
  number('Ammo', "The ammo that an agent has left. A zombie's is infinite.", {
    slots: [who('of')],
  }),
  number('AlliesInRangeFrom', 'How many visible allies are at most that far from a cell.', {
    slots: [amount('within'), where('of')],
    needsTeam: true,
  }),
];

const POSITIONS = [
  position('NearestExit', 'The nearest known exit.', CHOICE),
  position('NearestBoundary', 'The nearest known cell next to an unknown one.', CHOICE),
  position(
    'NearestFreeBoundary',
    'The nearest boundary cell with no visible agent on it.',
    ADDED_CHOICE,
  ),
  position('FarthestBoundary', 'The farthest known cell next to an unknown one.', CHOICE),
  position('RandBoundary', 'Any known cell next to an unknown one.', CHOICE),
  position('NearestMediKit', 'The nearest remembered medikit.', CHOICE),
  position('RandomMediKit', 'Any remembered medikit.', CHOICE),
  position('NearestAmmoBox', 'The nearest remembered ammo box.', CHOICE),
  position('RandomAmmoBox', 'Any remembered ammo box.', CHOICE),
  position('AgentLocation', "An agent's cell.", { slots: [who('of')] }),
  position('AttackerLocation', 'Where the last attacker stood, if AmIBeingAttacked.', ADDED_CHOICE),
  position(
    'LastEnemyLocation',
    'Where the nearest zombie was when any was last seen.',
    ADDED_CHOICE,
  ),
  CELL,
];

const AGENTS = [
  agent('Me', 'The survivor that owns the tree.'),
  agent('NearestEnemy', 'The nearest visible zombie.', CHOICE),
  agent('RandEnemy', 'Any visible zombie.', CHOICE),
  agent('NearestEnemyInAttackRange', 'The nearest visible zombie within weapon range.', CHOICE),
  agent('RandEnemyInAttackRange', 'Any visible zombie within weapon range.', CHOICE),
  agent('NearestAlly', 'The nearest other visible survivor.', TEAM_CHOICE),
  agent('RandAlly', 'Any other visible survivor.', TEAM_CHOICE),
  agent('FarthestAlly', 'The farthest other visible survivor.', TEAM_CHOICE),
];

export const LEFT4SIM_VOCABULARY = defineVocabulary({
  world: 'left4sim',
  implicit: true,
  turnMs: 1000,
  types: [...COMMON_TYPES, 'position', 'agent'],
  functions: [
    ...COMMON_FUNCTIONS,
    ...Object.values(MOVEMENT_TASKS),
    ...ACTIONS,
    ...CONDITIONS,
    ...NUMBERS,
    ...POSITIONS,
    ...AGENTS,
  ],
  phrases: LEFT4SIM_PHRASES,
  literalRange: [0, 20],
});
