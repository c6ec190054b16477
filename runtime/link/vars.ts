import type { Blackboard } from '#core/tasks/blackboard';

import type { AgentBrain } from '../brain.js';

/**
 * Gives a new tree's blackboard each var that has kept its name and its type. One that was never
 * written is left out, so that an edit of its first value shows.
 */
export function carryVars({ program, driver }: AgentBrain, board: Blackboard): void {
  const written = program.declarations.filter(({ initial }) => initial !== undefined);
  const hasFirstValue = new Set(written.map(({ name }) => name));
  for (const { name, type, value, version, exists, takesTextAs } of driver.board.entries.values()) {
    const entry = board.entries.get(name);
    // A first value counts as the first write.
    const isUntouched = version === (hasFirstValue.has(name) ? 1 : 0);
    if (entry?.type === type && !isUntouched)
      Object.assign(entry, { value, version, exists, takesTextAs });
  }
}
