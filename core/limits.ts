/** Input past one of these is refused at once, by a message that names the limit. */
export const LIMITS = {
  treeFileBytes: 5_000_000,
  /** A tree as JSON or XML, which take more room than our own text. */
  foreignTreeBytes: 30_000_000,
  /** An ECJ file, or an exported run. */
  importBytes: 200_000_000,
  /** A record holds the scenarios and the seeds of all its groups. */
  experimentBytes: 30_000_000,
  /** A `.btlog`, which takes nine bytes for a transition. */
  logBytes: 200_000_000,
  /** Counted over all of a file's trees, after expanding its `define`s. */
  nodes: 100_000,
  depth: 500,
  /** In characters, as is a text that a script makes. */
  scriptLength: 10_000,
  scriptDepth: 200,
  /** How many times one tick may enter a task. */
  visits: 1_000_000,
  /** On the bench. */
  ticks: 100_000,
  mapSide: 256,
  turns: 100_000,
  team: 16,
  population: 100_000,
  generations: 1_000_000,
  repeats: 100,
  /** In one experiment, whose tests grow with the square of its groups. */
  groups: 64,
  experimentRuns: 2000,
  /** More threads than any machine has cores for would only exhaust its memory. */
  workers: 256,
  /** Of one probe. */
  findings: 20,
  /** In one comparison. */
  contenders: 4,
  /** In a round robin, whose matches grow with the square of this. */
  entrants: 16,
  /** In a vocabulary file. */
  ownFunctions: 1000,
  ownTypes: 50,
  ownSlots: 16,
  ownSettings: 100,
  /** Likewise for outcomes. */
  ownMeasures: 50,
  /** Over all the frames of one replay in a user's world. */
  drawnShapes: 2_000_000,
  plottedValues: 5_000_000,
  printedLines: 20_000,
} as const;

/** Whether a text would take more than so many bytes as a UTF-8 file. */
export function isLargerThan(text: string, bytes: number): boolean {
  if (3 * text.length <= bytes) return false;
  let size = 0;
  for (let at = 0; at < text.length && size <= bytes; at++) {
    const code = text.charCodeAt(at);
    const isHalfOfPair = code >= 0xd800 && code <= 0xdfff;
    size += code < 0x80 ? 1 : code < 0x800 || isHalfOfPair ? 2 : 3;
  }
  return size > bytes;
}
