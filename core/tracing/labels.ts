import { getOrInsert } from '../collections';
import type { TreeDocument } from '../language/checking/document';
import { everySite } from '../language/edits/borrowed';
import { nameOf } from '../language/edits/node-names';
import type { Site } from '../language/edits/outline';
import { type Node, slotIn } from '../language/program/node';
import { labelIn, labelOf, printNode } from '../language/program/print';
import { portWord } from '../language/vocabulary/variants';
import { isBehaviourType } from '../language/vocabulary/vocabulary';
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
export function headingOf(node: Node): string {
  const words = node.children.flatMap((child, index) => {
    const slot = slotIn(node, index);
    if (!slot || isBehaviourType(slot.type)) return [];
    const text = child.children.length > 0 ? printNode(child) : labelIn(child, slot);
    return slot.named ? [portWord(slot), text] : [text];
  });
  return shortened([labelOf(node), ...words].join(' '), LONGEST_LABEL);
}

/** What a place goes by: its name, or else the `define` that it is a use of, or else its own heading. */
export function placeLabel(document: TreeDocument, { origins, node }: Place): string {
  const use = origins.find((origin) => origin.kind === 'reference' && origin.to === 'define');
  return nameAmong(document, origins) ?? headingOf(use ?? node);
}
