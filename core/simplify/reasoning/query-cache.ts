import { type Claim, type Claims, placeOf } from './claims';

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
