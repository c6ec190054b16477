import { TASKS } from './tasks';
import { finiteFrom, type FunctionSpec, type Slot, tableOf, UNTYPED } from './vocabulary';

const action = (label: string): Slot => ({ label, type: 'action' });
const condition = (label: string): Slot => ({ label, type: 'condition' });
const number = (label: string): Slot => ({ label, type: 'number' });

/** Control flow, logic and arithmetic, which mean the same in every world. */
export const BUILTINS = tableOf({
  IfElse: {
    type: 'action',
    slots: [condition('if'), action('then'), action('else')],
    origin: 'thesis',
    help: 'The first action if the condition is true, the second if false. Fails if it is missing.',
  },
  Select: {
    type: 'action',
    slots: [action('try'), action('try')],
    repeats: { least: 1 },
    origin: 'added',
    help: 'The first of its children that does not fail. Fails if they all do.',
  },
  When: {
    type: 'action',
    slots: [condition('if'), action('then')],
    origin: 'added',
    help: 'The action if the condition is true. Otherwise it fails.',
  },
  Do: {
    type: 'action',
    slots: [action('step'), action('step')],
    repeats: { least: 2 },
    origin: 'thesis',
    help: 'Plans all of its children, one after the other. A child that fails becomes a Wait.',
  },
  Wait: {
    type: 'action',
    slots: [],
    origin: 'thesis',
    help: 'Does nothing for a turn.',
  },
  Set: {
    type: 'action',
    slots: [{ label: 'var', type: 'number', written: 'var', direction: 'output' }, number('to')],
    generic: true,
    origin: 'added',
    help: 'Stores a value in a var once the decision is over. It takes no turn.',
  },
  Forget: {
    type: 'action',
    slots: [{ label: 'var', type: UNTYPED, written: 'var', direction: 'erase' }],
    origin: 'tasks',
    aliases: ['Clear Value', 'Unset'],
    help: 'Makes a var missing once the decision is over. It takes no turn.',
  },
  Known: {
    type: 'condition',
    slots: [{ label: 'value', type: UNTYPED }],
    origin: 'tasks',
    aliases: ['Is Set'],
    help: 'True if its child has a value, and false if that is missing.',
  },
  Not: {
    type: 'condition',
    slots: [condition('of')],
    origin: 'thesis',
    help: 'True if its child is false.',
  },
  And: {
    type: 'condition',
    slots: [condition('all'), condition('all')],
    repeats: { least: 2 },
    origin: 'thesis',
    help: 'True if every child is true. False if any is false, even when another is missing.',
  },
  Or: {
    type: 'condition',
    slots: [condition('any'), condition('any')],
    repeats: { least: 2 },
    origin: 'thesis',
    help: 'True if any child is true, even when another is missing. False if every child is false.',
  },
  Greater: {
    type: 'condition',
    slots: [number('is'), number('above')],
    origin: 'thesis',
    help: 'True if the first number is greater than the second.',
  },
  Equal: {
    type: 'condition',
    slots: [number('is'), number('equal to')],
    generic: true,
    origin: 'thesis',
    help: 'True if the two values are the same.',
  },
  Chance: {
    type: 'condition',
    slots: [number('percent'), { label: 'salt', type: 'number', written: 'salt' }],
    origin: 'added',
    help: 'True with that probability, in percent. On one turn, equal salts share a roll.',
  },
  Add: {
    type: 'number',
    slots: [number('take'), number('plus')],
    origin: 'added',
    canBeMissing: true,
    help: 'The sum. Missing if that is not a number.',
  },
  Subtract: {
    type: 'number',
    slots: [number('take'), number('minus')],
    origin: 'added',
    canBeMissing: true,
    help: 'The first number less the second. Missing if that is not a number.',
  },
  Turn: {
    type: 'number',
    slots: [],
    origin: 'added',
    help: 'The number of the present turn, from 1.',
    facts: { range: finiteFrom(1), whole: true },
  },
});

export type Builtin = keyof typeof BUILTINS;

/** What every vocabulary starts from. */
export const COMMON_FUNCTIONS: readonly FunctionSpec[] = [
  ...Object.values(BUILTINS),
  ...Object.values(TASKS),
];

/** Which of the `BUILTINS` this is, if any. A user's own function may have the same name. */
export function builtinOf(fn: FunctionSpec): Builtin | undefined {
  const name = fn.name as Builtin;
  return Object.hasOwn(BUILTINS, name) && BUILTINS[name] === (fn.base ?? fn) ? name : undefined;
}
