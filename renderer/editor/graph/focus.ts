import { outlineOf, type Site } from '#core/language/edits/outline';

import type { OpenDocument } from '../../documents/document';

export function graphElement(): HTMLElement | null {
  return document.querySelector<HTMLElement>('[data-graph]');
}

/** Gives the graph the keyboard, once whatever is being rendered now is on screen. */
export function focusGraph(): void {
  requestAnimationFrame(() => graphElement()?.focus());
}

/** Where the node that starts at `offset` is drawn, if it is. */
export function elementOfSite(offset: number): Element | null {
  return (
    graphElement()?.querySelector(`.card[data-site="${offset}"], .pill[data-site="${offset}"]`) ??
    null
  );
}

export function siteUnder(open: OpenDocument, target: EventTarget | null): Site | undefined {
  const start =
    target instanceof Element && target.closest('[data-site]')?.getAttribute('data-site');
  return start ? outlineOf(open.shown).startingAt(Number(start)) : undefined;
}
