import { InputError } from '../errors';
import { LIMITS } from '../limits';
import { listed, shortened } from '../wording';
import { checkBounds } from './bounds';
import { checkNode, holeAt, type Place } from './check';
import { inDependencyOrder } from './dependencies';
import { Problems, type SourceFile } from './diagnostics';
import type { SourceDeclaration, TreeDocument } from './document';
import { type FileForms, sortForms } from './forms';
import { gatherScope, type UsedFileReader } from './scope';
import { readSyntax, type SyntaxFile } from './syntax';
import { ANY_TYPE, type TypeName, type Vocabulary } from './vocabulary';

/** The worlds that a file may name. The first is that of a file which names none. */
export type Vocabularies = readonly [Vocabulary, ...Vocabulary[]];

const ROOT: Place = { slot: { label: 'root', type: 'action' } };
const DEFINE_BODY: Place = { slot: { label: 'body', type: ANY_TYPE }, owner: 'define' };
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

  const worldOf = ({ world }: FileForms): string =>
    world?.text.toLowerCase() ?? vocabularies[0].world;
  const vocabulary = vocabularies.find(({ world }) => world === worldOf(forms));
  if (!vocabulary) {
    const known = listed(
      vocabularies.map(({ world }) => world),
      'or',
    );
    const message = `Unknown world "${shortened(worldOf(forms))}". Choose ${known}.`;
    problems.error(source, forms.world ?? { start: 0, end: 0 }, message);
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
