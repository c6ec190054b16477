import { required } from '../../errors';
import { ALWAYS, type Claim, type Claims, placeOf, type Statement, type Threshold } from './claims';

/** The steps that one query may take. Past them the answer is "perhaps", which is always safe. */
const EFFORT = 400;
/** How many of the latest open choices a query weighs. */
const CHOICES_WEIGHED = 16;

/** Why a claim holds, if it does. */
const [UNKNOWN, ASSUMED, BY_FACT] = [0, 1, 2];

type Verdict = boolean | undefined;
/** The parts of a conjunction that is false. */
type Choice = readonly Claim[];

/** How things stood at one time, for `forgetSince`. */
export interface Mark {
  readonly held: number;
  readonly open: number;
  readonly narrowed: number;
  readonly contradicted: boolean;
  readonly situation: number;
}

const NOTHING_MADE: readonly Choice[] = [];

/** Whether a quantity that passes threshold `a` must pass `b`. */
function covers(a: Threshold, b: Threshold): boolean {
  return a.bound > b.bound || (a.bound === b.bound && (a.strict || !b.strict));
}

/**
 * What is known at one place in a tree: a stack of assumptions, and a small satisfiability search
 * over them. Each query takes bounded time, which keeps a whole pass linear.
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
  /**
   * A number for the assumptions made so far, which is the same whenever they are made again. Rule
   * after rule makes the same queries in the same place, so each answer is kept under it.
   */
  situation = 0;
  /** A query came near its limit, so claims that were made in another order might give another answer. */
  wasNearLimit = false;
  private situations = 0;
  private readonly queries: QueryCache;
  private contradicted = false;
  private effort = 0;
  private topics = 0;

  constructor(private readonly claims: Claims) {
    this.queries = new QueryCache(claims);
    this.hold(ALWAYS, false);
  }

  mark(): Mark {
    const { contradicted, situation, trail, choices, replaced } = this;
    return {
      held: trail.length,
      open: choices.length,
      narrowed: replaced.length,
      contradicted,
      situation,
    };
  }

  /** Forgets whatever has been assumed since a mark was made. */
  forgetSince({ held, open, narrowed, contradicted, situation }: Mark): void {
    const { trail, choices, replaced } = this;
    while (trail.length > held) this.grounds[placeOf(required(trail.pop()))] = UNKNOWN;
    while (choices.length > open) choices.pop();
    while (replaced.length > narrowed) {
      const { side, before } = required(replaced.pop());
      this.bounds.set(side, before);
    }
    this.contradicted = contradicted;
    this.situation = situation;
  }

  /** Takes a claim as true until it is forgotten. */
  assume(claim: Claim): void {
    this.contradicted ||= !this.allows(claim);
    if (this.contradicted || this.holds(claim)) return;
    this.situation = this.queries.about(claim, this.situation).sequel ??= ++this.situations;
    this.effort = EFFORT;
    this.contradicted = !this.add(claim, false);
  }

  given<T>(claim: Claim, work: () => T): T {
    const mark = this.mark();
    this.assume(claim);
    const result = work();
    this.forgetSince(mark);
    return result;
  }

  /** False only if the claim cannot hold here. */
  allows(claim: Claim): boolean {
    if (this.contradicted || this.holds(-claim)) return false;
    if (this.holds(claim)) return true;
    const query = this.queries.about(claim, this.situation);
    if (query.canHold !== undefined) return query.canHold;
    this.effort = EFFORT;
    this.topics = 0;
    query.canHold = this.canAdd(claim, NOTHING_MADE);
    this.wasNearLimit ||= this.effort < EFFORT / 2;
    return query.canHold;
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

  private canAdd(claim: Claim, made: readonly Choice[]): boolean {
    const mark = this.mark();
    const isPossible = this.add(claim, false) && this.search(made);
    this.forgetSince(mark);
    return isPossible;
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

  /**
   * Looks for a way to make every choice but those `made`, of the latest that bear on what the
   * present query has added. Any that is forced goes first.
   */
  private search(made: readonly Choice[]): boolean {
    const { choices } = this;
    const oldest = Math.max(0, choices.length - CHOICES_WEIGHED);
    let settled = made;
    let narrowest: { parts: Choice; options: Claim[] } | undefined;
    for (let index = choices.length - 1; index >= oldest; index--) {
      const { topics, parts } = required(choices[index]);
      if (!parts || (topics & this.topics) === 0) continue;
      if (this.effort <= 0) return true;
      if (made.includes(parts)) continue;
      const options = this.optionsOf(parts);
      if (!options) settled = [...settled, parts];
      else if (!narrowest || options.length < narrowest.options.length)
        narrowest = { parts, options };
      if (options && options.length < 2) break;
    }
    if (!narrowest) return true;
    const next = [...settled, narrowest.parts];
    for (const option of narrowest.options) if (this.canAdd(option, next)) return true;
    return false;
  }
}

/** How many of a claim's latest situations are looked through, which keeps a pass linear. */
const RECALLED = 12;

/** What has been worked out about one claim in one situation. */
interface Query {
  readonly situation: number;
  canHold: boolean | undefined;
  /** The situation that assuming it leads to. */
  sequel: number | undefined;
  /** About the same claim. */
  readonly earlier: Query | undefined;
}

/** Most claims are asked about in only a few situations, so a list for each is quicker than a map. */
export class QueryCache {
  /** By the claim's place. */
  private latest: (Query | undefined)[] = [];
  private facts = 0;

  constructor(private readonly claims: Claims) {}

  about(claim: Claim, situation: number): Query {
    // A new fact makes all that was kept out of date.
    if (this.facts !== this.claims.facts) {
      this.facts = this.claims.facts;
      this.latest = [];
    }
    const { latest } = this;
    const place = placeOf(claim);
    while (latest.length <= place) latest.push(undefined);
    const earlier = latest[place];
    for (let each = earlier, left = RECALLED; each && left > 0; each = each.earlier, left--) {
      if (each.situation === situation) return each;
    }
    return (latest[place] = { situation, canHold: undefined, sequel: undefined, earlier });
  }
}
