import { getOrInsert } from '#core/collections';
import { InputError } from '#core/errors';
import { debuggable } from '#core/formats/importing';
import type { TreeDocument } from '#core/language/checking/document';
import type { Program } from '#core/language/program/program';
import { namedWorldOf } from '#core/language/xml/document';

/* XML that names a world, as an export does, plays there as its import. */

type Worded = Pick<Program, 'vocabulary'> & Pick<TreeDocument, 'xml'>;

const imports = new WeakMap<Worded, TreeDocument | string>();

function importOf(tree: Worded): TreeDocument | string | undefined {
  if (namedWorldOf(tree) === undefined) return undefined;
  return getOrInsert(imports, tree, () => {
    try {
      return debuggable(tree as TreeDocument);
    } catch (error) {
      if (error instanceof InputError) return error.message.replace(/\n.*/s, '');
      throw error;
    }
  });
}

/** The tree that is played in a document's place, which is mostly the document itself. */
export function played<Tree extends Worded>(tree: Tree): Tree | TreeDocument {
  const imported = importOf(tree);
  return typeof imported === 'object' ? imported : tree;
}

/** Why XML cannot be played in the world that it names. */
export function whyNotImported(tree: Worded): string | undefined {
  const imported = importOf(tree);
  return typeof imported === 'string' ? imported : undefined;
}
