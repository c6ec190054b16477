import type { CSSProperties, ReactNode } from 'react';
import { create } from 'zustand';

import type { Point } from '#core/drawing/layout';
import { InputError } from '#core/errors';
import { type DragItem, type Drop, planDrop, type Zone } from '#core/language/edits/drops';
import { writtenLabel } from '#core/language/edits/outline';
import { decoratedBy, decorates } from '#core/language/edits/stacks';

import type { OpenDocument } from '../../state/documents/document';
import { perform, siteBlocked } from '../../state/documents/store';
import { graphElement } from '../../state/focus';
import { attempt } from '../../ui/toasts';
import { onScreen } from './camera';
import { siteUnder } from './elements';
import { selectHoleWithin } from './insert';
import { ChoiceIcon, SiteIcon } from './NodeIcon';
import './drag.css';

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
/** On a tall card, so that its bands can still be dropped on. */
const WIDEST_EDGE = 9;
const PAN = { margin: 28, speed: 10 };

function dropAt(
  open: OpenDocument,
  item: DragItem,
  { x, y }: Point,
  copying: boolean,
): Drag['over'] {
  const element = document.elementFromPoint(x, y)?.closest('.card, .band, .pill');
  const site = siteUnder(open, element ?? null);
  if (!element || !site) return undefined;
  const whole = element.closest('.card, .pill') ?? element;
  const outer = whole.getBoundingClientRect();
  const stacked = whole.getAttribute('data-direction') === 'right';
  const [at, length] = stacked ? [y - outer.top, outer.height] : [x - outer.left, outer.width];
  const isDecorator = 'site' in item ? decoratedBy(item.site) : decorates(item.choice.fn);
  const edge = Math.min(EDGE_SHARE * length, stacked ? WIDEST_EDGE : Infinity);
  // A decorator is meant for the card that it is over, and goes beside one only from the gap.
  const margin = isDecorator ? 0 : edge;
  // The place after such a card is beneath all its children, and not at its own edge.
  const isAfter = at > length - margin && whole.getAttribute('data-above-child') !== 'true';
  const zone: Zone = at < margin ? 'before' : isAfter ? 'after' : 'middle';
  const blocked = ('site' in item && siteBlocked(open, item.site)) || siteBlocked(open, site);
  const drop = blocked
    ? { zone: 'middle' as const, words: blocked }
    : planDrop(open.parsed, item, site, zone, copying);
  const box = isDecorator && drop?.zone === 'middle' ? element.getBoundingClientRect() : outer;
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
export function swallowClick(): void {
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
          {'choice' in item ? <ChoiceIcon choice={item.choice} /> : <SiteIcon site={item.site} />}
          {'site' in item ? writtenLabel(item.site) : item.choice.name}
        </span>
        {over && <p>{over.words}</p>}
      </div>
    </div>
  );
}
