import { messageOf } from '#core/errors';
import { type Choice, snippetFor } from '#core/language/edits/choices';
import { copyTo, isOwnPlace, move } from '#core/language/edits/moves';
import { isList, type Site, typeOf } from '#core/language/edits/outline';
import { canWrap, wrap } from '#core/language/edits/reshape';
import { assertFits, fill, slotOf, type Target } from '#core/language/edits/slots';
import type { Change } from '#core/language/edits/text-edit';
import type { TreeDocument } from '#core/language/program/document';
import { labelOf } from '#core/language/syntax/print';
import { fits, type TypeName } from '#core/language/vocabulary/vocabulary';

/** What is being dragged: a node of the tree, or a new one from the palette. */
export type DragItem = { readonly site: Site } | { readonly choice: Choice };

export function typeOfItem(item: DragItem): TypeName {
  return 'site' in item ? typeOf(item.site) : item.choice.type;
}

export function nameOfItem(item: DragItem): string {
  return 'site' in item ? labelOf(item.site.node) : item.choice.name;
}

/** The part of a node that the pointer is over: either edge of it, across the line of its siblings. */
export type Zone = 'before' | 'middle' | 'after';

export interface Drop {
  /** What letting go would do, or why it would do nothing. */
  readonly words: string;
  readonly zone: Zone;
  readonly change?: Change;
}

function targetFor(item: DragItem, site: Site, zone: Zone): Target {
  const { parent, index, node, children } = site;
  const type = typeOfItem(item);
  if (zone !== 'middle' && parent && isList(parent) && fits(type, site.slot.type)) {
    return { kind: 'gap', list: parent, index: zone === 'before' ? index : index + 1 };
  }
  const end: Target = { kind: 'gap', list: site, index: children.length };
  if (isList(site) && fits(type, slotOf(end).type)) return end;
  // A condition dropped on a When is meant for its empty slot, however rough the aim.
  const vacancy = children.find(
    (child) => child.node.kind === 'hole' && !child.slot.written && fits(type, child.slot.type),
  );
  return {
    kind: 'site',
    site: node.kind !== 'hole' && vacancy && !fits(type, site.slot.type) ? vacancy : site,
  };
}

/** Works out a drop without making it, so that the pointer can say beforehand what it will do. */
export function planDrop(
  document: TreeDocument,
  item: DragItem,
  over: Site,
  pointed: Zone,
  copying: boolean,
): Drop | undefined {
  const target = targetFor(item, over, pointed);
  if ('site' in item && (item.site === over || (!copying && isOwnPlace(item.site, target))))
    return undefined;
  const zone = target.kind === 'gap' && target.list !== over ? pointed : 'middle';
  const taken = target.kind === 'site' && target.site.node.kind !== 'hole';
  const there = labelOf(over.node);
  const place =
    target.kind === 'site'
      ? 'here'
      : zone === 'middle'
        ? `to the end of ${there}`
        : `${zone} ${there}`;
  try {
    if ('site' in item && copying) {
      return {
        zone,
        change: copyTo(document, item.site, target),
        words: taken ? `Copy over ${there}` : `Copy ${place}`,
      };
    }
    if ('site' in item) {
      return {
        zone,
        change: move(document, item.site, target),
        words: taken ? `Swap with ${there}` : `Move ${place}`,
      };
    }
    const { choice } = item;
    if (taken && choice.fn && canWrap(over, choice.fn)) {
      return { zone, change: wrap(document, over, choice.fn), words: `Wrap ${there}` };
    }
    assertFits(choice.name, choice.type, slotOf(target));
    const change = fill(document, target, { snippet: snippetFor(document, choice) });
    return { zone, change, words: taken ? `Replace ${there}` : `Add ${place}` };
  } catch (error) {
    return { zone: 'middle', words: messageOf(error) };
  }
}
