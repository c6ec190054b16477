import { required } from '../../errors';
import { ALWAYS, type Claim, type Claims, placeOf, type Statement, type Threshold } from './claims';

/** The steps that one question may take. Past them the answer is "perhaps", which is always safe. */
const EFFORT = 400;
/** How many of the latest open choices a question weighs. */
const CHOICES_WEIGHED = 16;

/** Why a claim holds, if it does. */
const [UNKNOWN, ASSUMED, BY_FACT] = [0, 1, 2];

type Verdict = boolean | undefined;

/** Whether a quantity that passes threshold `a` must pass `b`. */
function covers(a: Threshold, b: Threshold): boolean {
  return a.bound > b.bound || (a.bound === b.bound && (a.strict || !b.strict));
}

/**
 * What is known at one place in a tree: a stack of assumptions, and a small satisfiability search
 * over them. Each question takes bounded time, which keeps a whole pass linear.
 */
export class Knowledge {
  /** Why each claim holds, by its place. A map would spend most of a search growing and shrinking. */
  private readonly grounds: number[] = [];
  /** The claims that hold, in the order in which they were added. */
  private readonly trail: Claim[] = [];
  /** For each quantity, the highest threshold that it passes; for its negative, the lowest it fails. */
  private readonly bounds = new Map<number, Threshold | undefined>();
  /** Conjunctions that are false, so that one of their parts must be. */
  private readonly choices: Statement[] = [];
  /** What each narrowing of `bounds` replaced. */
  private readonly replaced: { side: number; before: Threshold | undefined }[] = [];
  private contradicted = false;
  private effort = 0;
  private topics = 0;

  constructor(private readonly claims: Claims) {
    this.hold(ALWAYS, false);
  }

  /** Does `work`, and then forgets whatever it assumed. */
  scoped<T>(work: () => T): T {
    const { contradicted, trail, choices, replaced } = this;
    const held = trail.length;
    const open = choices.length;
    const narrowed = replaced.length;
    const result = work();
    while (trail.length > held) this.grounds[placeOf(required(trail.pop()))] = UNKNOWN;
    while (choices.length > open) choices.pop();
    while (replaced.length > narrowed) {
      const { side, before } = required(replaced.pop());
      this.bounds.set(side, before);
    }
    this.contradicted = contradicted;
    return result;
  }

  /** Takes a claim as true until the present scope ends. */
  assume(claim: Claim): void {
    this.contradicted ||= !this.allows(claim);
    this.effort = EFFORT;
    this.contradicted ||= !this.add(claim, false);
  }

  given<T>(claim: Claim, work: () => T): T {
    return this.scoped(() => {
      this.assume(claim);
      return work();
    });
  }

  /** False only if the claim cannot hold here. */
  allows(claim: Claim): boolean {
    if (this.contradicted || this.holds(-claim)) return false;
    if (this.holds(claim)) return true;
    this.effort = EFFORT;
    this.topics = 0;
    return this.scoped(() => this.add(claim, false) && this.search([]));
  }

  /** True only if the claim must hold here. */
  proves(claim: Claim): boolean {
    return claim === ALWAYS || !this.allows(-claim);
  }

  agree(a: Claim, b: Claim): boolean {
    const { claims } = this;
    return a === b || !(this.allows(claims.both(a, -b)) || this.allows(claims.both(-a, b)));
  }

  /** Whether it was a fact of the vocabulary that settled this claim. */
  owesToFact(claim: Claim): boolean {
    return this.grounds[placeOf(this.holds(claim) ? claim : -claim)] === BY_FACT;
  }

  /** The claim without those of its parts that are known to hold. */
  remainderOf(claim: Claim): Claim {
    const { parts } = this.claims.statementOf(claim);
    if (!parts) return claim;
    this.effort = EFFORT;
    const open = parts.filter((part) => this.verdictOn(part) !== true);
    return Math.sign(claim) * this.claims.all(open);
  }

  private holds(claim: Claim): boolean {
    const place = placeOf(claim);
    return place < this.grounds.length && this.grounds[place] !== UNKNOWN;
  }

