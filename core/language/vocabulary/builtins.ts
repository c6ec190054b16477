import { filledOut, finiteFrom, type FunctionSpec, type Slot } from './vocabulary';

const action = (label: string): Slot => ({ label, type: 'action' });
const condition = (label: string): Slot => ({ label, type: 'condition' });
const number = (label: string): Slot => ({ label, type: 'number' });

function tableOf<Name extends string>(
  table: Record<Name, FunctionSpec>,
): Readonly<Record<Name, FunctionSpec>> {
  for (const name in table) table[name] = filledOut(table[name]);
  return table;
}

/** Control flow, logic and arithmetic, which mean the same in every world. */
export const BUILTINS = tableOf({
  IfElse: {
    name: 'IfElse',
    type: 'action',
    slots: [condition('if'), action('then'), action('else')],
    origin: 'thesis',
    help: 'The first action if the condition is true, the second if false. Fails if it is missing.',
  },
  Select: {
    name: 'Select',
    type: 'action',
    slots: [action('try'), action('try')],
    repeats: { least: 1 },
    origin: 'added',
    help: 'The first of its children that does not fail. Fails if they all do.',
  },
  When: {
    name: 'When',
    type: 'action',
    slots: [condition('if'), action('then')],
    origin: 'added',
    help: 'The action if the condition is true. Otherwise it fails.',
  },
  Do: {
    name: 'Do',
    type: 'action',
    slots: [action('step'), action('step')],
    repeats: { least: 2 },
    origin: 'thesis',
    help: 'Plans all of its children, one after the other. A child that fails becomes a Wait.',
  },
  Wait: {
    name: 'Wait',
    type: 'action',
    slots: [],
    origin: 'thesis',
    help: 'Does nothing for a turn.',
  },
  Set: {
    name: 'Set',
    type: 'action',
    slots: [{ label: 'var', type: 'number', written: 'var' }, number('to')],
    origin: 'added',
    help: 'Stores a number in a var once the decision is over. It takes no turn.',
  },
  Not: {
    name: 'Not',
    type: 'condition',
    slots: [condition('of')],
    origin: 'thesis',
    help: 'True if its child is false.',
  },
  And: {
    name: 'And',
    type: 'condition',
    slots: [condition('all'), condition('all')],
    repeats: { least: 2 },
    origin: 'thesis',
    help: 'True if every child is true. False if any is false, even when another is missing.',
  },
  Or: {
    name: 'Or',
    type: 'condition',
    slots: [condition('any'), condition('any')],
    repeats: { least: 2 },
    origin: 'thesis',
    help: 'True if any child is true, even when another is missing. False if every child is false.',
  },
  Greater: {
    name: 'Greater',
    type: 'condition',
    slots: [number('is'), number('above')],
    origin: 'thesis',
    help: 'True if the first number is greater than the second.',
  },
  Equal: {
    name: 'Equal',
    type: 'condition',
    slots: [number('is'), number('equal to')],
    origin: 'thesis',
    help: 'True if the two numbers are the same.',
  },
  Chance: {
    name: 'Chance',
    type: 'condition',
    slots: [number('percent'), { label: 'salt', type: 'number', written: 'salt' }],
    origin: 'added',
    help: 'True with that probability, in percent. On one turn, equal salts share a roll.',
  },
  Add: {
    name: 'Add',
    type: 'number',
    slots: [number('take'), number('plus')],
    origin: 'added',
    canBeMissing: true,
    help: 'The sum. Missing if that is not a number.',
  },
  Subtract: {
    name: 'Subtract',
    type: 'number',
    slots: [number('take'), number('minus')],
    origin: 'added',
    canBeMissing: true,
    help: 'The first number less the second. Missing if that is not a number.',
  },
  Turn: {
    name: 'Turn',
    type: 'number',
    slots: [],
    origin: 'added',
    help: 'The number of the present turn, from 1.',
    facts: { range: finiteFrom(1), whole: true },
  },
});

export type Builtin = keyof typeof BUILTINS;
