import { InputError } from '../errors';
import type { Vocabularies } from '../language/checking/parse';
import type { UsedFileReader } from '../language/checking/scope';
import { functionFor } from '../language/checking/suggestions';
import { isVocabularyPath } from '../language/checking/vocabulary-file';
import type { SourceFile } from '../language/syntax/diagnostics';
import { decimalValue } from '../language/syntax/syntax';
import type { FunctionSpec, Vocabulary } from '../language/vocabulary/vocabulary';
import { LIMITS } from '../limits';
import { counted, listed, shortened } from '../wording';
import type { TreeKind } from './names';

/** What the user says of a file that comes from another tool. */
export interface ImportChoices {
  /** Without one, it is the world that the file names, or else the one that knows most of its names. */
  readonly world?: string;
  /** Our function, number, `true` or `false` for each of some of its names. */
  readonly names?: readonly (readonly [theirs: string, ours: string])[];
  /** What XML becomes. Without one, it is an action tree only if it was one, or loses nothing as one. */
  readonly kind?: TreeKind;
  /** Reads the files that XML includes. */
  readonly readUsed?: UsedFileReader;
  /** Is told where the file has each written node of the result, in order. */
  readonly onPlaced?: (offsets: readonly number[]) => void;
  readonly onWarning?: (warning: string) => void;
  /** Reads the vocabulary file that `world`, or the file itself, names. */
  readonly openWorld?: (path: string) => Vocabulary;
}

export interface UnknownName {
  readonly name: string;
  /** The first few that it is on. */
  readonly lines: readonly number[];
  readonly uses: number;
  /** How many children it has where it is first used. */
  readonly children: number;
  readonly nearest: string | undefined;
}

/** The refusal that a mapping of names can mend. */
export class UnknownNames extends InputError {
  constructor(
    file: string,
    readonly vocabulary: Vocabulary,
    readonly names: readonly UnknownName[],
  ) {
    const sentences = names.map(({ name, lines, uses, nearest }) => {
      const places = `${lines.length > 1 ? 'lines' : 'line'} ${lines.join(', ')}`;
      const more = uses > MOST_PLACES ? '…' : '';
      const hint = nearest ? ` Did you mean ${nearest}?` : '';
      return `${file}:${lines[0]}: Unknown name "${shortened(name)}" (${counted(uses, 'use')}, on ${places}${more}).${hint}`;
    });
    super(sentences.join('\n'));
  }
}

const MOST_PLACES = 5;
/** Room for the largest vocabulary, with the built-in functions. */
const MOST_NAMES = 2 * LIMITS.ownFunctions;

interface Sighting {
  readonly offsets: number[];
  readonly children: number;
  uses: number;
}

type LookUp = (vocabulary: Vocabulary, name: string) => FunctionSpec | undefined;

/** Another tool's `Sequence` or `Flee` need not be our task of that name, so only the user can say that it is. */
const isForActionTrees = ({ origin }: FunctionSpec): boolean => origin !== 'tasks';

const actionTreeFunction: LookUp = (vocabulary, name) => {
  const fn = vocabulary.find(name);
  return fn && isForActionTrees(fn) ? fn : undefined;
};

export function vocabularyNamed(
  vocabularies: Vocabularies,
  name: string,
  { openWorld }: ImportChoices,
): Vocabulary | string {
  if (openWorld && isVocabularyPath(name)) return openWorld(name);
  const found = vocabularies.find(({ world }) => world.toLowerCase() === name.toLowerCase());
  const known = vocabularies.map(({ world }) => world);
  return found ?? `Unknown world "${shortened(name)}". Choose ${listed(known, 'or')}.`;
}

/** The names of functions that a file uses, and where. */
export class ForeignNames {
  private readonly sightings = new Map<string, Sighting>();

  constructor(private readonly source: SourceFile) {}

  add(name: string, at: number, children: number): void {
    let sighting = this.sightings.get(name);
    if (!sighting) {
      if (this.sightings.size === MOST_NAMES) {
        throw new InputError(
          `${this.source.file} uses more than the limit of ${counted(MOST_NAMES, 'different name')}.`,
        );
      }
      this.sightings.set(name, (sighting = { offsets: [], children, uses: 0 }));
    }
    if (sighting.uses++ < MOST_PLACES) sighting.offsets.push(at);
  }

  /** Chooses the world, and gives our word for each name. Otherwise it throws `UnknownNames`. */
  settle(
    vocabularies: Vocabularies,
    choices: ImportChoices,
    lookUp: LookUp = actionTreeFunction,
  ): { vocabulary: Vocabulary; words: ReadonlyMap<string, string> } {
    const { world, names = [] } = choices;
    const given = new Map(names.map(([theirs, ours]) => [theirs.toLowerCase(), ours]));
    const wordsIn = (vocabulary: Vocabulary): Map<string, string> => {
      const pairs = [...this.sightings.keys()].flatMap((name) => {
        const ours = given.get(name.toLowerCase());
        const word =
          ours === undefined ? lookUp(vocabulary, name)?.name : wordFor(vocabulary, ours);
        return word === undefined ? [] : [[name, word] as const];
      });
      return new Map(pairs);
    };
    const vocabulary =
      world === undefined
        ? vocabularies.reduce((a, b) => (wordsIn(b).size > wordsIn(a).size ? b : a))
        : vocabularyNamed(vocabularies, world, choices);
    if (typeof vocabulary === 'string') throw new InputError(vocabulary);

    for (const [theirs, ours] of names) {
      if (wordFor(vocabulary, ours) !== undefined) continue;
      const nearest = functionFor(ours, vocabulary);
      throw new InputError(
        `${shortened(theirs)} cannot be read as "${shortened(ours)}": the world ${vocabulary.world} has no such function.` +
          (nearest ? ` Did you mean ${nearest}?` : ''),
      );
    }
    const words = wordsIn(vocabulary);
    const unknown = [...this.sightings].filter(([name]) => !words.has(name));
    if (unknown.length === 0) return { vocabulary, words };

    const lineOf = linesAt(
      this.source.text,
      unknown.flatMap(([, { offsets }]) => offsets),
    );
    const list = unknown
      .toSorted(([, a], [, b]) => Math.min(...a.offsets) - Math.min(...b.offsets))
      .map(([name, { offsets, uses, children }]) => {
        const lines = [...new Set(offsets.map((at) => lineOf.get(at) ?? 1))].toSorted(
          (a, b) => a - b,
        );
        const nearest = functionFor(
          name,
          { ...vocabulary, functions: vocabulary.functions.filter(isForActionTrees) },
          { children },
        );
        return { name, lines, uses, children, nearest };
      });
    throw new UnknownNames(this.source.file, vocabulary, list);
  }
}

function wordFor(vocabulary: Vocabulary, ours: string): string | undefined {
  const value = decimalValue(ours);
  if (value !== undefined && Number.isFinite(value)) return String(value);
  return /^(?:true|false)$/i.test(ours) ? ours.toLowerCase() : vocabulary.find(ours)?.name;
}

/** The line of each offset, in one pass. */
function linesAt(text: string, offsets: readonly number[]): Map<number, number> {
  const lines = new Map<number, number>();
  const lineBreaks = text.matchAll(/\r\n?|\n/g);
  let line = 1;
  let next = lineBreaks.next();
  for (const offset of offsets.toSorted((a, b) => a - b)) {
    for (; !next.done && next.value.index < offset; next = lineBreaks.next()) line++;
    lines.set(offset, line);
  }
  return lines;
}
