import { InputError, required } from '../../errors';
import { parseDocument, type Vocabularies } from '../../language/checking/parse';
import { ResolvedReader } from '../../language/checking/resolved';
import type { Program } from '../../language/program/program';
import {
  assertWithin,
  positionAt,
  refusal,
  type SourceFile,
} from '../../language/syntax/diagnostics';
import { printProgram } from '../../language/syntax/print';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { LIMITS } from '../../limits';
import { baseName, counted, grouped } from '../../wording';
import { costSign } from '../../worlds/world';
import { ForeignNames, type ImportChoices } from '../foreign-names';
import { type ImportedNode, treeFileOf } from '../imported-tree';
import { entriesOf, type Entry } from './entries';
import { readTree } from './trees';
import { fitnessText } from './values';

function flat({ word, children = [] }: ImportedNode): string {
  return children.length > 0 ? `(${word} ${children.map(flat).join(' ')})` : word;
}

/** An `out.stat` or a population file. Each individual's trees are a team. */
export class EcjFile {
  readonly vocabulary: Vocabulary;
  readonly entries: readonly Entry[];
  readonly better: 'lower' | 'higher';
  /** The one that ECJ calls the best of its run, or else the fittest, or else the first. */
  readonly best: Entry;
  private readonly words: ReadonlyMap<string, string>;
  private readonly reader: ResolvedReader;
  private readonly heading: string;

  /** Checks every individual, so that a fault in any is refused. */
  constructor(
    readonly source: SourceFile,
    vocabularies: Vocabularies,
    choices: ImportChoices = {},
  ) {
    assertWithin(source, LIMITS.importBytes, 'an ECJ file');
    this.entries = entriesOf(source);
    const names = new ForeignNames(source);
    const note = (name: string, at: number, children: number): string => {
      names.add(name, at, children);
      return name;
    };
    for (const { trees } of this.entries) for (const place of trees) readTree(source, place, note);
    const { vocabulary, words } = names.settle(vocabularies, choices);
    this.vocabulary = vocabulary;
    this.words = words;
    this.heading = printProgram({ vocabulary, declarations: [], trees: [] });
    this.reader = new ResolvedReader((text) =>
      parseDocument({ file: source.file, text }, [vocabulary]),
    );
    for (const entry of this.entries) this.programOf(entry);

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
