import { InputError, required } from '../../errors';
import { capitalised, counted, withArticle } from '../../wording';
import type { SourceDeclaration, SourceNode, TreeDocument } from '../checking/document';
import {
  argumentsIn,
  childLabelled,
  constantIn,
  namesIn,
  numberLiteral,
  walk,
} from '../program/node';
import { defineHeading, labelIn, quoted } from '../program/print';
import { writtenRoots } from '../program/program';
import { isScriptKey } from '../script/parse';
import type { SourceFile } from '../syntax/diagnostics';
import { nameProblem, numberProblem } from '../syntax/forms';
import { isTimeWord, keywordOf, numberValue } from '../syntax/syntax';
import { TASKS } from '../vocabulary/tasks';
import type { TypeName } from '../vocabulary/vocabulary';
import { borrowedBy } from './borrowed';
import { branchAt, overwrite, removeSpan, topOf } from './branch';
import { itemsOf, portCalled } from './call-syntax';
import { type Choice, snippetFor } from './choices';
import { keepingComments } from './kept-comments';
import { INDENT, indented, lineBreakOf, placed, snippetAt } from './lines';
import { notesOf } from './notes';
import { outlineOf, type Site } from './outline';
import { numberLike, overridingForm, paramWords } from './param-text';
import { assertFits, assertNotHidden, fill, slotOf, type Target } from './slots';
import { applyChange, type Change, insertion, type TextEdit } from './text-edit';
import { variablesOf } from './variables';
import { namesWrittenIn, type WrittenName } from './written-names';

const LINE_WIDTH = 80;

export function declarationNamed(
  document: TreeDocument,
  name: string,
): SourceDeclaration | undefined {
  return document.declarations.find((each) => each.name.toLowerCase() === name.toLowerCase());
}

/** Every mention of a name, in this file or in one that it uses. */
export function referencesTo(
  document: TreeDocument,
  name: string,
): { source: SourceFile; node: SourceNode }[] {
  const found: { source: SourceFile; node: SourceNode }[] = [];
  const search = (root: SourceNode, source: SourceFile): void =>
    walk(root, (node) => {
      if (node.kind === 'reference' && node.to !== 'argument' && node.name === name)
        found.push({ source, node });
    });
  for (const tree of document.trees) search(tree, document.source);
  for (const each of document.declarations)
    if (each.kind === 'define') search(each.body, each.source);
  return found;
}

/** Hiding a function is legal, but a gesture that did so could change what the tree means. */
export function assertFreeName(document: TreeDocument, name: string): void {
  if (name === '') throw new InputError('Type a name.');
  const problem = nameProblem(name);
  if (problem) throw new InputError(problem);
  const rival = declarationNamed(document, name);
  if (rival) throw new InputError(`There is already a ${rival.kind} called ${rival.name}.`);
  const fn = document.vocabulary.find(name);
  if (fn) throw new InputError(`${fn.name} is the name of a function.`);
}

/** Adds top-level forms above the first tree, or at the end of a file that has none. */
export function declare(document: TreeDocument, forms: string): TextEdit {
  const { text } = document.source;
  const [tree] = outlineOf(document).trees;
  const lead = tree || /(?:^|[\r\n])$/.test(text) ? '' : '\n';
  const block = indented(`${lead}${forms}${tree ? '\n\n' : '\n'}`, '', lineBreakOf(text));
  return insertion(tree ? topOf(document, tree) : text.length, block);
}

/** Gives a subtree a name, and leaves the name in its place. The arguments that it uses are passed on. */
export function extract(document: TreeDocument, site: Site, name: string): Change {
  assertFreeName(document, name);
  const { node, within } = site;
  if (node.type === 'script') throw new InputError('Extract the node that holds the script.');
  const given = within?.kind === 'define' ? (within.slots ?? []) : [];
  if (given.some(({ label }) => label.toLowerCase() === name.toLowerCase()))
    throw new InputError(`${name} is an argument of ${within?.name}.`);
  const used = argumentsIn(node);
  const slots = given.filter(({ label }) => used.includes(label));
  const heading = defineHeading(name, slots.length > 0 ? slots : undefined);
  const use = slots.length > 0 ? `(${name} ${slots.map(({ label }) => label).join(' ')})` : name;
  const body = snippetAt(document.source.text, node);
  const flat = `(define ${heading} ${body})`;
  const tall = body.includes('\n') || flat.length > LINE_WIDTH;
  const form = tall ? `(define ${heading}${indented(`\n${body}`, INDENT)})` : flat;
  return [declare(document, form), ...overwrite(document, node, { snippet: use })];
}

