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
