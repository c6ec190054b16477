import { type Claim, type Claims, NEVER } from './claims';
import { ANY_NUMBER, type Quantity } from './quantities';

/** A node's three values, as two-valued claims. */
export interface SymbolicValue extends Quantity {
  /** It has a value. For an action: it does not fail. */
  readonly present: Claim;
  /** A condition is true. For any other node this is `present`. */
  readonly yes: Claim;
  /** A condition is false. */
  readonly no: Claim;
  readonly sort: string | undefined;
}

export const presenceOf = ({ present }: SymbolicValue): Claim => present;

export function symbolicValue(
  present: Claim,
  {
    key,
    range = ANY_NUMBER,
    whole = false,
    sort,
  }: Partial<SymbolicValue> & Pick<SymbolicValue, 'key'>,
): SymbolicValue {
  return { present, yes: present, no: NEVER, key, range, whole, sort };
}

export function symbolicTruth(claims: Claims, yes: Claim, no: Claim): SymbolicValue {
  return threeValued(-claims.both(-yes, -no), yes, no);
}

/** A condition that has a value if `present`, and then is true if it `holds`. */
export function symbolicCondition(claims: Claims, present: Claim, holds: Claim): SymbolicValue {
  return threeValued(present, claims.both(present, holds), claims.both(present, -holds));
}

function threeValued(present: Claim, yes: Claim, no: Claim): SymbolicValue {
  return { present, yes, no, key: 0, range: ANY_NUMBER, whole: false, sort: undefined };
}
