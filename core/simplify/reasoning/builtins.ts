import { required } from '../../errors';
import type { Node } from '../../language/program/node';
import { type Builtin, BUILTINS } from '../../language/vocabulary/builtins';
import { type FunctionSpec, type Range, UNTYPED } from '../../language/vocabulary/vocabulary';
import { childOf, is } from '../nodes';
import { ALWAYS, type Claim, type Claims, NEVER } from './claims';
import {
  canCancel,
  constantOf,
  exceeds,
  identityKeyOf,
  negated,
  presenceOf,
  sumOf,
  symbolicCondition,
  symbolicTruth,
  type SymbolicValue,
  symbolicValue,
} from './symbolic-values';

/** Which of a node's results its place can tell apart. */
export type Relevance =
  | 'all'
  /** An action whose failure becomes a Wait, so that the two are the same. */
  | 'plan'
  /** A condition of which it matters only whether it is true, or only whether it is false. */
  | 'yes'
  | 'no';

/** How a built-in goes through its children. */
export type Flow =
  /** Its first child is a test, which picks the second if true, and any third if false. */
  | 'test'
  /** Each is tried if all before it have failed. */
  | 'options'
  /** Each adds to the plan. */
  | 'steps'
  /** Each matters while those before it leave the answer open. */
  | 'And'
  | 'Or'
  /** It needs them all. */
  | 'operands';

/** All that the simplifier knows of a built-in, besides the rules that name it. */
export interface Semantics {
  readonly flow: Flow;
  /** Its symbolic value. With none, it goes by its `facts`, as a function of the world does. */
  readonly value?: (
    children: readonly SymbolicValue[],
    naming: Naming,
    fn: FunctionSpec,
  ) => SymbolicValue;
  /** That of a child, given its own. With none, all of each child's results matter. */
  readonly relevance?: (own: Relevance, index: number, node: Node) => Relevance;
  /** The order of its children does not matter. */
  readonly isSymmetric?: boolean;
}

interface Naming {
  readonly claims: Claims;
  /** One key for each name. */
  keyOf(name: string): number;
}

/** A roll in percent is below 100, and this is the nearest number that is. */
const ROLL: Range = [0, 100 - 2 ** -46];

const at = (children: readonly SymbolicValue[], index: number): SymbolicValue =>
  required(children[index]);
const yesOf = ({ yes }: SymbolicValue): Claim => yes;
const noOf = ({ no }: SymbolicValue): Claim => no;
const action = (succeeds: Claim): SymbolicValue => symbolicValue(succeeds, { key: 0 });

function test(claims: Claims, operands: readonly SymbolicValue[], holds: Claim): SymbolicValue {
  return symbolicCondition(claims, claims.all(operands.map(presenceOf)), holds);
}

const OPPOSITE: Readonly<Record<Relevance, Relevance>> = {
  all: 'all',
  plan: 'plan',
  yes: 'no',
  no: 'yes',
};

