import { getOrInsert } from '../collections';
import type { TreeDocument } from '../language/checking/document';
import { everySite } from '../language/edits/borrowed';
import { nameOf } from '../language/edits/node-names';
import type { Site } from '../language/edits/outline';
import { decorates } from '../language/edits/stacks';
import { type Node, slotIn, walk } from '../language/program/node';
import { labelIn, labelOf, printNode } from '../language/program/print';
import { portWord } from '../language/vocabulary/variants';
import { isBehaviourType, type Slot } from '../language/vocabulary/vocabulary';
import { xmlHeadingOf } from '../language/xml/captions';
import { shortened } from '../wording';
import type { Place } from './unfold';

const LONGEST_LABEL = 60;

const sitesByNode = new WeakMap<TreeDocument, ReadonlyMap<unknown, Site>>();

/** Where a written node stands. A copy that an engine ran will do, since it keeps its `head`. */
export function siteOfNode(document: TreeDocument, node: Node): Site | undefined {
  const sites = getOrInsert(
    sitesByNode,
    document,
    () =>
      new Map(
        everySite(document).flatMap((site) =>
          [...site.marks, site.node].map(({ head }) => [head, site] as const),
        ),
      ),
  );
  return 'head' in node ? sites.get(node.head) : undefined;
}

/** The name that a designer gave any of the written nodes that a place stands for. */
export function nameAmong(document: TreeDocument, origins: readonly Node[]): string | undefined {
  for (const origin of origins) {
    const site = siteOfNode(document, origin);
    const name = site && nameOf(document, site);
    if (name) return name;
  }
  return undefined;
}

/** A node's word with its arguments, but without the branches beneath it: `Timeout 5s`. */
export function headingOf(node: Node, slotOf?: (child: Node) => Slot | undefined): string {
  const written = xmlHeadingOf(node);
  if (written) return shortened(written, LONGEST_LABEL);
  const words = node.children.flatMap((child, index) => {
    const slot = slotIn(node, index);
    if (!slot || isBehaviourType(slot.type)) return [];
    const text =
      child.children.length > 0 ? printNode(child) : labelIn(child, slotOf?.(child) ?? slot);
    return slot.named ? [portWord(slot), text] : [text];
  });
  return shortened([labelOf(node), ...words].join(' '), LONGEST_LABEL);
}

function useAt({ origins }: Place): Node | undefined {
  return origins.find((origin) => origin.kind === 'reference' && origin.to === 'define');
}

/** A `define`'s argument has no unit of its own, but takes that of a slot which it is passed to. */
function timeSlotOf(argument: Node, use: Place): Slot | undefined {
  let found: Slot | undefined;
  if (argument.kind !== 'literal') return found;
  walk(use, ({ node, children }) => {
    const at = children.findIndex(({ origins }) => origins.includes(argument));
    if (at >= 0 && slotIn(node, at)?.unit === 'seconds') found = slotIn(node, at);
  });
  return found;
}

/** What a place goes by: its name, or else the `define` that it is a use of, or else its own heading. */
export function placeLabel(document: TreeDocument, place: Place): string {
  const use = useAt(place);
  return (
    nameAmong(document, place.origins) ??
    (use ? headingOf(use, (argument) => timeSlotOf(argument, place)) : headingOf(place.node))
  );
}

/** A place, and each beneath it as far as the task that its decorators ride on. They make one card. */
export function stackAt(place: Place): Place[] {
  const { node, children } = place;
  const wraps = node.kind === 'call' && decorates(node.fn) && !useAt(place);
  const task = wraps && children.find((_, index) => slotIn(node, index)?.type === 'task');
  return task ? [place, ...stackAt(task)] : [place];
}

/** What a whole branch goes by: a name on its card, or else its task, and not a decorator of that. */
export function branchLabel(document: TreeDocument, place: Place): string {
  const stack = stackAt(place);
  const origins = stack.flatMap((each) => each.origins);
  return nameAmong(document, origins) ?? placeLabel(document, stack.at(-1) ?? place);
}