/** A `define`'s body, with what a use gives for each argument written in its place. */
function bodyFor(
  document: TreeDocument,
  { source: { text }, body }: Extract<SourceDeclaration, { kind: 'define' }>,
  use: Site,
): string {
  const edits: TextEdit[] = [];
  walk<SourceNode>(body, (node) => {
    if (node.kind !== 'reference' || node.to !== 'argument') return;
    const given = required(use.children.find(({ slot }) => slot.label === node.name));
    edits.push(placed(text, node, snippetAt(document.source.text, given.outer)));
  });
  const head = applyChange(text.slice(0, body.end), edits);
  return snippetAt(head, { start: body.start, end: head.length }).trimStart();
}

/** Writes out what a `define` or `param` stands for. Its declaration goes with its last use. */
export function inline(document: TreeDocument, site: Site): Change {
  const { node } = site;
  const isDeclared = node.kind === 'reference' && node.to !== 'argument';
  const declaration = isDeclared ? declarationNamed(document, node.name) : undefined;
  if (!declaration || declaration.kind === 'var')
    throw new InputError('Only a define or a param can be inlined.');
  if (declaration.kind === 'define') assertNotHidden(declaration.body, site.within);
  const snippet =
    declaration.kind === 'param'
      ? (paramWords(declaration).slice(0, 1).find(isTimeWord) ??
        labelIn(numberLiteral(declaration.value), site.slot))
      : bodyFor(document, declaration, site);
  if (
    declaration.source !== document.source ||
    referencesTo(document, declaration.name).length > 1
  ) {
    return keepingComments(document, overwrite(document, site.node, { snippet }));
  }
  const body = outlineOf(document).defines.find(({ within }) => within === declaration);
  const { above = [], beside } = body ? branchAt(document, body) : {};
  const onForm = notesOf(document)
    .aboveForm(declaration.span.start)
    .map(({ text }) => text);
  const branch = { snippet, above: [...onForm, ...above], beside };
  return keepingComments(document, [
    ...overwrite(document, site.node, branch),
    ...removeForm(document, declaration),
  ]);
}

/** Copies a used file's `define` here, with its comments. The copy then stands for it everywhere. */
export function override(document: TreeDocument, name: string): Change {
  const declaration = declarationNamed(document, name);
  const body = borrowedBy(document).defines.find(({ within }) => within === declaration);
  if (!declaration || !body) throw new InputError(`${name} is not a define of a used file.`);
  const { source, span } = declaration;
  const notes = notesOf(document, source);
  const beside = notes.after(body);
  const start = notes.aboveForm(span.start)[0]?.start ?? span.start;
  const end = Math.max(span.end, beside?.end ?? 0);
  return [declare(document, snippetAt(source.text, { start, end }))];
}

function removeForm(document: TreeDocument, declaration: SourceDeclaration): Change {
  const { span } = declaration;
  const notes = notesOf(document);
  const body = outlineOf(document).defines.find(({ within }) => within === declaration);
  const beside = body && notes.after(body);
  const start = notes.aboveForm(span.start)[0]?.start ?? span.start;
  return removeSpan(
    document,
    { start, end: span.end },
    beside && beside.start >= span.end ? beside : undefined,
  );
}

function ownDeclaration(document: TreeDocument, name: string): SourceDeclaration {
  const declaration = declarationNamed(document, name);
  if (!declaration) throw new InputError(`Nothing called ${name} is declared.`);
  if (declaration.source === document.source) return declaration;
  throw new InputError(
    `${declaration.name} is declared in ${declaration.source.file}. Change it there.`,
  );
}

/** Where this file has a name: a declared one in any letter case, and a script's key as it is spelt. */
function mentionsOf(document: TreeDocument, name: string): WrittenName[] {
  const isDeclared = declarationNamed(document, name) !== undefined;
  return document.syntax.forms
    .filter((form) => keywordOf(form) !== 'world' && keywordOf(form) !== 'use')
    .flatMap((form) => namesWrittenIn(form, document.vocabulary))
    .filter(({ text, isKey }) =>
      isDeclared ? text.toLowerCase() === name.toLowerCase() : isKey && text === name,
    );
}

/** A `define` of a used file that mentions a name. */
function foreignUserOf(document: TreeDocument, name: string): SourceDeclaration | undefined {
  return document.declarations.find(
    (each) =>
      each.kind === 'define' &&
      each.source !== document.source &&
      namesIn(each.body).includes(name),
  );
}

export function removeDeclaration(document: TreeDocument, name: string): Change {
  const declaration = ownDeclaration(document, name);
  const uses = mentionsOf(document, name).length - 1;
  if (uses > 0)
    throw new InputError(`${declaration.name} is still used, in ${counted(uses, 'place')}.`);
  const foreign = foreignUserOf(document, declaration.name);
  if (foreign)
    throw new InputError(`${declaration.name} is still used, in ${foreign.source.file}.`);
  return removeForm(document, declaration);
}