const SEMANTICS: Readonly<Record<Builtin, Semantics>> = {
  IfElse: {
    flow: 'test',
    value(children, { claims }) {
      const { yes, no, present } = at(children, 0);
      const then = at(children, 1).present;
      const otherwise = at(children, 2).present;
      if (then === otherwise) return action(claims.both(present, then));
      return action(-claims.both(-claims.both(yes, then), -claims.both(no, otherwise)));
    },
    relevance(own, index, node) {
      if (index > 0) return own;
      if (own === 'plan' && is(childOf(node, 2), 'Wait')) return 'yes';
      return own === 'plan' && is(childOf(node, 1), 'Wait') ? 'no' : 'all';
    },
  },
  Select: {
    flow: 'options',
    value: (children, { claims }) => action(claims.any(children.map(presenceOf))),
    relevance: (own, index, { children }) => (index === children.length - 1 ? own : 'all'),
  },
  When: {
    flow: 'test',
    value: (children, { claims }) => action(claims.all(children.map(yesOf))),
    relevance: (own, index) => (index === 0 ? 'yes' : own),
  },
  Do: { flow: 'steps', value: () => action(ALWAYS), relevance: () => 'plan' },
  Wait: { flow: 'operands' },
  Set: { flow: 'operands' },
  Forget: { flow: 'operands' },
  Known: {
    flow: 'operands',
    value: (children, { claims }) => symbolicCondition(claims, ALWAYS, at(children, 0).present),
  },
  Not: {
    flow: 'operands',
    value(children) {
      const { present, yes, no, range, whole, sort } = at(children, 0);
      return { present, yes: no, no: yes, key: 0, range, whole, sort };
    },
    relevance: (own) => OPPOSITE[own],
  },
  And: {
    flow: 'And',
    value: (children, { claims }) =>
      symbolicTruth(claims, claims.all(children.map(yesOf)), claims.any(children.map(noOf))),
    relevance: (own) => own,
    isSymmetric: true,
  },
  Or: {
    flow: 'Or',
    value: (children, { claims }) =>
      symbolicTruth(claims, claims.any(children.map(yesOf)), claims.all(children.map(noOf))),
    relevance: (own) => own,
    isSymmetric: true,
  },
  Greater: {
    flow: 'operands',
    value: (children, { claims }) =>
      test(claims, children, exceeds(claims, at(children, 0), at(children, 1))),
  },
  Equal: {
    flow: 'operands',
    value: (children, { claims }, fn) =>
      test(claims, children, equality(claims, at(children, 0), at(children, 1), fn)),
    isSymmetric: true,
  },
  Chance: {
    flow: 'operands',
    value(children, naming) {
      const roll = { key: naming.keyOf(`roll ${at(children, 1).key}`), range: ROLL, whole: false };
      return test(naming.claims, children, exceeds(naming.claims, at(children, 0), roll));
    },
  },
  Add: {
    flow: 'operands',
    value: (children, naming) => arithmetic('Add', at(children, 0), at(children, 1), naming),
  },
  Subtract: {
    flow: 'operands',
    value: (children, naming) => arithmetic('Subtract', at(children, 0), at(children, 1), naming),
  },
  Turn: { flow: 'operands' },
};

const BY_FUNCTION = new Map(
  (Object.keys(SEMANTICS) as Builtin[]).map((name) => [BUILTINS[name], SEMANTICS[name]]),
);
const OF_THE_WORLD: Semantics = { flow: 'operands' };

export function semanticsOf(node: Node): Semantics {
  if (node.kind !== 'call') return OF_THE_WORLD;
  return BY_FUNCTION.get(node.fn.base ?? node.fn) ?? OF_THE_WORLD;
}

/** The claim that two values are equal, given that both are present. */
function equality(claims: Claims, a: SymbolicValue, b: SymbolicValue, fn: FunctionSpec): Claim {
  const { type } = required(fn.slots[0]);
  if (type === 'number') return claims.both(-exceeds(claims, a, b), -exceeds(claims, b, a));
  if (type === 'condition')
    return -claims.both(-claims.both(a.yes, b.yes), -claims.both(a.no, b.no));
  // An untyped var may hold what is no number, which equals nothing.
  if (a.key === b.key && type !== UNTYPED) return ALWAYS;
  return claims.atom(`${type} ${[a, b].map(identityKeyOf).toSorted().join(' equals ')}`);
}

function arithmetic(
  name: 'Add' | 'Subtract',
  a: SymbolicValue,
  b: SymbolicValue,
  naming: Naming,
): SymbolicValue {
  const { claims } = naming;
  const adds = name === 'Add';
  const given = claims.all([a.present, b.present]);
  if (constantOf(b) === 0) return symbolicValue(given, a);
  if (adds && constantOf(a) === 0) return symbolicValue(given, b);

  const keys = adds && a.key > b.key ? [b.key, a.key] : [a.key, b.key];
  const key = naming.keyOf(`${name} ${keys.join(' ')}`);
  const added = adds ? b.range : negated(b.range);
  let isNumber = ALWAYS;
  if (canCancel(a.range, added)) {
    const isFixed = constantOf(a) !== undefined && constantOf(b) !== undefined;
    isNumber = isFixed ? NEVER : claims.atom(`${key} is present`);
  }
  const range: Range = !adds && a.key === b.key ? [0, 0] : sumOf(a.range, added);
  return symbolicValue(claims.all([given, isNumber]), { key, range, whole: a.whole && b.whole });
}
