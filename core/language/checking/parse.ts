import { InputError } from '../../errors';
import { LIMITS } from '../../limits';
import { grouped, listed, shortened } from '../../wording';
import { difference } from '../edits/text-edit';
import { type Extent, Extents } from '../program/extents';
import { Problems, type SourceFile } from '../syntax/diagnostics';
import { type DeclarationForm, type FileForms, sortForms } from '../syntax/forms';
import { rereadSyntax } from '../syntax/rereading';
import { readSyntax, type SyntaxFile } from '../syntax/syntax';
import {
  defineVocabulary,
  type FunctionSpec,
  ROOT_SLOT,
  type Vocabulary,
} from '../vocabulary/vocabulary';
import { isXmlWorld } from '../xml/library';
import { checkNode } from './check';
import type { ParentSlot } from './context';
import { checkDeclaration } from './declarations';
import { inDependencyOrder } from './dependencies';
import type { SourceDeclaration, SourceNode, TreeDocument } from './document';
import { KeptCalls } from './kept-calls';
import { listedVocabulary, readListedNodes } from './listed-nodes';
import { gatherScope, type UsedFileReader } from './scope';
import { isVocabularyPath, readVocabulary } from './vocabulary-file';

/**
 * The worlds that a file may name. The first is that of a file which names none. If a user's own is
 * the only one, any path stands for it, since a resolved text has no folder to start from.
 */
export type Vocabularies = readonly [Vocabulary, ...Vocabulary[]];

const ROOT: ParentSlot = { slot: ROOT_SLOT };
const NO_SYNTAX: SyntaxFile = { forms: [], comments: [], balanced: false };

const isVar = ({ kind }: DeclarationForm): boolean => kind === 'var';

const readNothing: UsedFileReader = (path) => {
  throw new InputError(`"${path}" cannot be found, because this text is not in a folder.`);
};

export interface ParseOptions {
  /** Functions that the file may call although its world lacks them. */
  readonly extras?: readonly FunctionSpec[];
  /** A parse of the text before an edit. The result is the same, but shares what the edit left alone. */
  readonly earlier?: TreeDocument;
}

/** Parses and checks a tree file. It never throws: every fault is among the diagnostics. */
export function parseDocument(
  source: SourceFile,
  vocabularies: Vocabularies,
  readUsed: UsedFileReader = readNothing,
  { extras = [], earlier }: ParseOptions = {},
): TreeDocument {
  const problems = new Problems();
  const tooLong = source.text.length > LIMITS.treeFileBytes;
  if (tooLong) {
    const message = `The file is larger than the limit of ${LIMITS.treeFileBytes / 1e6} MB.`;
    problems.error(source, { start: 0, end: 0 }, message);
  }
  const edit = earlier?.syntax.balanced && !tooLong && difference(earlier.source.text, source.text);
  const reread = edit ? rereadSyntax(earlier.syntax, edit, source) : undefined;
  const syntax = reread ?? (tooLong ? NO_SYNTAX : readSyntax(source, problems));
  const forms = sortForms(source, syntax, problems);

  const named = vocabularyFor(forms, vocabularies, readUsed, problems);
  if (typeof named === 'string') {
    problems.error(source, forms.world ?? { start: 0, end: 0 }, named);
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

  const lacking = extras.filter(({ name }) => !named.find(name));
  const vocabulary =
    lacking.length === 0
      ? named
      : defineVocabulary({ ...named, functions: [...named.functions, ...lacking] });

  // Files in different folders reach one vocabulary by different paths.
  const worldOf = (file: FileForms): string => {
    const written = file.world?.text ?? vocabularies[0].world;
    if (file === forms) return vocabulary.source?.file ?? vocabulary.world.toLowerCase();
    return isVocabularyPath(written)
      ? readUsed(written, file.source.file).file
      : written.toLowerCase();
  };
  const scope = gatherScope(forms, worldOf, readUsed, problems);
  const declared = new Map<string, SourceDeclaration>();
  const ordered = inDependencyOrder(scope, problems);
  const canKeep = edit && earlier.vocabulary === vocabulary && !problems.hasErrors();
  const kept = canKeep ? new KeptCalls(earlier, edit, scope) : undefined;
  const context = { source, vocabulary, scope, declared, kept, problems };
  // Scripts and ports can name a var without a reference, so the vars are checked first.
  for (const form of [...ordered.filter(isVar), ...ordered.filter((each) => !isVar(each))]) {
    const its =
      form.source === source ? context : { ...context, source: form.source, kept: undefined };
    const declaration = checkDeclaration(form, its);
    declared.set(form.name, declaration);
    kept?.declare(declaration);
  }
  const declarations = ordered.flatMap(({ name }) => declared.get(name) ?? []);
  const trees = forms.trees.map((tree) => checkNode(tree, ROOT, context));
  checkBounds(source, declarations, trees, problems);
  return { source, syntax, vocabulary, declarations, trees, diagnostics: problems.sorted(source) };
}

/** The vocabulary that a file names, or a sentence on why there is none. */
function vocabularyFor(
  { source, world, nodes }: FileForms,
  vocabularies: Vocabularies,
  readUsed: UsedFileReader,
  problems: Problems,
): Vocabulary | string {
  if (!world) return vocabularies[0];
  if (isXmlWorld(world.text))
    return listedVocabulary(
      readListedNodes(nodes, (span, fault) => problems.error(source, span, fault)),
    );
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
  if (vocabularies.length === 1 && vocabularies[0].source) return vocabularies[0];
  if (world.kind !== 'string')
    return 'Put the path of a vocabulary file in straight double quotes.';
  try {
    return readVocabulary(readUsed(world.text, source.file), world.text);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function checkBounds(
  source: SourceFile,
  declarations: readonly SourceDeclaration[],
  trees: readonly SourceNode[],
  problems: Problems,
): void {
  const extents = new Extents();
  for (const declaration of declarations) {
    if (declaration.kind !== 'define') continue;
    const excess = excessOf(extents.declare(declaration));
    if (excess) {
      problems.error(declaration.source, declaration.nameSpan, `${declaration.name} ${excess}`);
      return;
    }
  }

  let total = 0;
  for (const [index, tree] of trees.entries()) {
    const { size, depth } = extents.of(tree);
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

/** What a tree of this extent is refused for, if anything. */
export function excessOf({ size, depth }: Extent): string | undefined {
  if (depth > LIMITS.depth) return `is deeper than the limit of ${LIMITS.depth} nodes.`;
  if (size > LIMITS.nodes) {
    return `has more than the limit of ${grouped(LIMITS.nodes)} nodes, once defines are expanded.`;
  }
  return undefined;
}