/** Renames a declaration or a script's key everywhere: in references, scripts and SubTree's ports. */
export function rename(document: TreeDocument, name: string, newName: string): Change {
  const isKey = variablesOf(document).some((each) => each.name === name && !each.declaration);
  const old = isKey ? name : ownDeclaration(document, name).name;
  if (newName.toLowerCase() !== old.toLowerCase()) assertFreeName(document, newName);
  const foreign = foreignUserOf(document, old);
  if (foreign) throw new InputError(`${foreign.source.file} refers to ${old} by that name.`);
  assertSameMeaning(document, old, newName);
  const mentions = mentionsOf(document, old);
  const { text } = document.source;
  const isInScript = mentions.some((each) => each.isKey && text[each.start - 1] !== ':');
  if (isInScript && !isScriptKey(newName)) {
    throw new InputError(
      `A script uses ${old}, and could not hold "${newName}". Use only the letters A to Z, digits and "_".`,
    );
  }
  return mentions.map(({ start, end }) => ({ start, end, text: newName }));
}

/** A new name could be taken for something else without making any error. */
function assertSameMeaning(document: TreeDocument, old: string, name: string): void {
  const isSame = (other: string): boolean => other.toLowerCase() === name.toLowerCase();
  let sharesAll = false;
  for (const root of writtenRoots(document)) {
    const rival = namesIn(root).find((other) => other !== old && isSame(other));
    if (rival) throw new InputError(`A script or a SubTree already has a key called ${rival}.`);
    walk(root, (node) => {
      const autoremap = childLabelled(node, '_autoremap');
      sharesAll ||= autoremap !== undefined && constantIn(autoremap) !== false;
    });
  }
  for (const each of document.declarations) {
    const isHidden = each.kind === 'define' && each.slots?.some(({ label }) => isSame(label));
    if (isHidden && namesIn(each.body).includes(old))
      throw new InputError(`${each.name} uses ${old}, and has an argument called ${name}.`);
  }
  if (!variablesOf(document).some((each) => each.name === old)) return;
  if (portCalled(TASKS.SubTree, `:${name}`))
    throw new InputError(`${name} would be taken for a SubTree's own port.`);
  if (sharesAll && old.startsWith('_') !== name.startsWith('_')) {
    throw new InputError(
      'A SubTree with :_autoremap keeps the names that start with "_" to itself, so this would change what it shares.',
    );
  }
}

/** Changes a `param`'s value. One from a used file is overridden here, and that file is left alone. */
export function setParam(document: TreeDocument, name: string, value: number): Change {
  const declaration = declarationNamed(document, name);
  if (declaration?.kind !== 'param') throw new InputError(`${name} is not a param.`);
  if (declaration.source !== document.source)
    return [declare(document, overridingForm(declaration, value))];
  const form = document.syntax.forms.find(({ start }) => start === declaration.span.start);
  const { start, end } = required(
    form?.kind === 'list' ? form.items[2] : undefined,
    "a param's value",
  );
  return [{ start, end, text: numberLike(document.source.text.slice(start, end), value) }];
}

/** What follows a `var`'s name, for a type and a first value as it is typed. With none, it starts missing. */
function firstValueWord(type: TypeName, typed: string): string {
  const value = typed.trim();
  if (value === '') return type;
  if (type === 'text') return quoted(value.replace(/^"(.*)"$/s, '$1'));
  if (type === 'number') {
    if (Number.isFinite(numberValue(value))) return value;
    throw new InputError(numberProblem(value));
  }
  if (type !== 'condition')
    throw new InputError(
      `${capitalised(withArticle(type))} starts missing, so leave its first value empty.`,
    );
  if (/^(?:true|false)$/i.test(value)) return value.toLowerCase();
  throw new InputError('A condition starts as true or false, or is left empty to start missing.');
}

/** The types whose values can be written, and so can be a first value. */
export function takesFirstValue(type: TypeName): boolean {
  return type === 'number' || type === 'condition' || type === 'text';
}

export function addVar(document: TreeDocument, name: string, type: TypeName, first = ''): Change {
  assertFreeName(document, name);
  return [declare(document, `(var ${name} ${firstValueWord(type, first)})`)];
}

/** Gives a variable a type and a first value. A script's key, or a used file's var, is declared here. */
export function setVar(document: TreeDocument, name: string, type: TypeName, first = ''): Change {
  const declaration = declarationNamed(document, name);
  if (!declaration) return addVar(document, name, type, first);
  const word = firstValueWord(type, first);
  if (declaration.source !== document.source) return [declare(document, `(var ${name} ${word})`)];
  const old = required(itemsOf(document, declaration.span)[2], "a var's first value");
  return [placed(document.source.text, old, word)];
}

/** Puts a new node in a slot, and declares it if it is a new `var`. */
export function putChoice(document: TreeDocument, target: Target, choice: Choice): Change {
  assertFits(choice.name, choice.type, slotOf(target));
  return [
    ...(choice.declaration ? [declare(document, choice.declaration)] : []),
    ...fill(document, target, { snippet: snippetFor(document, choice) }),
  ];
}
