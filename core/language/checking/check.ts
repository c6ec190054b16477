import { required } from '../../errors';
import { counted, shortened, withArticle } from '../../wording';
import { constantIn, remapsVar } from '../program/node';
import { defineHeading } from '../program/print';
import { declaredType } from '../program/program';
import type { Fault, Span } from '../syntax/diagnostics';
import { FORM_USAGE, isFormKeyword, KEYWORDS, numberProblem } from '../syntax/forms';
import {
  type Atom,
  durationValue,
  keywordOf,
  looksNumeric,
  numberValue,
  type Syntax,
} from '../syntax/syntax';
import { baseOf, portWord, typedAs } from '../vocabulary/variants';
import {
  ANY_TYPE,
  fits,
  fitsSlot,
  type FunctionSpec,
  isBehaviourType,
  leastChildren,
  ROOT_SLOT,
  signatureOf,
  type Slot,
  slotAt,
  type TypeName,
  UNTYPED,
} from '../vocabulary/vocabulary';
import { type CheckContext, declarationOf, holeAt, LEAF, type ParentSlot } from './context';
import type { SourceNode } from './document';
import { arrange, isPortWord } from './ports';
import { suggestionFor, suggestionText } from './suggestions';
import { checkText } from './text';

const NO_ITEMS: readonly Syntax[] = [];

/** Turns syntax into a typed node. It reports each fault and carries on, so one pass finds them all. */
export function checkNode(syntax: Syntax, place: ParentSlot, context: CheckContext): SourceNode {
  const node = typedNode(syntax, place, context);
  checkFit(node, place, context);
  return node;
}

/*
 * `typedNode` stands on the stack once for each level of brackets, with `checkMark` or `checkCall`.
 * So they keep few variables, and leave all that they can to functions that return before they go deeper.
 */

function typedNode(syntax: Syntax, place: ParentSlot, context: CheckContext): SourceNode {
  if (syntax.kind === 'string') return checkText(syntax, place, context);
  const head = syntax.kind === 'list' ? syntax.items[0] : syntax;
  if (head?.kind !== 'word') return checkHeadless(syntax, head, place, context);
  const word = head.text.toLowerCase();
  if (word === 'off' || word === 'lock') return checkMark(word, syntax, head, place, context);
  const fn = functionNamed(word, place, context);
  if (fn) return context.kept?.at(syntax) ?? checkCall(fn, syntax, head, context, signatureOf);
  return checkName(syntax, head, place, context);
}

const writtenIn = (syntax: Syntax): readonly Syntax[] =>
  syntax.kind === 'list' ? syntax.items.slice(1) : NO_ITEMS;

/** The function that a word names, unless a declaration or an argument hides it. */
function functionNamed(
  word: string,
  { slot }: ParentSlot,
  context: CheckContext,
): FunctionSpec | undefined {
  if (context.arguments?.has(word)) return undefined;
  if (!context.scope.has(word)) return context.vocabulary.find(word);
  // In BehaviorTree.CPP a key may be named as a node is, and only the node can stand for a task.
  const declaration = declarationOf(word, context);
  const isKey = declaration?.kind === 'var' && declaration.isKey;
  const takesNode = isKey && (isBehaviourType(slot.type) || slot.type === ANY_TYPE);
  return takesNode ? context.vocabulary.find(word) : undefined;
}

/** What no function heads: the use of a `define` with arguments, or else a leaf. */
function checkName(
  syntax: Syntax,
  head: Atom,
  place: ParentSlot,
  context: CheckContext,
): SourceNode {
  const word = head.text.toLowerCase();
  const declaration = context.arguments?.has(word) ? undefined : declarationOf(word, context);
  if (declaration?.kind !== 'define' || !declaration.slots)
    return checkLeaf(syntax, head, writtenIn(syntax), place, context);
  const { name, slots, body } = declaration;
  const usage = (): string => defineHeading(name, slots);
  const callee: FunctionSpec = { name, slots, type: body.type, help: '', origin: 'added' };
  const { children, start, end } = checkCall(callee, syntax, head, context, usage);
  const { type } = body;
  return { kind: 'reference', type, children, name, to: 'define', slots, start, end, head };
}

function checkHeadless(
  syntax: Syntax,
  head: Syntax | undefined,
  place: ParentSlot,
  context: CheckContext,
): SourceNode {
  context.problems.error(context.source, syntax, headlessProblem(head));
  return holeIn(syntax, place);
}

/** A tree that is still to be written counts as an action, since a task is only what holds one. */
function holeIn(span: Span, { slot }: ParentSlot): SourceNode {
  return holeAt(span, slot === ROOT_SLOT ? 'action' : slot.type);
}

