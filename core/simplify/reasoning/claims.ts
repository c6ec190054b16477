import { required } from '../../errors';
import { Layer, paired } from './maps';

/** A two-valued statement about one decision. Its negation is its negative. */
export type Claim = number;

export const ALWAYS: Claim = 1;
export const NEVER: Claim = -1;

/** The claim that a quantity is above `bound`, or if not `strict`, at least that. */
export interface Threshold {
  readonly quantity: number;
  readonly bound: number;
  readonly strict: boolean;
}

export interface Statement {
  /** A bit for each thing that it is about. Claims that share no bit say nothing of each other. */
  readonly topics: number;
  /** For a conjunction, the claims that must all hold. */
  readonly parts?: readonly Claim[];
  readonly threshold?: Threshold;
}

/** Where a claim stands in an array that has a place for each claim and for its negation. */
export function placeOf(claim: Claim): number {
  return claim > 0 ? 2 * claim : 1 - 2 * claim;
}

const NOTHING: readonly Claim[] = [];

const topicOf = (subject: number): number => 1 << (subject % 30);

/** Every statement has the same fields, which keeps the search that reads them quick. */
function statement(topics: number, parts?: readonly Claim[], threshold?: Threshold): Statement {
  return { topics, parts, threshold };
}

/** Makes claims. Those built alike are the same number, so many proofs are one comparison. */
export class Claims {
  /** How many facts it has been told. Answers that were found with fewer may no longer stand. */
  facts = 0;
  private readonly statements: Statement[];
  private readonly byName: Layer<string | number, Claim>;
  /** By the place of the premise. */
  private readonly consequences: (readonly Claim[])[];

  /** It starts with the claims and facts of `base`, which it leaves as they are. */
  constructor(base?: Claims) {
    this.statements = base?.statements.slice() ?? [statement(0), statement(0)];
    this.byName = new Layer(base?.byName);
    this.consequences = base?.consequences.slice() ?? [NOTHING, NOTHING, NOTHING, NOTHING];
  }

  /** A claim of which nothing is known but its name. */
  atom(name: string): Claim {
    return this.byName.get(name) ?? this.enter(name, statement(topicOf(this.statements.length)));
  }

  /** An atom that cannot hold together with the `other`. Both are made at once, so no cached answer goes stale. */
  rival(name: string, other: string): Claim {
    const known = this.byName.get(name);
    if (known !== undefined) return known;
    const claim = this.atom(name);
    const opposed = this.atom(other);
    this.consequences[placeOf(claim)] = [-opposed];
    this.consequences[placeOf(opposed)] = [-claim];
    return claim;
  }

  threshold(threshold: Threshold): Claim {
    const { quantity, bound, strict } = threshold;
    const name = `${quantity}${strict ? '>' : '>='}${bound}`;
    return (
      this.byName.get(name) ?? this.enter(name, statement(topicOf(quantity), undefined, threshold))
    );
  }

  all(claims: readonly Claim[]): Claim {
    const open = claims.length > 2 ? claims.filter((claim) => claim !== ALWAYS) : claims;
    if (open.length <= 2) return this.both(open.at(0) ?? ALWAYS, open.at(1) ?? ALWAYS);
    const distinct = new Set(open);
    if (open.some((claim) => claim === NEVER || distinct.has(-claim))) return NEVER;
    const parts = [...distinct].toSorted((a, b) => a - b);
    if (parts.length <= 2) return this.all(parts);
    const topics = parts.reduce((bits, part) => bits | this.statementOf(part).topics, 0);
    const name = parts.join('&');
    return this.byName.get(name) ?? this.enter(name, statement(topics, parts));
  }

  /** `all` of two, which is by far its commonest use. */
  both(a: Claim, b: Claim): Claim {
    if (a === ALWAYS || a === b) return b;
    if (b === ALWAYS) return a;
    if (a === NEVER || b === NEVER || a === -b) return NEVER;
    if (a > b) return this.both(b, a);
    const name = paired(placeOf(a), placeOf(b));
    const topics = this.statementOf(a).topics | this.statementOf(b).topics;
    return this.byName.get(name) ?? this.enter(name, statement(topics, [a, b]));
  }

  any(claims: readonly Claim[]): Claim {
    return -this.all(claims.map((claim) => -claim));
  }

  /** Records a fact, which holds in every decision. */
  imply(premise: Claim, conclusion: Claim): void {
    this.addConsequence(premise, conclusion);
    this.addConsequence(-conclusion, -premise);
  }

  consequencesOf(claim: Claim): readonly Claim[] {
    return this.consequences[placeOf(claim)] ?? NOTHING;
  }

  /** What a claim, or its negation, is about. */
  statementOf(claim: Claim): Statement {
    return required(this.statements[Math.abs(claim)]);
  }

  private addConsequence(premise: Claim, conclusion: Claim): void {
    const known = this.consequencesOf(premise);
    if (known.includes(conclusion)) return;
    this.consequences[placeOf(premise)] = [...known, conclusion];
    this.facts++;
  }

  private enter(name: string | number, made: Statement): Claim {
    const claim = this.statements.push(made) - 1;
    this.byName.set(name, claim);
    this.consequences.push(NOTHING, NOTHING);
    return claim;
  }
}
