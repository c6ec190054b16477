import { distance } from './cells';

/** Keeps, of the candidates offered, all those of the lowest rank, in ascending order. */
export class Ties {
  count = 0;
  rank = 0;
  private members = new Int32Array(16);

  clear(): void {
    this.count = 0;
  }

  at(index: number): number {
    return this.members[index]!;
  }

  offer(candidate: number, rank: number): void {
    if (this.count === 0 || rank < this.rank) {
      this.rank = rank;
      this.members[0] = candidate;
      this.count = 1;
    } else if (rank === this.rank) {
      this.insert(candidate);
    }
  }

  copy(other: Ties): void {
    const { count, members } = other;
    if (count > this.members.length) this.members = new Int32Array(members.length);
    for (let index = 0; index < count; index++) this.members[index] = members[index]!;
    this.count = count;
    this.rank = other.rank;
  }

  /** Narrows cells to those at a distance from another, which becomes their rank, if there are any. */
  keepAt(away: number, from: number): boolean {
    const { count, members } = this;
    let kept = 0;
    for (let index = 0; index < count; index++) {
      if (distance(members[index]!, from) === away) members[kept++] = members[index]!;
    }
    if (kept === 0) return false;
    this.count = kept;
    this.rank = away;
    return true;
  }

  private insert(candidate: number): void {
    if (this.count === this.members.length) {
      const larger = new Int32Array(2 * this.count);
      larger.set(this.members);
      this.members = larger;
    }
    const { members } = this;
    let at = this.count++;
    for (; at > 0 && members[at - 1]! > candidate; at--) members[at] = members[at - 1]!;
    members[at] = candidate;
  }
}