function headlessProblem(head: Syntax | undefined): string {
  if (!head) return 'These brackets are empty. Write a node in them, or "?" for a hole.';
  if (head.kind === 'list') return 'A name must follow "(", but here there is another "(".';
  return 'A name must follow "(". Quoted text needs no brackets.';
}

function checkMark(
  kind: 'off' | 'lock',
  syntax: Syntax,
  head: Atom,
  place: ParentSlot,
  context: CheckContext,
): SourceNode {
  const inner = markedBy(kind, syntax, head, context);
  if (!inner) return holeIn(syntax, place);
  // A lock passes its child's type up, where `checkFit` would report a mismatch for a second time.
  const within = kind === 'off' ? { slot: slotUnderOff(place.slot), owner: kind } : place;
  const child = typedNode(inner, within, context);
  checkFit(child, within, context);
  const type = kind === 'lock' ? child.type : typeWhenOff(child, place.slot);
  return { kind, type, children: [child], start: syntax.start, end: syntax.end, head };
}

/** The one child of a mark. Any other number is reported. */
function markedBy(
  kind: 'off' | 'lock',
  syntax: Syntax,
  head: Atom,
  context: CheckContext,
): Syntax | undefined {
  const [inner, excess] = writtenIn(syntax);
  if (!inner || excess) {
    const usage = kind === 'off' ? '(off action)' : '(lock node)';
    context.problems.error(context.source, excess ?? head, `${kind} takes one child: ${usage}.`);
  }
  return inner;
}

/** A condition that is off fits only a task's slot, so it must not pass for an action. */
function typeWhenOff({ type }: SourceNode, slot: Slot): TypeName {
  return type === 'task' || (type === 'condition' && slot.type === 'task') ? 'task' : 'action';
}

/** A task or an action can be switched off, and so can a condition that stands for a task. */
function slotUnderOff(slot: Slot): Slot {
  if (slot.type === ANY_TYPE) return ROOT_SLOT;
  return slot.type === 'task' ? slot : { label: '', type: 'action' };
}

function checkCall(
  listed: FunctionSpec,
  syntax: Syntax,
  head: Atom,
  context: CheckContext,
  usageOf: (fn: FunctionSpec) => string,
): SourceNode {
  const { items, fn: arranged } = arrange(listed, writtenIn(syntax), context);
  let fn = arranged;
  const children: SourceNode[] = [];
  for (let item; (item = items[children.length]);) {
    const slot = slotAt(fn, children.length);
    if (!slot) break;
    fn = addChild(fn, children, typedNode(item, { slot, owner: fn.name }, context), context);
  }
  const { start, end } = syntax;
  const node = { kind: 'call', type: fn.type, children, fn, start, end, head } as const;
  if (items.length !== children.length || items.length < leastChildren(fn))
    reportCount(node, items, usageOf(listed), context);
  return node;
}

/** Checks a child in the next slot, and gives the variant that the call now is. */
function addChild(
  called: FunctionSpec,
  children: SourceNode[],
  child: SourceNode,
  context: CheckContext,
): FunctionSpec {
  const first = children[0];
  // A hole says nothing of the type, so the other child decides it.
  const isOpen = called.generic && first?.kind === 'hole';
  const fn = !first || isOpen ? typedAs(called, child.type) : called;
  if (isOpen && fn.base) children[0] = { ...first, type: child.type };
  const slot = required(slotAt(fn, children.length));
  checkFit(child, { slot, owner: fn.name }, context);
  if (fn.remapsVars && slot.named) checkRemapping(child, slot, remapsVar(fn, slot), context);
  children.push(child);
  return fn;
}

/** Reports too many children or too few, and stands a hole in for each that is missing. */
function reportCount(
  call: Span & { fn: FunctionSpec; children: SourceNode[]; head: Atom },
  items: readonly Syntax[],
  usage: string,
  context: CheckContext,
): void {
  const { problems, source } = context;
  const { fn, children, head, start, end } = call;
  const least = leastChildren(fn);
  const excess = items[children.length];
  const count = items.length - (least - leastChildren(baseOf(fn)));
  const meant = excess && namesakeOf(fn, items, context);
  const advice = usage === fn.name ? '' : ` Write ${usage}.`;
  const ending = meant ? `. Did you mean ${meant.name}?` : `, but has ${count || 'none'}.${advice}`;
  const message = `${fn.name} takes ${childrenWanted(fn)}${ending}`;
  const missing = fn.slots.slice(children.length, least);
  const mistaken: Fault | undefined = meant && { kind: 'mistaken', word: head, meant: meant.name };
  const fault: Fault = { kind: 'incomplete', call: { start, end }, missing };
  problems.error(source, excess ?? head, message, excess ? mistaken : fault);
  for (const slot of missing) children.push(holeAt({ start: end, end }, slot.type));
}

