import { getOrInsert } from '#core/collections';
import { type Node, taskNameAt, walk } from '#core/language/program/node';
import { builtinOf } from '#core/language/vocabulary/builtins';
import { type FunctionSpec, listedPorts } from '#core/language/vocabulary/vocabulary';
import { isOwnType } from '#core/worlds/agents/values';

/** By the name of a reading, the numbers that it is asked whether it exceeds, in rising order. */
export type Thresholds = ReadonlyMap<string, readonly number[]>;

/** These give other results on other turns, whatever the agent answers. */
const UNSTEADY = new Set<string | undefined>(['Chance', 'Turn', 'RandomChoice', 'RandomSleep']);

/**
 * Trees can tell only a few kinds of answer apart if they compare each number with fixed ones, and
 * only hand the world's own values back to it. For any others, there are no thresholds.
 */
export function thresholdsOf(roots: readonly Node[]): Thresholds | undefined {
  const thresholds = new Map<string, number[]>();
  let isFinite = true;
  const check = (parent: Node): void => {
    if (parent.kind !== 'call') return;
    const builtin = builtinOf(parent.fn) ?? taskNameAt(parent);
    if (builtin ? UNSTEADY.has(builtin) : hasOutputs(parent.fn)) isFinite = false;
    for (const [index, child] of parent.children.entries()) {
      if (child.kind !== 'call' || builtinOf(child.fn) || taskNameAt(child)) continue;
      const { type, name } = child.fn;
      if (type === 'condition' || type === 'action' || type === 'task') continue;
      const other = parent.children[1 - index];
      if (builtin === 'Greater' && type === 'number' && other?.kind === 'literal')
        getOrInsert(thresholds, name, () => []).push(index ? justBelow(other.value) : other.value);
      else if (!isOwnType(type) || (builtin && builtin !== 'Known')) isFinite = false;
    }
  };
  for (const root of roots) walk(root, check);
  for (const [name, edges] of thresholds)
    thresholds.set(
      name,
      [...new Set(edges)].toSorted((a, b) => a - b),
    );
  return isFinite ? thresholds : undefined;
}

function hasOutputs(fn: FunctionSpec): boolean {
  return listedPorts(fn).some(({ direction }) => direction);
}

/** The next smaller number. To exceed that is to be at least this one. */
function justBelow(value: number): number {
  if (value === 0) return -Number.MIN_VALUE;
  const number = Float64Array.of(value);
  Atomics.add(new BigInt64Array(number.buffer), 0, value > 0 ? -1n : 1n);
  return number[0] ?? value;
}
