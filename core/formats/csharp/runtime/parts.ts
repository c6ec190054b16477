import { namesInCode } from '../syntax';
import { ACTION_PARTS, BUILTIN_PARTS } from './actions';
import { NODE_PARTS } from './nodes';
import { SCRIPT_PARTS } from './scripts';
import { KIND_PARTS } from './task-kinds';
import { TASK_PARTS } from './tasks';
import { VALUE_PARTS } from './values';

/** C# declarations, each under the name that it declares. */
export type Parts = Readonly<Record<string, string>>;

/** The private members of an exported class that are the same for every tree, in the file's order. */
export const PARTS: Parts = {
  ...TASK_PARTS,
  ...BUILTIN_PARTS,
  ...KIND_PARTS,
  ...NODE_PARTS,
  ...ACTION_PARTS,
  ...SCRIPT_PARTS,
  ...VALUE_PARTS,
};

/** The parts that some code needs. Each needs those that it names, so no list can fall out of date. */
export function partsNeededBy(code: string, parts: Parts): string[] {
  const needed = namesInCode(code);
  // A set's iterator also reaches what is added on the way.
  for (const name of needed) {
    if (!Object.hasOwn(parts, name)) continue;
    for (const other of namesInCode(parts[name] ?? '')) needed.add(other);
  }
  return Object.entries(parts).flatMap(([name, part]) => (needed.has(name) ? part.trim() : []));
}