/** The function that other tools call by this one's name, if it takes these children. */
function namesakeOf(
  { name }: FunctionSpec,
  items: readonly Syntax[],
  context: CheckContext,
): FunctionSpec | undefined {
  const suits = ({ type }: Slot, index: number): boolean =>
    fits(apparentType(required(items[index]), context) ?? ANY_TYPE, type);
  return context.vocabulary.functions.find(
    (fn) =>
      fn.aliases?.includes(name) &&
      !context.scope.has(fn.name.toLowerCase()) &&
      fn.slots.length === items.length &&
      fn.slots.every(suits),
  );
}

function childrenWanted(fn: FunctionSpec): string {
  const { repeats, slots } = baseOf(fn);
  const least = repeats?.least ?? slots.length;
  if (repeats?.most) return `${least} or ${repeats.most} children`;
  if (least === 0) return 'no children';
  return `${repeats ? 'at least ' : ''}${counted(least, 'child', 'children')}`;
}

/** A SubTree joins its blackboard to the outer one as the tree is built, before anything runs. */
function checkRemapping(
  child: SourceNode,
  slot: Slot,
  isVar: boolean,
  context: CheckContext,
): void {
  if (child.kind === 'hole' || constantIn(child) !== undefined) return;
  if (child.kind === 'reference' && isVar && (child.to === 'var' || child.to === 'param')) return;
  const wanted = isVar ? 'a var to share, or a written value to start at' : 'true or false';
  const message = `${portWord(slot)} takes ${wanted}.`;
  context.problems.error(context.source, child.head, message);
}

function checkLeaf(
  syntax: Syntax,
  head: Atom,
  written: readonly Syntax[],
  place: ParentSlot,
  context: CheckContext,
): SourceNode {
  const { source, problems, scope } = context;
  const site = { children: LEAF, start: syntax.start, end: syntax.end, head };
  const word = head.text.toLowerCase();
  // As in a script, `@name` is the root's var, whatever SubTree it is named in.
  const mark = word.startsWith('@') && scope.get(word.slice(1))?.kind === 'var' ? '@' : '';
  const declaration = scope.get(word.slice(mark.length));
  const argument = context.arguments?.get(word);
  const value = numberValue(word);
  let node: SourceNode;
  if (argument) {
    node = {
      kind: 'reference',
      type: argument.type,
      name: argument.label,
      to: 'argument',
      ...site,
    };
  } else if (declaration) {
    const checked = declarationOf(declaration.name, context);
    const type = checked ? declaredType(checked) : ANY_TYPE;
    node = {
      kind: 'reference',
      type,
      name: mark + declaration.name,
      to: declaration.kind,
      ...site,
    };
    // A `define` in a circle has no type or slots yet, and has been reported.
    if (!checked) return node;
  } else if (value !== undefined && Number.isFinite(value)) {
    if (place.slot.unit === 'count' && durationValue(word) !== undefined)
      problems.error(
        source,
        head,
        `${place.owner} wants a count here, but ${head.text} is a time.`,
      );
    node = { kind: 'literal', type: 'number', value, ...site };
  } else if (word === 'true' || word === 'false') {
    node = { kind: 'literal', type: 'condition', value: Number(word === 'true'), ...site };
  } else if (word === '?') {
    const wanted = place.slot.type === ANY_TYPE ? 'filling' : wantedIn(place.slot);
    problems.warning(source, head, `This hole needs ${wanted}.`);
    node = holeIn(syntax, place);
  } else {
    reportUnknown(head, written, place, context);
    // A misspelt function's children may hold faults of their own. A misspelt form's are not nodes.
    const anywhere = { slot: { label: '', type: ANY_TYPE } };
    if (place.owner)
      for (const item of written) if (!isPortWord(item)) checkNode(item, anywhere, context);
    return holeIn(syntax, place);
  }
  if (written[0]) {
    const hidden = declaration && context.vocabulary.find(word);
    const reason = hidden ? `: here it is a ${declaration.kind}, which hides the function` : '';
    problems.error(source, written[0], `${shortened(head.text)} takes no children${reason}.`);
  }
  return node;
}

