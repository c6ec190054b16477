import { InputError, required } from '../../errors';
import type { TreeDocument } from '../checking/document';
import { labelOf } from '../program/print';
import type { Span } from '../syntax/diagnostics';
import type { FunctionSpec } from '../vocabulary/vocabulary';
import { topOf } from './branch';
import { itemsOf } from './call-syntax';
import { keepingComments } from './kept-comments';
import { placed, snippetAt } from './lines';
import type { Site } from './outline';
import { withFreshSalts } from './salts';
import { assertFits, assertInScope } from './slots';
import type { Change } from './text-edit';

/* In the text a decorator wraps its task. To a designer it is one of a stack, which rides on that task. */

/** Whether a function wraps just one task, as a decorator or an attachment does. */
export function decorates(fn: Partial<FunctionSpec> | undefined): boolean {
  return fn?.role === 'decorator' || fn?.role === 'attachment';
}

/** The task that a node wraps, if it is a decorator or an attachment. */
export function decoratedBy({ node, children }: Site): Site | undefined {
  const wraps = node.kind === 'call' && decorates(node.fn);
  return wraps ? children.find(({ slot }) => slot.type === 'task') : undefined;
}

/** The decorator that stands directly on a node. */
export function decoratorOn(site: Site): Site | undefined {
  return site.parent && decoratedBy(site.parent) === site ? site.parent : undefined;
}

/** The outermost decorator of the stack that a node is in, or else the node. */
export function stackTop(site: Site): Site {
  let top = site;
  for (let above = decoratorOn(top); above; above = decoratorOn(top)) top = above;
  return top;
}

/** The task under all of a node's decorators. */
export function stackBase(site: Site): Site {
  let base = site;
  for (let below = decoratedBy(base); below; below = decoratedBy(base)) base = below;
  return base;
}

/** What moves when a node is moved, copied or taken out: a task takes its decorators along. */
export function withDecorators(site: Site): Site {
  return decoratedBy(site) ? site : stackTop(site);
}

/** A decorator's own text, on either side of its task. */
function sidesOf(document: TreeDocument, decorator: Site): [opening: Span, closing: Span] {
  const task = required(decoratedBy(decorator), 'a decorated task').outer;
  const last = itemsOf(document, decorator.node).findLast(({ end }) => end <= task.start);
  const { start, end } = decorator.outer;
  return [
    { start, end: required(last).end },
    { start: task.end, end },
  ];
}

/** Exchanges two decorators of a stack. The selection goes with the first. */
export function swapDecorators(document: TreeDocument, a: Site, b: Site): Change {
  const { text } = document.source;
  const [[openA, closeA], [openB, closeB]] = [sidesOf(document, a), sidesOf(document, b)];
  return [
    { ...placed(text, openB, snippetAt(text, openA)), focus: 0 },
    placed(text, closeB, snippetAt(text, closeA)),
    placed(text, openA, snippetAt(text, openB)),
    placed(text, closeA, snippetAt(text, closeB)),
  ];
}

/** Puts a decorator, with its arguments, directly on another node. Its old task stays where it is. */
export function giveDecorator(
  document: TreeDocument,
  decorator: Site,
  onto: Site,
  { copying = false } = {},
): Change {
  const task = required(decoratedBy(decorator), 'a decorated task');
  if (!copying && (onto === task || onto === decorator)) return [];
  const name = labelOf(decorator.node);
  assertFits(name, 'task', onto.slot);
  for (const child of decorator.children) if (child !== task) assertInScope(child, onto);
  if (!copying && !decorator.parent && task.outer.type === 'condition' && !decorator.within)
    throw new InputError(`Without ${name}, the tree would be only a condition.`);

  const { text } = document.source;
  const [opening, closing] = sidesOf(document, decorator);
  const { start, end } = onto.outer;
  const own = snippetAt(text, opening);
  const head = copying ? withFreshSalts(document, own) : own;
  const given = [
    { ...placed(text, { start, end: start }, `${head} `), focus: 0 },
    placed(text, { start: end, end }, snippetAt(text, closing)),
  ];
  if (copying) return given;
  return keepingComments(document, [
    ...given,
    placed(text, { start: opening.start, end: topOf(document, task) }, ''),
    placed(text, closing, ''),
  ]);
}
