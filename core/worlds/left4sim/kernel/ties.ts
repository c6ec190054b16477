import { MOST_CELLS, putShort, shortAt } from './cells';

/** Some cells or agents, in ascending order. */
@unmanaged
export class Ties {
  count: i32 = 0;
  readonly members: usize = heap.alloc(2 * MOST_CELLS);

  at(index: i32): i32 {
    return shortAt(this.members, index);
  }

  add(member: i32): void {
    const members = this.members;
    let at = this.count++;
    for (; at > 0 && shortAt(members, at - 1) > member; at--)
      putShort(members, at, shortAt(members, at - 1));
    putShort(members, at, member);
  }
}
