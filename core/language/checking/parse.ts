import { InputError } from '../../errors';
import { LIMITS } from '../../limits';
import { grouped, listed, shortened } from '../../wording';
import { isMark } from '../program/node';
import { Problems, type SourceFile } from '../syntax/diagnostics';
import { type FileForms, sortForms } from '../syntax/forms';
import { readSyntax, type SyntaxFile } from '../syntax/syntax';
import { ANY_TYPE, ROOT_SLOT, type TypeName, type Vocabulary } from '../vocabulary/vocabulary';
import { checkNode, holeAt, type ParentSlot } from './check';
import { inDependencyOrder } from './dependencies';
import type { SourceDeclaration, SourceNode, TreeDocument } from './document';
import { gatherScope, type UsedFileReader } from './scope';
import { isVocabularyPath, readVocabulary } from './vocabulary-file';

/** The worlds that a file may name. The first is that of a file which names none. */
export type Vocabularies = readonly [Vocabulary, ...Vocabulary[]];

const ROOT: ParentSlot = { slot: ROOT_SLOT };
const DEFINE_BODY: ParentSlot = { slot: { label: 'body', type: ANY_TYPE }, owner: 'define' };
const NO_SYNTAX: SyntaxFile = { forms: [], comments: [], balanced: false };

const readNothing: UsedFileReader = (path) => {
  throw new InputError(`"${path}" cannot be found, because this text is not in a folder.`);
};

/** Parses and checks a tree file. It never throws: every fault is among the diagnostics. */
export function parseDocument(
  source: SourceFile,
  vocabularies: Vocabularies,
  readUsed: UsedFileReader = readNothing,
): TreeDocument {
  const problems = new Problems();
  const tooLong = source.text.length > LIMITS.treeFileBytes;
  if (tooLong) {
    const message = `The file is larger than the limit of ${LIMITS.treeFileBytes / 1e6} MB.`;
    problems.error(source, { start: 0, end: 0 }, message);
  }
  const syntax = tooLong ? NO_SYNTAX : readSyntax(source, problems);
  const forms = sortForms(source, syntax, problems);

  const vocabulary = vocabularyFor(forms, vocabularies, readUsed);
  if (typeof vocabulary === 'string') {
    problems.error(source, forms.world ?? { start: 0, end: 0 }, vocabulary);
    // Checking against another world's names would bury the cause under false errors.
    const diagnostics = problems.sorted(source);
    return {
      source,
      syntax,
      vocabulary: vocabularies[0],
      declarations: [],
      trees: [],
      diagnostics,
    };
  }

  // Files in different folders reach one vocabulary by different paths.
  const worldOf = (file: FileForms): string => {
    const written = file.world?.text ?? vocabularies[0].world;
    if (file === forms) return vocabulary.source?.file ?? vocabulary.world;
    return isVocabularyPath(written)
      ? readUsed(written, file.source.file).file
      : written.toLowerCase();
  };
  const scope = gatherScope(forms, worldOf, readUsed, problems);
  const types = new Map<string, TypeName>();
  const context = { source, vocabulary, scope, types, problems };
  const declarations = inDependencyOrder(scope, problems).map((form): SourceDeclaration => {
    const hidden = vocabulary.find(form.name);
    if (hidden) {
      problems.warning(
        form.source,
        form.nameSpan,
        `${form.name} hides the function ${hidden.name}.`,
      );
    }
    if (form.kind !== 'define') {
      types.set(form.name, 'number');
      return form;
    }
    const body = form.body
      ? checkNode(form.body, DEFINE_BODY, { ...context, source: form.source })
      : holeAt({ start: form.span.end, end: form.span.end }, ANY_TYPE);
    types.set(form.name, body.type);
    return { ...form, body };
  });
  const trees = forms.trees.map((tree) => checkNode(tree, ROOT, context));
  checkBounds(source, declarations, trees, problems);
  return { source, syntax, vocabulary, declarations, trees, diagnostics: problems.sorted(source) };
}

/** The vocabulary that a file names, or a sentence on why there is none. */
function vocabularyFor(
  { source, world }: FileForms,
  vocabularies: Vocabularies,
  readUsed: UsedFileReader,
): Vocabulary | string {
  if (!world) return vocabularies[0];
  const name = world.text.toLowerCase();
  const given = vocabularies.find((each) => each.world.toLowerCase() === name);
  if (given) return given;
  if (!isVocabularyPath(name)) {
    const known = listed(
      vocabularies.map((each) => each.world),
      'or',
    );
    const hint = world.kind === 'string' ? " A vocabulary file's name ends in .json." : '';
    return `Unknown world "${shortened(name)}". Choose ${known}.${hint}`;
  }
  if (world.kind !== 'string')
    return 'Put the path of a vocabulary file in straight double quotes.';
  try {
    return readVocabulary(readUsed(world.text, source.file), world.text);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

interface Extent {
  readonly size: number;
  readonly depth: number;
}

const ONE_NODE: Extent = { size: 1, depth: 1 };

/** Measures trees as if their `define`s were expanded, without expanding any: that may be vast. */
function checkBounds(
  source: SourceFile,
  declarations: readonly SourceDeclaration[],
  trees: readonly SourceNode[],
  problems: Problems,
): void {
  const extents = new Map<string, Extent>();
  const measure = (node: SourceNode): Extent => {
    if (node.kind === 'reference') return extents.get(node.name) ?? ONE_NODE;
    if (node.children.length === 0) return ONE_NODE;
    const own = isMark(node) ? 0 : 1;
    let size = own;
    let depth = 0;
    for (const child of node.children) {
      const extent = measure(child);
      size += extent.size;
      depth = Math.max(depth, extent.depth);
    }
    return { size, depth: depth + own };
  };

  for (const declaration of declarations) {
    if (declaration.kind !== 'define') continue;
    const extent = measure(declaration.body);
    const excess = excessOf(extent);
    if (excess) {
      problems.error(declaration.source, declaration.nameSpan, `${declaration.name} ${excess}`);
      return;
    }
    extents.set(declaration.name, extent);
  }

  let total = 0;
  for (const [index, tree] of trees.entries()) {
    const { size, depth } = measure(tree);
    total += size;
    const excess = excessOf({ size: total, depth });
    if (excess) {
      const subject = total > LIMITS.nodes && index > 0 ? 'The team' : 'The tree';
      problems.error(source, tree.head, `${subject} ${excess}`);
      return;
    }
  }
  const surplus = trees.filter((tree) => tree.kind !== 'hole')[LIMITS.team];
  if (surplus) {
    const message = `The file holds ${grouped(trees.length)} trees, past the limit of ${LIMITS.team} for a team.`;
    problems.error(source, surplus.head, message);
  }
}

function excessOf({ size, depth }: Extent): string | undefined {
  if (depth > LIMITS.depth) return `is deeper than the limit of ${LIMITS.depth} nodes.`;
  if (size > LIMITS.nodes) {
    return `has more than the limit of ${grouped(LIMITS.nodes)} nodes, once defines are expanded.`;
  }
  return undefined;
}
