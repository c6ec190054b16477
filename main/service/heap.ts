import { setFlagsFromString } from 'node:v8';

/** V8's own greatest growth, which it chooses only now and then. */
const GROWTH_PERCENT = 300;

let isSpacedOut = false;

/**
 * A search keeps little alive, so V8 would collect its whole heap every few seconds. Each time it
 * drops the optimised code of short-lived closures and compiles them again, which costs more than
 * the collection. Call this once the workers are up: after any change of flags, threads start slower.
 */
export function spaceOutCollections(): void {
  // Electron's V8 may have frozen its flags, and then a change would end the process.
  if (isSpacedOut || 'electron' in process.versions) return;
  isSpacedOut = true;
  setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT}`);
}
