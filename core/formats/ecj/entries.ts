import { InputError } from '../../errors';
import { lineEnd } from '../../language/edits/lines';
import { refusal, type SourceFile } from '../../language/syntax/diagnostics';
import { shortened } from '../../wording';
import type { TreePlace } from './trees';
import { type Fitness, fitnessOf } from './values';

/** An individual as the file has it. */
export interface Entry {
  readonly at: number;
  /** None unless it was evaluated. */
  readonly fitness: Fitness | undefined;
  readonly trees: readonly TreePlace[];
  /** As its heading numbers it. A population file has no such headings. */
  readonly generation: number | undefined;
  /** It stands under the heading of the run's best. */
  readonly isBestOfRun: boolean;
}

/** Headings vary with ECJ's version and its statistics, so only the first three are relied on. */
const ANCHOR =
  /^[ \t\uFEFF]*(?:(Evaluated) *:|(Fitness) *:|Tree +(\d+) *:|Generation:? *(\d+)|Number of Individuals *: *i(\d+)\||(Best Individual of Run))/gim;

export function looksLikeEcj(text: string): boolean {
  return /^[ \t\uFEFF]*(?:Evaluated|Tree +0) *:/im.test(text);
}

/** Finds the individuals, and leaves their trees unread. */
export function entriesOf(source: SourceFile): Entry[] {
  const { text } = source;
  const entries: Entry[] = [];
  let generation: number | undefined;
  let isBestOfRun = false;
  let promised: { at: number; total: number } | undefined;
  let open: { at: number; isEvaluated: boolean; fitness?: Fitness; trees: TreePlace[] } | undefined;
  let treeStart: number | undefined;

  const endTree = (end: number): void => {
    if (treeStart !== undefined) open?.trees.push({ start: treeStart, end });
    treeStart = undefined;
  };
  const endEntry = (): void => {
    if (!open) return;
    const { at, isEvaluated, fitness, trees } = open;
    if (trees.length === 0)
      throw refusal(
        source,
        at,
        'This individual has no "Tree 0:". The file may be cut short, or not be of genetic programming.',
      );
    entries.push({
      at,
      fitness: isEvaluated ? fitness : undefined,
      trees,
      generation,
      isBestOfRun,
    });
    open = undefined;
  };

  for (const match of text.matchAll(ANCHOR)) {
    const [anchor, evaluated, fitness, tree, heading, count] = match;
    const [at, after] = [match.index + anchor.search(/\S/), match.index + anchor.length];
    const rest = (): string => text.slice(after, lineEnd(text, after)).trim();
    endTree(match.index);
    if (tree !== undefined) {
      if (!open)
        throw refusal(
          source,
          at,
          'An "Evaluated:" line and a "Fitness:" line should come before this tree.',
        );
      if (!open.fitness && open.isEvaluated)
        throw refusal(source, at, 'A "Fitness:" line should come before this tree.');
      if (Number(tree) !== open.trees.length)
        throw refusal(
          source,
          at,
          `Tree ${open.trees.length} should come here, or a new individual's "Evaluated:" line.`,
        );
      treeStart = after;
    } else if (fitness !== undefined) {
      // After the trees, it is some statistics class's own text.
      if (!open || open.trees.length > 0) continue;
      const read = fitnessOf(rest());
      if (typeof read !== 'string') open.fitness = read;
      else if (open.isEvaluated)
        throw refusal(source, at, `The fitness "${shortened(rest(), 60)}" ${read}.`);
    } else {
      endEntry();
      if (evaluated !== undefined) {
        if (!/^(?:t|f|true|false)$/i.test(rest()))
          throw refusal(source, at, '"Evaluated:" should be followed by T, F, true or false.');
        open = { at, isEvaluated: /^t/i.test(rest()), trees: [] };
      } else if (heading !== undefined) [generation, isBestOfRun] = [Number(heading), false];
      else if (count !== undefined)
        promised = { at, total: (promised?.total ?? 0) + Number(count) };
      else isBestOfRun = true;
    }
  }
  endTree(text.length);
  endEntry();
  if (promised && promised.total !== entries.length) {
    throw refusal(
      source,
      promised.at,
      `The file says that it holds ${promised.total} individuals, but it holds ${entries.length}.`,
    );
  }
  if (entries.length === 0)
    throw new InputError(
      `${source.file} holds no ECJ individual: no line starts with "Evaluated:".`,
    );
  return entries;
}
