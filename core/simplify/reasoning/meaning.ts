import { type Claim, type Claims, NEVER } from './claims';
import { ANY_NUMBER, type Quantity } from './quantities';

/** A node's three values, as two-valued claims. */
export interface Meaning extends Quantity {
  /** It has a value. For an action: it does not fail. */
  readonly present: Claim;
  /** A condition is true. For any other node this is `present`. */
  readonly yes: Claim;
  /** A condition is false. */
  readonly no: Claim;
  readonly sort: string | undefined;
}

export const presenceOf = ({ present }: Meaning): Claim => present;

export function valueMeaning(
  present: Claim,
  { key, range = ANY_NUMBER, whole = false, sort }: Partial<Meaning> & Pick<Meaning, 'key'>,
): Meaning {
  return { present, yes: present, no: NEVER, key, range, whole, sort };
}

export function truthMeaning(claims: Claims, yes: Claim, no: Claim): Meaning {
  return threeValued(-claims.both(-yes, -no), yes, no);
}

/** A condition that has a value if `present`, and then is true if it `holds`. */
export function conditionMeaning(claims: Claims, present: Claim, holds: Claim): Meaning {
  return threeValued(present, claims.both(present, holds), claims.both(present, -holds));
}

function threeValued(present: Claim, yes: Claim, no: Claim): Meaning {
  return { present, yes, no, key: 0, range: ANY_NUMBER, whole: false, sort: undefined };
}