function reportUnknown(
  head: Atom,
  written: readonly Syntax[],
  place: ParentSlot,
  context: CheckContext,
): void {
  const { source, problems, vocabulary, scope } = context;
  const word = head.text.toLowerCase();
  if (problems.isFull('error')) return;
  if (looksNumeric(word)) {
    problems.error(source, head, numberProblem(head.text));
  } else if (place.slot.options?.some((option) => option.toLowerCase() === word)) {
    problems.error(source, head, `Put it in quotes: "${word.toUpperCase()}".`);
  } else if (isFormKeyword(word)) {
    const message = `${FORM_USAGE[word]} must stand at the top of the file, outside any tree.`;
    problems.error(source, head, message);
  } else if (/^(?:#|\/\/|\/\*|--)/.test(word)) {
    problems.error(source, head, 'A comment starts with a semicolon.');
  } else {
    const fitting = vocabulary.functions.filter((fn) => fits(fn.type, place.slot.type));
    const own = [...(context.arguments?.values() ?? [])].map(({ label }) => ({ name: label }));
    const named = [...own, ...scope.values(), ...fitting, ...vocabulary.functions].map(
      ({ name }) => name,
    );
    // A form can stand only where a tree can.
    const keywords = KEYWORDS.filter((keyword) => !place.owner || !isFormKeyword(keyword));
    const suggestion = suggestionFor(word, [...named, ...keywords], {
      type: place.slot.type,
      children: written.length,
      startsWithCondition: written[0] && apparentType(written[0], context) === 'condition',
      holdsTask: written.slice(0, 3).some((item) => apparentType(item, context) === 'task'),
      functions: vocabulary.functions,
    });
    const hint = suggestion ? ` Did you mean ${suggestionText(suggestion)}?` : '';
    const fault: Fault = { kind: 'unknown', slot: place.slot, suggestion };
    problems.error(source, head, `Unknown name "${shortened(head.text)}".${hint}`, fault);
  }
}

/** The type that a node's word gives it, or would once it is mended. */
function apparentType(syntax: Syntax, context: CheckContext): TypeName | undefined {
  const { vocabulary } = context;
  const word = (syntax.kind === 'list' ? keywordOf(syntax) : syntax.text.toLowerCase()) ?? '';
  if (word === 'true' || word === 'false') return 'condition';
  const declaration = declarationOf(word, context);
  if (declaration) return declaredType(declaration);
  const names = vocabulary.functions.map(({ name }) => name);
  return vocabulary.find(suggestionFor(word, names)?.name ?? word)?.type;
}

function wantedIn(slot: Slot): string {
  if (slot === ROOT_SLOT) return 'a task or an action';
  if (slot.orScript) return 'a condition or a script in quotes';
  if (slot.type === 'script') return 'a script in quotes';
  return slot.unit === 'seconds' ? 'a time, such as 2s' : withArticle(slot.type);
}

function checkFit(node: SourceNode, { slot, owner }: ParentSlot, context: CheckContext): void {
  if (node.kind === 'hole') return;
  const { source, problems } = context;
  const report = (message: string, fault?: Fault): void =>
    problems.error(source, node.head, message, fault);
  if (slot.written === 'salt') {
    if (node.kind === 'literal' && node.type === 'number' && Number.isSafeInteger(node.value))
      return;
    report(`${owner} wants a written whole number as its salt, such as 1.`);
  } else if (slot.written === 'var' && !standsForVar(node, slot, context)) {
    report(`${owner} wants the name of a var here. Declare one with ${FORM_USAGE.var}.`);
  } else if (node.kind !== 'lock' && !fitsSlot(node.type, slot)) {
    const wanted = wantedIn(slot).replace(/,.*/, '');
    const demand = owner ? `${owner} wants ${wanted} here` : `A tree must be ${wanted}`;
    const word = shortened(source.text.slice(node.head.start, node.head.end));
    const name = node.kind === 'call' ? node.fn.name : word;
    const found = node.type === UNTYPED ? 'an untyped var' : withArticle(node.type);
    report(`${demand}, but ${name} is ${found}.${adviceOn(node.type, slot)}`, {
      kind: 'misfit',
      node,
      found: node.type,
      slot,
    });
  }
}

function adviceOn(found: TypeName, { type }: Slot): string {
  if (found !== 'task' || !(isBehaviourType(type) || type === 'condition')) return '';
  return ' A task takes time, so only another task can hold it, such as Sequence or Fallback.';
}

/** An argument that stands where a var must makes its `define` ask for a var in turn. */
function standsForVar(node: SourceNode, { direction }: Slot, context: CheckContext): boolean {
  if (node.kind !== 'reference' || node.to !== 'argument')
    return node.kind === 'reference' && node.to === 'var';
  const key = node.name.toLowerCase();
  const earlier = context.arguments?.get(key)?.direction;
  const slot = { label: node.name, type: node.type, written: 'var' } as const;
  context.arguments?.set(key, { ...slot, direction: direction ? 'inout' : earlier });
  return true;
}
