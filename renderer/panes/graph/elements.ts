import { siteWithKey } from '#core/language/edits/borrowed';
import type { Site } from '#core/language/edits/outline';

import type { OpenDocument } from '../../state/documents/document';
import { graphElement } from '../../state/focus';
import { onScreen } from './camera';

export function searchBox(): HTMLInputElement | null {
  return document.querySelector('.graph-search input');
}

function keyAt(element: Element | null): number | undefined {
  return onScreen.camera?.sites.get(element?.getAttribute('data-site') ?? '')?.key;
}

/** Where the node of this key is drawn, if it is. */
export function elementOfSite(key: number): Element | undefined {
  const drawn = graphElement()?.querySelectorAll('.card, .band, .pill') ?? [];
  return [...drawn].find((element) => keyAt(element) === key);
}

export function siteUnder(open: OpenDocument, target: EventTarget | null): Site | undefined {
  const element = target instanceof Element ? target.closest('[data-site]') : null;
  return siteWithKey(open.shown, keyAt(element));
}
