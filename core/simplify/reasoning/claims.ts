import { required } from '../../errors';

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

const NOTHING: readonly Claim[] = [];

const topicOf = (subject: number): number => 1 << (subject % 30);

/** Makes claims. Those built alike are the same number, so many proofs are one comparison. */
export class Claims {
  private readonly statements: Statement[] = [{ topics: 0 }, { topics: 0 }];
  private readonly byName = new Map<string, Claim>();
  private readonly consequences = new Map<Claim, Claim[]>();

  /** A claim of which nothing is known but its name. */
  atom(name: string): Claim {
    return this.intern(name, { topics: topicOf(this.statements.length) });
  }

  threshold(threshold: Threshold): Claim {
    const { quantity, bound, strict } = threshold;
    return this.intern(`${quantity}${strict ? '>' : '≥'}${bound}`, {
      topics: topicOf(quantity),
      threshold,
    });
  }

  all(claims: readonly Claim[]): Claim {
    const open = claims.filter((claim) => claim !== ALWAYS);
    if (open.length < 2) return open[0] ?? ALWAYS;
    const distinct = new Set(open);
    if (open.some((claim) => claim === NEVER || distinct.has(-claim))) return NEVER;
    if (distinct.size === 1) return required(open[0]);
    const parts = [...distinct].toSorted((a, b) => a - b);
    const topics = parts.reduce((bits, part) => bits | this.statementOf(part).topics, 0);
    return this.intern(parts.join('&'), { topics, parts });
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
    return this.consequences.get(claim) ?? NOTHING;
  }

  /** What a claim, or its negation, is about. */
  statementOf(claim: Claim): Statement {
    return required(this.statements[Math.abs(claim)]);
  }

  private addConsequence(premise: Claim, conclusion: Claim): void {
    const known = this.consequences.get(premise);
    if (!known) this.consequences.set(premise, [conclusion]);
    else if (!known.includes(conclusion)) known.push(conclusion);
  }

  private intern(name: string, statement: Statement): Claim {
    let claim = this.byName.get(name);
    if (claim === undefined) this.byName.set(name, (claim = this.statements.push(statement) - 1));
    return claim;
  }
}
