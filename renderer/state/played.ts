import { getOrInsert } from '#core/collections';
import { InputError } from '#core/errors';
import { debuggable, namedVocabularyOf, type PlainImport } from '#core/formats/importing';
import { errorsOf, type TreeDocument } from '#core/language/checking/document';
import type { Program } from '#core/language/program/program';
import type { Vocabulary } from '#core/language/vocabulary/vocabulary';
import { namedWorldOf } from '#core/language/xml/document';

/* XML that names a world, as an export does, plays there as its import. */

type Worded = Pick<Program, 'vocabulary'> & Pick<TreeDocument, 'xml'>;

/** In characters. Importing a shorter text takes a few milliseconds. */
const LONG_IMPORT = 20_000;

/** Each import, or why there is none. */
const imports = new WeakMap<Worded, TreeDocument | string>();

const firstLineOf = (message: string): string => message.replace(/\n.*/s, '');

function importOf(tree: Worded, made?: PlainImport): TreeDocument | string | undefined {
  if (namedWorldOf(tree) === undefined) return undefined;
  return getOrInsert(imports, tree, () => {
    try {
      return debuggable(tree as TreeDocument, made);
    } catch (error) {
      if (error instanceof InputError) return firstLineOf(error.message);
      throw error;
    }
  });
}

/** Whether `played` would now hold up the window. A worker makes such an import for every tab. */
export function awaitsImport(tree: Worded): boolean {
  const isLong = tree.xml !== undefined && tree.xml.own.source.text.length > LONG_IMPORT;
  return (
    isLong &&
    namedWorldOf(tree) !== undefined &&
    !imports.has(tree) &&
    errorsOf(tree as TreeDocument).length === 0
  );
}

/** Takes a worker's import of a document, or the message of its failure. */
export function keepImport(document: TreeDocument, made: PlainImport | string): void {
  if (typeof made === 'string') getOrInsert(imports, document, () => firstLineOf(made));
  else importOf(document, made);
}

/** The tree that is played in a document's place, which is mostly the document itself. */
export function played<Tree extends Worded>(tree: Tree): Tree | TreeDocument {
  const imported = importOf(tree);
  return typeof imported === 'object' ? imported : tree;
}

/** That of `played`, taking it that an awaited import will succeed. */
export function playedVocabulary(tree: Worded): Vocabulary {
  if (!awaitsImport(tree)) return played(tree).vocabulary;
  return namedVocabularyOf(tree) ?? tree.vocabulary;
}

/** Why XML cannot be played in the world that it names. Of an awaited import, nothing is known yet. */
export function whyNotImported(tree: Worded): string | undefined {
  const imported = awaitsImport(tree) ? undefined : importOf(tree);
  return typeof imported === 'string' ? imported : undefined;
}
