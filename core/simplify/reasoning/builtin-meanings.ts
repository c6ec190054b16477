import { required } from '../../errors';
import type { FunctionSpec, Range } from '../../language/vocabulary';
import { ALWAYS, type Claim, type Claims, NEVER } from './claims';
import { conditionMeaning, type Meaning, truthMeaning, valueMeaning } from './meaning';
import { canCancel, constantOf, exceeds, negated, sumOf } from './quantities';

interface Naming {
  readonly claims: Claims;
  /** One key for each name. */
  keyOf(name: string): number;
}

/** A roll in percent is below 100, and this is the nearest number that is. */
const ROLL: Range = [0, 100 - 2 ** -46];

/** The meaning of control flow, logic or arithmetic. Other functions have none here. */
export function builtinMeaning(
  { name }: FunctionSpec,
  children: readonly Meaning[],
  naming: Naming,
): Meaning | undefined {
  const { claims } = naming;
  const at = (index: number): Meaning => required(children[index]);
  const each = (side: 'yes' | 'no' | 'present'): Claim[] => children.map((child) => child[side]);
  const action = (succeeds: Claim): Meaning => valueMeaning(succeeds, { key: 0 });
  const test = (holds: Claim): Meaning =>
    conditionMeaning(claims, claims.all(each('present')), holds);

  switch (name) {
    case 'IfElse': {
      const [{ yes, no, present }, then, otherwise] = [at(0), at(1).present, at(2).present];
      if (then === otherwise) return action(claims.all([present, then]));
      return action(claims.any([claims.all([yes, then]), claims.all([no, otherwise])]));
    }
    case 'When':
      return action(claims.all(each('yes')));
    case 'Select':
      return action(claims.any(each('present')));
    case 'Not': {
      const { present, yes, no, key, range, whole, sort } = at(0);
      return { present, yes: no, no: yes, key, range, whole, sort };
    }
    case 'And':
      return truthMeaning(claims, claims.all(each('yes')), claims.any(each('no')));
    case 'Or':
      return truthMeaning(claims, claims.any(each('yes')), claims.all(each('no')));
    case 'Greater':
      return test(exceeds(claims, at(0), at(1)));
    case 'Equal':
      return test(-claims.any([exceeds(claims, at(0), at(1)), exceeds(claims, at(1), at(0))]));
    case 'Chance': {
      const roll = { key: naming.keyOf(`roll ${at(1).key}`), range: ROLL, whole: false };
      return test(exceeds(claims, at(0), roll));
    }
    case 'Add':
    case 'Subtract':
      return arithmetic(name, at(0), at(1), naming);
    default:
      return undefined;
  }
}

function arithmetic(name: 'Add' | 'Subtract', a: Meaning, b: Meaning, naming: Naming): Meaning {
  const { claims } = naming;
  const adds = name === 'Add';
  const given = claims.all([a.present, b.present]);
  if (constantOf(b) === 0) return valueMeaning(given, a);
  if (adds && constantOf(a) === 0) return valueMeaning(given, b);

  const keys = adds && a.key > b.key ? [b.key, a.key] : [a.key, b.key];
  const key = naming.keyOf(`${name} ${keys.join(' ')}`);
  const added = adds ? b.range : negated(b.range);
  let isNumber = ALWAYS;
  if (canCancel(a.range, added)) {
    const isFixed = constantOf(a) !== undefined && constantOf(b) !== undefined;
    isNumber = isFixed ? NEVER : claims.atom(`${key} is present`);
  }
  const range: Range = !adds && a.key === b.key ? [0, 0] : sumOf(a.range, added);
  return valueMeaning(claims.all([given, isNumber]), { key, range, whole: a.whole && b.whole });
}
