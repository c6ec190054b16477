import { InputError } from '../../errors';
import { counted } from '../../wording';
import type { SourceDeclaration, SourceNode, TreeDocument } from '../checking/document';
import { argumentsIn, walk, wordsUsedBy } from '../program/node';
import type { Span } from '../syntax/diagnostics';
import { nameProblem } from '../syntax/forms';
import { ANY_TYPE, type Slot, type TypeName, UNTYPED } from '../vocabulary/vocabulary';
import { overwrite, removeBranch, removeSpan } from './branch';
import { itemsOf } from './call-syntax';
import { referencesTo } from './declarations';
import { keepingComments } from './kept-comments';
import { placed, snippetAt } from './lines';
import { outlineOf, type Site, typeOf } from './outline';
import { assertNotHidden } from './slots';
import type { Change } from './text-edit';

/** The argument of a `define` that a word names, in any letter case. */
export function argumentNamed(
  within: SourceDeclaration | undefined,
  word: string,
): Slot | undefined {
  const slots = within?.kind === 'define' ? within.slots : undefined;
  return slots?.find(({ label }) => label.toLowerCase() === word.toLowerCase());
}

/** The `(name type)` of each argument in a `define`'s heading. */
function entriesOf(document: TreeDocument, define: SourceDeclaration): readonly Span[] {
  const heading = itemsOf(document, define.span)[1];
  return heading?.kind === 'list' ? heading.items.slice(1) : [];
}

function placeOf(define: SourceDeclaration, name: string): number {
  const slot = argumentNamed(define, name);
  if (!slot || define.kind !== 'define')
    throw new InputError(`${define.name} has no argument called ${name}.`);
  return define.slots?.indexOf(slot) ?? 0;
}

/** Where an argument is named: in its `define`'s heading, and then in the body. */
export function mentionsOfArgument(
  document: TreeDocument,
  define: SourceDeclaration,
  name: string,
): Span[] {
  const label = argumentNamed(define, name)?.label;
  const spans: Span[] = entriesOf(document, define)
    .flatMap((entry) => itemsOf(document, entry).slice(0, 1))
    .filter((word) => word.kind === 'word' && word.text === label);
  if (define.kind === 'define') {
    walk<SourceNode>(define.body, (node) => {
      if (node.kind === 'reference' && node.to === 'argument' && node.name === label)
        spans.push(node.head);
    });
  }
  return spans;
}

/** An argument may hide a function or a declaration, but not one that its own `define` uses. */
function assertFreeIn(define: SourceDeclaration, name: string): void {
  const problem = name === '' ? 'Type a name.' : nameProblem(name);
  if (problem) throw new InputError(problem);
  const isUsed = define.kind === 'define' && wordsUsedBy(define.body).has(name.toLowerCase());
  if (isUsed || argumentNamed(define, name))
    throw new InputError(`${name} already means something in ${define.name}.`);
}

function usesOf(document: TreeDocument, { name }: SourceDeclaration): Site[] {
  const foreign = referencesTo(document, name).find(({ source }) => source !== document.source);
  if (foreign) throw new InputError(`${foreign.source.file} uses ${name} as it is.`);
  return outlineOf(document).sites.filter(
    ({ node }) => node.kind === 'reference' && node.to === 'define' && node.name === name,
  );
}

/** Gives a `define` one more argument, for which each use gets `value`. */
export function addArgument(
  document: TreeDocument,
  define: SourceDeclaration,
  name: string,
  type: TypeName,
  value = '?',
): Change {
  assertFreeIn(define, name);
  const { text } = document.source;
  const appended = (whole: Span, last: Span, item: string): Change => {
    const end = { start: last.end, end: last.end };
    return whole.end > last.end
      ? [placed(text, end, ` ${item}`)]
      : [placed(text, whole, `(${text.slice(whole.start, whole.end)} ${item})`)];
  };
  const heading = itemsOf(document, define.span)[1] ?? define.nameSpan;
  return [
    ...appended(
      heading,
      entriesOf(document, define).at(-1) ?? define.nameSpan,
      `(${name} ${type})`,
    ),
    ...usesOf(document, define).flatMap(({ node }) =>
      appended(node, node.children.at(-1) ?? node.head, value),
    ),
  ];
}

/** Why a node cannot become an argument of the `define` that it is in. */
export function whyNoArgument(site: Site): string | undefined {
  if (!site.within || !site.parent) return 'Select a part of a define.';
  if (site.slot.written === 'salt' || [ANY_TYPE, 'script'].includes(typeOf(site)))
    return 'A salt or a script cannot be an argument.';
  if (typeOf(site) === UNTYPED) return 'An argument needs a type, and this var has none.';
  const [argument] = argumentsIn(site.node);
  return argument && `It depends on the argument ${argument}.`;
}

/** Makes a part of a `define` an argument. Each use is given that part, so nothing changes its meaning. */
export function toArgument(document: TreeDocument, site: Site, name: string): Change {
  const { within, node, slot } = site;
  const refusal = whyNoArgument(site);
  if (refusal || !within) throw new InputError(refusal ?? '');
  for (const use of usesOf(document, within)) assertNotHidden(node, use.within);
  const type = slot.type === 'task' ? 'task' : typeOf(site);
  return keepingComments(document, [
    ...addArgument(document, within, name, type, snippetAt(document.source.text, node)),
    ...overwrite(document, node, { snippet: name }),
  ]);
}

export function renameArgument(
  document: TreeDocument,
  define: SourceDeclaration,
  name: string,
  newName: string,
): Change {
  if (newName.toLowerCase() !== name.toLowerCase()) assertFreeIn(define, newName);
  return mentionsOfArgument(document, define, name).map(({ start, end }) => ({
    start,
    end,
    text: newName,
  }));
}

export function unusedArguments(define: SourceDeclaration): Slot[] {
  if (define.kind !== 'define' || !define.slots) return [];
  const used = argumentsIn(define.body);
  return define.slots.filter(({ label }) => !used.includes(label));
}

/** Takes away an argument that the body no longer mentions, and what each use gives for it. */
export function removeArgument(
  document: TreeDocument,
  define: SourceDeclaration,
  name: string,
): Change {
  const place = placeOf(define, name);
  const mentions = mentionsOfArgument(document, define, name).length - 1;
  if (mentions > 0)
    throw new InputError(`${name} is still used, in ${counted(mentions, 'place')}.`);
  const given = usesOf(document, define).flatMap(({ children }) => children[place] ?? []);
  // A use within what another is given goes with that.
  const outermost: Site[] = [];
  for (const site of given.toSorted((a, b) => a.key - b.key))
    if (site.key >= (outermost.at(-1)?.outer.end ?? 0)) outermost.push(site);
  const change = [
    ...entriesOf(document, define)
      .slice(place, place + 1)
      .flatMap((entry) => removeSpan(document, entry)),
    ...outermost.flatMap((site) => removeBranch(document, site)),
  ];
  return keepingComments(document, change, outermost);
}
