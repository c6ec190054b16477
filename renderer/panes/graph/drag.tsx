import type { CSSProperties, ReactNode } from 'react';
import { create } from 'zustand';

import type { Point } from '#core/drawing/layout';
import { InputError, messageOf } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import { type Choice, snippetFor } from '#core/language/edits/choices';
import { copyTo, isOwnPlace, move } from '#core/language/edits/moves';
import { isList, type Site, typeOf } from '#core/language/edits/outline';
import { canWrap, wrap } from '#core/language/edits/reshape';
import { assertFits, fill, slotOf, type Target } from '#core/language/edits/slots';
import type { Change } from '#core/language/edits/text-edit';
import { labelOf } from '#core/language/program/print';
import { fits, type TypeName } from '#core/language/vocabulary/vocabulary';

import type { OpenDocument } from '../../state/documents/document';
import { perform, siteBlocked } from '../../state/documents/store';
import { graphElement } from '../../state/focus';
import { attempt } from '../../ui/toasts';
import { onScreen } from './camera';
import { siteUnder } from './elements';
import { selectHoleWithin } from './insert';
import { ChoiceIcon, NodeIcon } from './NodeIcon';
import './drag.css';

/** What is being dragged: a node of the tree, or a new one from the palette. */
type DragItem = { readonly site: Site } | { readonly choice: Choice };

function typeOfItem(item: DragItem): TypeName {
  return 'site' in item ? typeOf(item.site) : item.choice.type;
}

function nameOfItem(item: DragItem): string {
  return 'site' in item ? labelOf(item.site.node) : item.choice.name;
}

/** The part of a node that the pointer is over: either edge of it, across the line of its siblings. */
type Zone = 'before' | 'middle' | 'after';

