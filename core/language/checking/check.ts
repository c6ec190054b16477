import { counted, shortened, withArticle } from '../../wording';
import type { Fault, Problems, SourceFile, Span } from '../syntax/diagnostics';
import { FORM_USAGE, isFormKeyword, KEYWORDS, numberProblem } from '../syntax/forms';
import { type Atom, decimalValue, keywordOf, looksNumeric, type Syntax } from '../syntax/syntax';
import {
  ANY_TYPE,
  fits,
  type FunctionSpec,
  leastChildren,
  signatureOf,
  type Slot,
  slotAt,
  type TypeName,
  type Vocabulary,
} from '../vocabulary/vocabulary';
import type { SourceNode } from './document';
import type { Scope } from './scope';
import { suggestionFor, suggestionText } from './suggestions';

export interface CheckContext {
  readonly source: SourceFile;
  readonly vocabulary: Vocabulary;
  readonly scope: Scope;
  /** The types of the declarations checked so far, by their declared names. */
  readonly types: ReadonlyMap<string, TypeName>;
  readonly problems: Problems;
}

/** Where a node stands. Its owner is the function or mark above it, and a root has none. */
export interface ParentSlot {
  readonly slot: Slot;
  readonly owner?: string;
}

const LEAF: readonly SourceNode[] = [];

/** Turns syntax into a typed node. It reports each fault and carries on, so one pass finds them all. */
export function checkNode(syntax: Syntax, place: ParentSlot, context: CheckContext): SourceNode {
  const [head, ...rest] = syntax.kind === 'list' ? syntax.items : [syntax];
  if (head?.kind !== 'word') {
    context.problems.error(context.source, syntax, headlessProblem(head));
    return holeAt(syntax, place.slot.type);
  }
  const word = head.text.toLowerCase();
  const fn = context.scope.has(word) ? undefined : context.vocabulary.find(word);
  let node: SourceNode;
  if (word === 'off' || word === 'lock') node = checkMark(word, syntax, head, rest, place, context);
  else if (fn) node = checkCall(fn, syntax, head, rest, context);
  else node = checkLeaf(syntax, head, rest, place, context);
  checkFit(node, head, place, context);
  return node;
}

export function holeAt(span: Span, type: TypeName): SourceNode {
  return { kind: 'hole', type, children: LEAF, start: span.start, end: span.end, head: span };
}

function headlessProblem(head: Syntax | undefined): string {
  if (!head) return 'These brackets are empty. Write a node in them, or "?" for a hole.';
  if (head.kind === 'list') return 'A name must follow "(", but here there is another "(".';
  return `Quoted text belongs only in ${FORM_USAGE.use}.`;
}

function checkMark(
  kind: 'off' | 'lock',
  { start, end }: Span,
  head: Atom,
  [inner, excess]: readonly Syntax[],
  place: ParentSlot,
  context: CheckContext,
): SourceNode {
  if (!inner || excess) {
    const usage = kind === 'off' ? '(off action)' : '(lock node)';
    context.problems.error(context.source, excess ?? head, `${kind} takes one child: ${usage}.`);
  }
  if (!inner) return holeAt({ start, end }, place.slot.type);
  // A lock passes its child's type up, where `checkFit` would report a mismatch for a second time.
  const within = kind === 'off' ? { slot: { label: '', type: 'action' }, owner: kind } : place;
  const child = checkNode(inner, within, context);
  const type = kind === 'off' ? 'action' : child.type;
  return { kind, type, children: [child], start, end, head };
}

function checkCall(
  fn: FunctionSpec,
  { start, end }: Span,
  head: Atom,
  written: readonly Syntax[],
  context: CheckContext,
): SourceNode {
  const children: SourceNode[] = [];
  for (const [index, item] of written.entries()) {
    const slot = slotAt(fn, index);
    if (!slot) break;
    children.push(checkNode(item, { slot, owner: fn.name }, context));
  }
  const least = leastChildren(fn);
  const excess = written[children.length];
  if (excess || written.length < least) {
    const wanted = least === 0 ? 'no children' : counted(least, 'child', 'children');
    const takes = `${fn.name} takes ${fn.repeats ? 'at least ' : ''}${wanted}`;
    const usage = least === 0 ? '' : ` Write ${signatureOf(fn)}.`;
    const message = `${takes}, but has ${written.length || 'none'}.${usage}`;
    const missing = fn.slots.slice(children.length, least);
    const fault: Fault = { kind: 'incomplete', call: { start, end }, missing };
    context.problems.error(context.source, excess ?? head, message, excess ? undefined : fault);
    for (const slot of missing) children.push(holeAt({ start: end, end }, slot.type));
  }
  return { kind: 'call', type: fn.type, children, fn, start, end, head };
}