  private hold(claim: Claim, byFact: boolean): void {
    const { grounds } = this;
    const place = placeOf(claim);
    while (grounds.length <= place) grounds.push(UNKNOWN);
    grounds[place] = byFact ? BY_FACT : ASSUMED;
    this.trail.push(claim);
  }

  private verdictOn(claim: Claim): Verdict {
    if (this.holds(claim)) return true;
    if (this.holds(-claim)) return false;
    if (this.effort-- <= 0) return undefined;
    const { parts, threshold } = this.claims.statementOf(claim);
    const verdict = parts ? this.verdictOnAll(parts) : threshold && this.verdictOnBound(threshold);
    return verdict === undefined ? undefined : verdict === claim > 0;
  }

  private verdictOnAll(parts: readonly Claim[]): Verdict {
    let verdict: Verdict = true;
    for (const part of parts) {
      if (this.effort-- <= 0) return undefined;
      const own = this.verdictOn(part);
      if (own === false) return false;
      verdict &&= own;
    }
    return verdict;
  }

  private verdictOnBound(threshold: Threshold): Verdict {
    const passed = this.bounds.get(threshold.quantity);
    if (passed && covers(passed, threshold)) return true;
    const failed = this.bounds.get(-threshold.quantity);
    return failed && covers(threshold, failed) ? false : undefined;
  }

  /** Adds a claim and what plainly follows from it. False means a contradiction. */
  private add(claim: Claim, byFact: boolean): boolean {
    const { claims, choices } = this;
    if (this.holds(claim)) return true;
    if (this.holds(-claim)) return false;
    const statement = claims.statementOf(claim);
    const { parts, threshold } = statement;
    this.topics |= statement.topics;
    if (threshold && !this.narrow(threshold, claim > 0)) return false;
    this.hold(claim, byFact);
    if (parts && claim < 0) choices.push(statement);
    else if (parts && !this.addAll(parts, byFact)) return false;
    return this.addAll(claims.consequencesOf(claim), true);
  }

  private addAll(claims: readonly Claim[], byFact: boolean): boolean {
    for (const claim of claims) {
      if (this.effort-- <= 0) break;
      if (!this.add(claim, byFact)) return false;
    }
    return true;
  }

  private narrow(threshold: Threshold, passes: boolean): boolean {
    const verdict = this.verdictOnBound(threshold);
    if (verdict !== undefined) return verdict === passes;
    const side = passes ? threshold.quantity : -threshold.quantity;
    this.replaced.push({ side, before: this.bounds.get(side) });
    this.bounds.set(side, threshold);
    return true;
  }

  /** The parts of a choice that may yet be the false one, unless one is already known to be. */
  private optionsOf(parts: readonly Claim[]): Claim[] | undefined {
    const options: Claim[] = [];
    for (const part of parts) {
      if (this.effort-- <= 0) return undefined;
      const verdict = this.verdictOn(part);
      if (verdict === false) return undefined;
      if (verdict === undefined) options.push(-part);
    }
    return options;
  }

  /** The latest choices that bear on what the present question has added. */
  private choicesToWeigh(): (readonly Claim[])[] {
    const { choices } = this;
    const found: (readonly Claim[])[] = [];
    const oldest = Math.max(0, choices.length - CHOICES_WEIGHED);
    for (let index = choices.length - 1; index >= oldest; index--) {
      const { topics, parts } = required(choices[index]);
      if (parts && topics & this.topics) found.push(parts);
    }
    return found;
  }

  /** Looks for a way to make every choice but those `made`. Any that is forced goes first. */
  private search(made: readonly (readonly Claim[])[]): boolean {
    const settled = [...made];
    let narrowest: { parts: readonly Claim[]; options: Claim[] } | undefined;
    for (const parts of this.choicesToWeigh()) {
      if (this.effort <= 0) return true;
      if (made.includes(parts)) continue;
      const options = this.optionsOf(parts);
      if (!options) settled.push(parts);
      else if (options.length < (narrowest?.options.length ?? Infinity))
        narrowest = { parts, options };
      if (options && options.length < 2) break;
    }
    if (!narrowest) return true;
    settled.push(narrowest.parts);
    return narrowest.options.some((option) =>
      this.scoped(() => this.add(option, false) && this.search(settled)),
    );
  }
}