interface Drop {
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
function planDrop(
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

/*
 * Cards never move: a drag carries a label, and only the drop edits the text. So nothing that the
 * pointer does on the way can change a tree's order.
 */

interface Drag {
  readonly item: DragItem;
  readonly pointer: Point;
  readonly over?: Drop & { readonly box: DOMRect; readonly stacked: boolean };
}

const useDrag = create<{ drag?: Drag }>(() => ({}));

useDrag.subscribe(({ drag }) => document.body.classList.toggle('dragging', drag !== undefined));

/** Less movement than this is a click. */
const THRESHOLD = 5;
/** The share of a card, at each edge, that means "beside it" rather than "on it". */
const EDGE_SHARE = 0.27;
const PAN = { margin: 28, speed: 10 };

function dropAt(
  open: OpenDocument,
  item: DragItem,
  { x, y }: Point,
  copying: boolean,
): Drag['over'] {
  const element = document.elementFromPoint(x, y)?.closest('.card, .pill');
  const site = siteUnder(open, element ?? null);
  if (!element || !site) return undefined;
  const box = element.getBoundingClientRect();
  const stacked = element.getAttribute('data-direction') === 'right';
  const share = stacked ? (y - box.top) / box.height : (x - box.left) / box.width;
  const zone: Zone = share < EDGE_SHARE ? 'before' : share > 1 - EDGE_SHARE ? 'after' : 'middle';
  const blocked = ('site' in item && siteBlocked(open, item.site)) || siteBlocked(open, site);
  const drop = blocked
    ? { zone: 'middle' as const, words: blocked }
    : planDrop(open.parsed, item, site, zone, copying);
  return drop && { ...drop, box, stacked };
}

/** Scrolls the canvas while the pointer rests near its edge. Says whether it did. */
function panTowards({ x, y }: Point): boolean {
  const box = graphElement()?.getBoundingClientRect();
  const flow = onScreen.camera?.flow;
  if (!box || !flow || x < box.left || x > box.right || y < box.top || y > box.bottom) return false;
  const push = (at: number, start: number, end: number): number =>
    PAN.speed * (Number(at < start + PAN.margin) - Number(at > end - PAN.margin));
  const [dx, dy] = [push(x, box.left, box.right), push(y, box.top, box.bottom)];
  if (dx === 0 && dy === 0) return false;
  const view = flow.getViewport();
  void flow.setViewport({ ...view, x: view.x + dx, y: view.y + dy });
  return true;
}

/** The graph is crossed at its edge on the way in from the palette, which must not scroll it. */
const REST_BEFORE_PANNING = 250;

/** Follows the pointer from a press on `item` until it lets go, or Escape is pressed. */
export function beginDrag(
  open: OpenDocument,
  item: DragItem,
  press: { button: number; clientX: number; clientY: number },
): void {
  if (press.button !== 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let state: { pointer: Point; copying: boolean; movedAt: number } | undefined;

  const show = (): void => {
    if (!state) return;
    const { pointer, copying } = state;
    useDrag.setState({ drag: { item, pointer, over: dropAt(open, item, pointer, copying) } });
  };
  const panning = setInterval(() => {
    if (
      state &&
      performance.now() - state.movedAt > REST_BEFORE_PANNING &&
      panTowards(state.pointer)
    )
      show();
  }, 16);
  const end = (): void => {
    listening.abort();
    clearInterval(panning);
    useDrag.setState({ drag: undefined });
  };
  const onMove = ({ clientX: x, clientY: y, altKey, ctrlKey }: PointerEvent): void => {
    if (!state && Math.hypot(x - press.clientX, y - press.clientY) < THRESHOLD) return;
    state = { pointer: { x, y }, copying: altKey || ctrlKey, movedAt: performance.now() };
    show();
  };
  const onRelease = (): void => {
    const over = useDrag.getState().drag?.over;
    end();
    if (!state) return;
    swallowClick();
    graphElement()?.focus();
    if (over) attempt(() => land(open, item, over));
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    end();
    addEventListener('pointerup', swallowClick, { once: true });
  };
  addEventListener('pointermove', onMove, options);
  addEventListener('pointerup', onRelease, options);
  addEventListener('pointercancel', end, options);
  addEventListener('keydown', onKey, options);
}

function land(open: OpenDocument, item: DragItem, { change, words }: Drop): void {
  if (!change) throw new InputError(words);
  perform(open, () => change);
  if ('choice' in item) selectHoleWithin(open.id);
}

/** The browser follows the release with a click, which is no part of the gesture. */
function swallowClick(): void {
  const listening = new AbortController();
  addEventListener('click', (event) => event.stopPropagation(), {
    capture: true,
    signal: listening.signal,
  });
  setTimeout(() => listening.abort());
}

const LINE = 3;
const CLEARANCE = 4;
const WIDEST_LABEL = 300;

/** A ring round the node, or a line in the gap beside it. */
function markerBox({ box, zone, stacked }: NonNullable<Drag['over']>): CSSProperties {
  const { left, top, right, bottom, width, height } = box;
  if (zone === 'middle') return { left, top, width, height };
  const across = (start: number, end: number): number =>
    (zone === 'before' ? start - CLEARANCE : end + CLEARANCE) - LINE / 2;
  return stacked
    ? { left, width, top: across(top, bottom), height: LINE }
    : { top, height, left: across(left, right), width: LINE };
}

/** Shows what is being dragged, and what letting go would do. */
export function DragLayer(): ReactNode {
  const drag = useDrag((state) => state.drag);
  if (!drag) return null;
  const { item, pointer, over } = drag;
  return (
    <div className="drag-layer" data-refused={over !== undefined && !over.change}>
      {over && <div className="drop-marker" data-zone={over.zone} style={markerBox(over)} />}
      <div
        className="floating drag-label"
        role="status"
        style={{
          left: Math.min(pointer.x + 14, innerWidth - WIDEST_LABEL),
          top: pointer.y + 16,
          maxWidth: WIDEST_LABEL,
        }}
      >
        <span className="row">
          {'choice' in item ? (
            <ChoiceIcon choice={item.choice} />
          ) : (
            <NodeIcon
              type={typeOfItem(item)}
              name={item.site.node.kind === 'reference' ? item.site.node.to : nameOfItem(item)}
            />
          )}
          {nameOfItem(item)}
        </span>
        {over && <p>{over.words}</p>}
      </div>
    </div>
  );
}
