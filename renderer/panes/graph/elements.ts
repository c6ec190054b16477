import { siteWithKey } from '#core/language/edits/borrowed';
import type { Site } from '#core/language/edits/outline';

import type { OpenDocument } from '../../state/documents/document';
import { graphElement } from '../../state/focus';

export function searchBox(): HTMLInputElement | null {
  return document.querySelector('.graph-search input');
}

/** Where the node of this key is drawn, if it is. */
export function elementOfSite(key: number): Element | null {
  return graphElement()?.querySelector(`:is(.card, .band, .pill)[data-site="${key}"]`) ?? null;
}

export function siteUnder(open: OpenDocument, target: EventTarget | null): Site | undefined {
  const key = target instanceof Element && target.closest('[data-site]')?.getAttribute('data-site');
  return key ? siteWithKey(open.shown, Number(key)) : undefined;
}
