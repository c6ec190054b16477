import { messageOf } from '../../errors';
import type { TreeDocument } from '../checking/document';
import { labelOf } from '../program/print';
import { fitsSlot, type TypeName } from '../vocabulary/vocabulary';
import { originOf } from '../xml/origins';
import { casesWith, isListedCase, moveCase } from './cases';
import type { Choice } from './choices';
import { copyTo, giveDecorator, move, putChoice, wrap } from './gestures';
import { isOwnPlace } from './moves';
import { hasRoom, isInList, type Site, typeOf } from './outline';
import { canWrap } from './reshape';
import { endOf, slotOf, type Target } from './slots';
import { decoratedBy, decorates, stackBase, stackTop } from './stacks';
import type { Change } from './text-edit';

/** What is being dragged: a node of the tree, or a new one from the palette. */
export type DragItem = { readonly site: Site } | { readonly choice: Choice };

/** The part of a card that the pointer is over: either edge of it, across the line of its siblings. */
export type Zone = 'before' | 'middle' | 'after';

export interface Drop {
  /** What letting go would do, or why it would do nothing. */
  readonly words: string;
  readonly zone: Zone;
  readonly change?: Change;
}

function targetFor(type: TypeName, site: Site, zone: Zone): Target {
  const top = stackTop(site);
  if (zone !== 'middle' && top.parent && isInList(top) && fitsSlot(type, top.slot))
    return { kind: 'gap', list: top.parent, index: top.index + Number(zone === 'after') };
  if (hasRoom(site) && fitsSlot(type, slotOf(endOf(site)))) return endOf(site);
  // A condition dropped on a When is meant for its empty slot, however rough the aim.
  const vacancy = site.children.find(
    ({ node, slot }) => node.kind === 'hole' && !slot.written && fitsSlot(type, slot),
  );
  const suitsNode = type === typeOf(site) || (type !== 'condition' && fitsSlot(type, site.slot));
  if (vacancy && !suitsNode) return { kind: 'site', site: vacancy };
  const base = stackBase(site);
  return base === site ? { kind: 'site', site } : targetFor(type, base, 'middle');
}

/** A decorator lands just above the row that it is dropped on, or below one that it has come down to. */
function decorating(
  document: TreeDocument,
  decorator: Site,
  over: Site,
  copying: boolean,
): Drop | undefined {
  const comesDown =
    !copying && stackBase(decorator) === stackBase(over) && decorator.key < over.key;
  const below = comesDown ? decoratedBy(over) : undefined;
  const change = giveDecorator(document, decorator, below ?? over, { copying });
  const place = below ? 'below' : decoratedBy(over) ? 'above' : 'onto';
  const words = `${copying ? 'Copy' : 'Move'} ${place} ${labelOf(over.node)}`;
  return change.length > 0 ? { zone: 'middle', change, words } : undefined;
}

/** Among its own list a case moves alone, where elsewhere it takes the later ones with it. */
function reordering(
  document: TreeDocument,
  site: Site,
  over: Site,
  pointed: Zone,
): Drop | undefined {
  const cases = casesWith(site);
  const [from, at] = [cases.indexOf(site), cases.indexOf(over)];
  const zone = pointed === 'middle' ? (from < at ? 'after' : 'before') : pointed;
  const gap = at + Number(zone === 'after');
  const to = cases[gap > from ? gap - 1 : gap];
  if (!to || to === site) return undefined;
  return { zone, change: moveCase(document, site, to), words: `Move ${zone} this case` };
}

function dropOf(
  document: TreeDocument,
  item: DragItem,
  over: Site,
  pointed: Zone,
  copying: boolean,
): Drop | undefined {
  // In XML a SubTree is one element with the name of its tree, and so it moves as a task does.
  const task = 'site' in item && decoratedBy(item.site);
  if ('site' in item && task && originOf(task.node)?.part !== 'tree')
    return item.site === over ? undefined : decorating(document, item.site, over, copying);
  if ('site' in item && stackTop(item.site) === stackTop(over)) return undefined;
  if ('site' in item && !copying && isListedCase(over) && casesWith(over).includes(item.site))
    return reordering(document, item.site, over, pointed);
  const fn = 'choice' in item ? item.choice.fn : undefined;
  const type = 'choice' in item ? item.choice.type : typeOf(stackTop(item.site));
  const aimed = targetFor(type, over, pointed);
  const zone = aimed.kind === 'gap' && aimed.list === stackTop(over).parent ? pointed : 'middle';
  if (fn && decorates(fn) && zone === 'middle' && canWrap(over, fn)) {
    const words = `Put on ${labelOf(stackBase(over).node)}`;
    return { zone, change: wrap(document, over, fn), words };
  }

  const taken = aimed.kind === 'site' && aimed.site.node.kind !== 'hole' ? aimed.site : undefined;
  const there = labelOf((taken ?? stackBase(over)).node);
  const beside = zone === 'middle' ? `to the end of ${there}` : `${zone} ${there}`;
  const place = aimed.kind === 'site' ? 'here' : beside;
  if ('choice' in item) {
    const wrapped = taken && fn && [stackTop(taken), taken].find((each) => canWrap(each, fn));
    if (wrapped) return { zone, change: wrap(document, wrapped, fn), words: `Wrap ${there}` };
    const change = putChoice(document, aimed, item.choice);
    return { zone, change, words: taken ? `Replace ${there}` : `Add ${place}` };
  }
  const site = stackTop(item.site);
  const target: Target = taken ? { kind: 'site', site: stackTop(taken) } : aimed;
  if (copying) {
    const change = copyTo(document, site, target);
    return { zone, change, words: taken ? `Copy over ${there}` : `Copy ${place}` };
  }
  if (isOwnPlace(site, target)) return undefined;
  const change = move(document, site, target);
  return { zone, change, words: taken ? `Swap with ${there}` : `Move ${place}` };
}

/** Works out a drop without making it, so that the pointer can say beforehand what it will do. */
export function planDrop(
  document: TreeDocument,
  item: DragItem,
  over: Site,
  pointed: Zone,
  copying = false,
): Drop | undefined {
  try {
    return dropOf(document, item, over, pointed, copying);
  } catch (error) {
    return { zone: 'middle', words: messageOf(error) };
  }
}
