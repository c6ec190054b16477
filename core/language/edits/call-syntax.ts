import type { TreeDocument } from '../checking/document';
import { isPortWord } from '../checking/ports';
import { spellingOf } from '../checking/suggestions';
import type { Span } from '../syntax/diagnostics';
import type { Atom, Syntax } from '../syntax/syntax';
import { portWord } from '../vocabulary/variants';
import { type FunctionSpec, type Port, type Slot, UNTYPED } from '../vocabulary/vocabulary';
import type { Site } from './outline';

/* What a call's text holds besides its children: the words that name its ports. */

/** A function, or a `define` that takes arguments. */
export type Callee = Pick<FunctionSpec, 'name' | 'slots'> & Partial<FunctionSpec>;

/** All that stands within a node's brackets, from its own word on. */
export function itemsOf({ syntax }: TreeDocument, node: Span): readonly Syntax[] {
  let items = syntax.forms;
  for (;;) {
    const item = items.findLast(({ start }) => start <= node.start);
    if (item?.kind !== 'list') return item ? [item] : [];
    if (item.start === node.start) return item.items;
    ({ items } = item);
  }
}

/** The word that gives a child by name. A port that is given in order has none. */
export function portWordOf(
  document: TreeDocument,
  { parent, slot, outer }: Site,
): Atom | undefined {
  if (!parent || !slot.named) return undefined;
  const previous = itemsOf(document, parent.node).findLast(({ end }) => end <= outer.start);
  return previous && isPortWord(previous) ? previous : undefined;
}

/** What a call can set by name. A task that holds no others can be given any slot so. */
export function nameableIn({ type, role, slots, ports = [] }: Callee): readonly Port[] {
  return type === 'task' && !role ? [...slots, ...ports] : ports;
}

export function portCalled(callee: Callee, word: string): Port | undefined {
  const key = spellingOf(word.slice(1).replace(/^_/, ''));
  return nameableIn(callee).find(
    (port) => spellingOf(portWord(port).slice(1).replace(/^_/, '')) === key,
  );
}

/**
 * The slot of item number `index` of a call, whose word is item 0. That item may be still to come,
 * and the call need not be sound.
 */
export function slotOfItem(
  callee: Callee,
  items: readonly Syntax[],
  index: number,
): Slot | undefined {
  const wordBefore = (at: number): Atom | undefined => {
    const item = items[at - 1];
    return item && isPortWord(item) ? item : undefined;
  };
  const word = wordBefore(index);
  if (word) {
    const remapped = callee.remapsVars ? { label: word.text.slice(1), type: UNTYPED } : undefined;
    const port = portCalled(callee, word.text) ?? remapped;
    return port && { ...port, named: true };
  }
  const named = items.filter(isPortWord).map(({ text }) => portCalled(callee, text));
  const inOrder = [...callee.slots, ...(callee.portsFollow ? (callee.ports ?? []) : [])];
  const open = inOrder.filter((slot) => !named.includes(slot));
  const place = items.filter(
    (item, at) => at > 0 && at < index && !isPortWord(item) && !wordBefore(at),
  ).length;
  const { repeats } = callee;
  return open[place] ?? (repeats && place < (repeats.most ?? Infinity) ? open.at(-1) : undefined);
}
