import { create } from 'zustand';

interface ShownTip {
  /** The `data-tip` of its element. */
  readonly id: string | undefined;
  readonly element: HTMLElement;
  readonly box: Pick<DOMRect, 'left' | 'top' | 'width' | 'height'>;
}

export const useShownTip = create<ShownTip | undefined>(() => undefined);

/** How long the pointer must rest. */
const DELAY_MS = 450;
/** So soon after one tip, the next needs no rest, so that a toolbar can be read along. */
const BROWSING_MS = 300;

let pointed: HTMLElement | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;
let hiddenAt = -Infinity;

export function showTip(element: HTMLElement): void {
  const { left, top, width, height } = element.getBoundingClientRect();
  useShownTip.setState(
    { id: element.dataset.tip, element, box: { left, top, width, height } },
    true,
  );
}

export function hideTip(): void {
  clearTimeout(timer);
  if (!useShownTip.getState()) return;
  hiddenAt = performance.now();
  useShownTip.setState(undefined, true);
}

function tippedAt({ target }: Event): HTMLElement | null {
  return target instanceof Element ? target.closest('[data-tip]') : null;
}

function pointAt(element: HTMLElement | null): void {
  if (element === pointed) return;
  // A tip that the focus brought stays, until another is pointed at.
  if (element || useShownTip.getState()?.element === pointed) hideTip();
  clearTimeout(timer);
  pointed = element;
  if (!element) return;
  const isBrowsing = performance.now() - hiddenAt < BROWSING_MS;
  timer = setTimeout(() => showTip(element), isBrowsing ? 0 : DELAY_MS);
}

function hideIfWithin({ target }: Event): void {
  const element = useShownTip.getState()?.element;
  if (element && target instanceof Node && target.contains(element)) hideTip();
}

/** Shows the tip of what the pointer rests on, or of what the keyboard has moved to. */
export function watchTips(): void {
  const capture = true;
  addEventListener(
    'pointermove',
    (event) => event.pointerType !== 'touch' && pointAt(tippedAt(event)),
    capture,
  );
  // This also comes while the pointer rests, if a dialog covers the element or the element moves away.
  addEventListener(
    'pointerout',
    ({ relatedTarget: next }) => (next instanceof Node && pointed?.contains(next)) || pointAt(null),
    capture,
  );
  addEventListener('focusin', (event) => {
    const element = tippedAt(event);
    // Not for focus that a closing dialog has handed back.
    if (event.relatedTarget && element?.matches(':focus-visible')) showTip(element);
  });
  for (const type of ['pointerdown', 'click']) addEventListener(type, hideTip, capture);
  for (const type of ['focusout', 'scroll']) addEventListener(type, hideIfWithin, capture);
}
