/** A longer start in common would leave a step's two narrow lines looking the same. */
const LONGEST_SHARED = 24;

/** Two lines, without as many of their first words as hide where they differ. */
export function fromTheDifference(before: string, after: string): [string, string] {
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  if (shared <= LONGEST_SHARED || before === after) return [before, after];
  const start = Math.max(0, before.lastIndexOf(' ', shared - 1));
  return [`…${before.slice(start)}`, `…${after.slice(start)}`];
}