function checkLeaf(
  syntax: Syntax,
  head: Atom,
  written: readonly Syntax[],
  place: ParentSlot,
  context: CheckContext,
): SourceNode {
  const { source, problems, scope, types } = context;
  const site = { children: LEAF, start: syntax.start, end: syntax.end, head };
  const word = head.text.toLowerCase();
  const declaration = scope.get(word);
  const value = decimalValue(word);
  let node: SourceNode;
  if (declaration) {
    // A `define` in a circle has no type yet, and has been reported.
    const type = types.get(declaration.name) ?? ANY_TYPE;
    node = { kind: 'reference', type, name: declaration.name, to: declaration.kind, ...site };
  } else if (value !== undefined && Number.isFinite(value)) {
    node = { kind: 'literal', type: 'number', value, ...site };
  } else if (word === 'true' || word === 'false') {
    node = { kind: 'literal', type: 'condition', value: Number(word === 'true'), ...site };
  } else if (word === '?') {
    const wanted = place.slot.type === ANY_TYPE ? 'filling' : withArticle(place.slot.type);
    problems.warning(source, head, `This hole needs ${wanted}.`);
    node = holeAt(syntax, place.slot.type);
  } else {
    reportUnknown(head, written, place, context);
    // A misspelt function's children may hold faults of their own. A misspelt form's are not nodes.
    const anywhere = { slot: { label: '', type: ANY_TYPE } };
    if (place.owner) for (const item of written) checkNode(item, anywhere, context);
    return holeAt(syntax, place.slot.type);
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
  if (problems.full) return;
  if (looksNumeric(word)) {
    problems.error(source, head, numberProblem(head.text));
  } else if (isFormKeyword(word)) {
    const message = `${FORM_USAGE[word]} must stand at the top of the file, outside any tree.`;
    problems.error(source, head, message);
  } else if (/^(?:#|\/\/|\/\*|--)/.test(word)) {
    problems.error(source, head, 'A comment starts with a semicolon.');
  } else {
    const fitting = vocabulary.functions.filter((fn) => fits(fn.type, place.slot.type));
    const named = [...scope.values(), ...fitting, ...vocabulary.functions].map(({ name }) => name);
    // A form can stand only where a tree can.
    const keywords = KEYWORDS.filter((keyword) => !place.owner || !isFormKeyword(keyword));
    const suggestion = suggestionFor(word, [...named, ...keywords], {
      type: place.slot.type,
      children: written.length,
      startsWithCondition: written[0] && apparentType(written[0], context) === 'condition',
    });
    const hint = suggestion ? ` Did you mean ${suggestionText(suggestion)}?` : '';
    const fault: Fault = { kind: 'unknown', slot: place.slot, suggestion };
    problems.error(source, head, `Unknown name "${shortened(head.text)}".${hint}`, fault);
  }
}

/** The type that a node's word gives it, or would once it is mended. */
function apparentType(
  syntax: Syntax,
  { scope, types, vocabulary }: CheckContext,
): TypeName | undefined {
  const word = (syntax.kind === 'list' ? keywordOf(syntax) : syntax.text.toLowerCase()) ?? '';
  if (word === 'true' || word === 'false') return 'condition';
  const declaration = scope.get(word);
  if (declaration) return types.get(declaration.name);
  const names = vocabulary.functions.map(({ name }) => name);
  return vocabulary.find(suggestionFor(word, names)?.name ?? word)?.type;
}

function checkFit(
  node: SourceNode,
  head: Atom,
  { slot, owner }: ParentSlot,
  context: CheckContext,
): void {
  if (node.kind === 'hole') return;
  const report = (message: string, fault?: Fault): void =>
    context.problems.error(context.source, head, message, fault);
  if (slot.written === 'var') {
    if (node.kind === 'reference' && node.to === 'var') return;
    report(`${owner} wants the name of a var here. Declare one with ${FORM_USAGE.var}.`);
  } else if (slot.written === 'salt') {
    if (node.kind === 'literal' && node.type === 'number' && Number.isSafeInteger(node.value))
      return;
    report(`${owner} wants a written whole number as its salt, such as 1.`);
  } else if (node.kind !== 'lock' && !fits(node.type, slot.type)) {
    const wanted = withArticle(slot.type);
    const demand = owner ? `${owner} wants ${wanted} here` : `A tree must be ${wanted}`;
    const name = node.kind === 'call' ? node.fn.name : shortened(head.text);
    report(`${demand}, but ${name} is ${withArticle(node.type)}.`, {
      kind: 'misfit',
      node,
      found: node.type,
      slot,
    });
  }
}
