import { required } from '../../errors';
import type { FunctionSpec, Range } from '../../language/vocabulary/vocabulary';
import { ALWAYS, type Claim, type Claims, NEVER } from './claims';
import {
  canCancel,
  constantOf,
  exceeds,
  negated,
  presenceOf,
  sumOf,
  symbolicCondition,
  symbolicTruth,
  type SymbolicValue,
  symbolicValue,
} from './symbolic-values';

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

/** The symbolic value of control flow, logic or arithmetic. Other functions have none here. */
export function builtinValue(
  { name }: FunctionSpec,
  children: readonly SymbolicValue[],
  naming: Naming,
): SymbolicValue | undefined {
  const { claims } = naming;
  switch (name) {
    case 'IfElse': {
      const { yes, no, present } = at(children, 0);
      const then = at(children, 1).present;
      const otherwise = at(children, 2).present;
      if (then === otherwise) return action(claims.both(present, then));
      return action(-claims.both(-claims.both(yes, then), -claims.both(no, otherwise)));
    }
    case 'When':
      return action(claims.all(children.map(yesOf)));
    case 'Select':
      return action(claims.any(children.map(presenceOf)));
    case 'Not': {
      const { present, yes, no, key, range, whole, sort } = at(children, 0);
      return { present, yes: no, no: yes, key, range, whole, sort };
    }
    case 'And':
      return symbolicTruth(claims, claims.all(children.map(yesOf)), claims.any(children.map(noOf)));
    case 'Or':
      return symbolicTruth(claims, claims.any(children.map(yesOf)), claims.all(children.map(noOf)));
    case 'Greater':
      return test(claims, children, exceeds(claims, at(children, 0), at(children, 1)));
    case 'Equal': {
      const a = at(children, 0);
      const b = at(children, 1);
      return test(claims, children, claims.both(-exceeds(claims, a, b), -exceeds(claims, b, a)));
    }
    case 'Chance': {
      const roll = { key: naming.keyOf(`roll ${at(children, 1).key}`), range: ROLL, whole: false };
      return test(claims, children, exceeds(claims, at(children, 0), roll));
    }
    case 'Add':
    case 'Subtract':
      return arithmetic(name, at(children, 0), at(children, 1), naming);
    default:
      return undefined;
  }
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
