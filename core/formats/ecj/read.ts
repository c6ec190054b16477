import { InputError, required } from '../../errors';
import { parseDocument, type Vocabularies } from '../../language/checking/parse';
import { ResolvedReader } from '../../language/checking/resolved';
import { lineEnd } from '../../language/edits/lines';
import { printProgram } from '../../language/program/print';
import type { Program } from '../../language/program/program';
import {
  assertWithin,
  positionAt,
  refusal,
  type SourceFile,
} from '../../language/syntax/diagnostics';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { LIMITS } from '../../limits';
import { asPart, mapping, type Steps } from '../../steps';
import { baseName, counted, grouped, shortened } from '../../wording';
import { costSign } from '../../worlds/world';
import { ForeignNames, type ImportChoices } from '../foreign-names';
import { type ImportedNode, treeFileOf } from '../imported-tree';
import { readTree, type TreePlace } from './trees';
import { type Fitness, fitnessOf, fitnessText } from './values';

function flat({ word, children = [] }: ImportedNode): string {
  return children.length > 0 ? `(${word} ${children.map(flat).join(' ')})` : word;
}

/** An `out.stat` or a population file. Each individual's trees are a team. */
export class EcjFile {
  readonly better: 'lower' | 'higher';
  /** The one that ECJ calls the best of its run, or else the fittest, or else the first. */
  readonly best: Entry;
  private readonly reader: ResolvedReader;
  private readonly heading: string;

  /** Checks every individual, so that a fault in any is refused. */
  static *reading(
    source: SourceFile,
    vocabularies: Vocabularies,
    choices: ImportChoices = {},
  ): Steps<EcjFile> {
    assertWithin(source, LIMITS.importBytes, 'an ECJ file');
    const entries = entriesOf(source);
    const names = new ForeignNames(source);
    const note = (name: string, at: number, children: number): string => {
      names.add(name, at, children);
      return name;
    };
    const noteNames = ({ trees }: Entry): void => {
      for (const place of trees) readTree(source, place, note);
    };
    yield* asPart(0, 0.3, mapping(entries, noteNames));
    const { vocabulary, words } = names.settle(vocabularies, choices);
    const file = new EcjFile(source, vocabulary, entries, words);
    yield* asPart(
      0.3,
      1,
      mapping(entries, (entry) => void file.programOf(entry)),
    );
    return file;
  }

  private constructor(
    readonly source: SourceFile,
    readonly vocabulary: Vocabulary,
    readonly entries: readonly Entry[],
    private readonly words: ReadonlyMap<string, string>,
  ) {
    this.heading = printProgram({ vocabulary, declarations: [], trees: [] });
    this.reader = new ResolvedReader((text) =>
      parseDocument({ file: source.file, text }, [vocabulary]),
    );
    this.better = this.entries.find(({ fitness }) => fitness)?.fitness?.better ?? 'lower';
    const odd = this.entries.find(({ fitness }) => fitness && fitness.better !== this.better);
    if (odd)
      throw refusal(
        source,
        odd.at,
        'This individual has another kind of fitness than those before it, so they cannot be compared.',
      );
    const declaredBest = this.entries.filter(({ isBestOfRun }) => isBestOfRun);
    const cost = ({ fitness }: Entry): number =>
      !fitness || Number.isNaN(fitness.value) ? Infinity : fitness.value * costSign(this.better);
    this.best = (declaredBest.length > 0 ? declaredBest : this.entries).reduce((a, b) =>
      cost(b) < cost(a) ? b : a,
    );
  }

  programOf(entry: Entry): Program {
    const forms = this.importedTreesOf(entry);
    try {
      return this.reader.read(this.heading + forms.map(flat).join('\n'));
    } catch (error) {
      // That reader is quick because it keeps no places. This says the same at ECJ's own lines.
      if (error instanceof InputError)
        treeFileOf(this.source, { vocabulary: this.vocabulary, forms });
      throw error;
    }
  }

  /** The text of a tree file, under a comment that says where it is from. */
  bestTreeFile(): string {
    const { source, vocabulary, best, entries } = this;
    const { fitness, at } = best;
    const place = `${baseName(source.file)}, line ${grouped(positionAt(source.text, at).line)}`;
    const which =
      entries.length === 1
        ? 'its only individual'
        : `the ${fitness ? 'best' : 'first'} of ${counted(entries.length, 'individual')}`;
    const note = fitness
      ? `From ${place}: ${which}.\nECJ gave it a fitness of ${fitnessText(fitness)}.`
      : `From ${place}: ${which}, which ECJ had not evaluated.`;
    return treeFileOf(source, { vocabulary, note, forms: this.importedTreesOf(best) });
  }

  private importedTreesOf({ trees }: Entry): ImportedNode[] {
    return trees.map((place) =>
      readTree(this.source, place, (name) => required(this.words.get(name))),
    );
  }
}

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
function entriesOf(source: SourceFile): Entry[] {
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
