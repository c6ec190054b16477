import type { KeyboardEvent, MouseEvent } from 'react';

import { outlineOf, type Site } from '#core/language/edits/outline';

import type { OpenDocument } from '../../documents/document';
import { select } from '../../documents/store';
import { usePreferences } from '../../shell/preferences';
import { attempt } from '../../ui/toasts';
import { endOf, pickFor } from './filling';
import { goToSite, siteTowards, toggleCollapsed } from './navigation';
import { selectedSite } from './selection';

export function siteUnder(document: OpenDocument, target: EventTarget | null): Site | undefined {
  const start =
    target instanceof Element && target.closest('[data-site]')?.getAttribute('data-site');
  return start ? outlineOf(document.shown).startingAt(Number(start)) : undefined;
}

export function onGraphClick(document: OpenDocument, { target, detail }: MouseEvent): void {
  const site = siteUnder(document, target);
  if (!site || !(target instanceof Element)) return;
  select(document.id, site.outer.start, 'graph');
  const act = target.closest('[data-act]')?.getAttribute('data-act');
  attempt(() => {
    if (act === 'collapse') toggleCollapsed(document, site);
    else if (act === 'add') pickFor(document, endOf(site));
    else if (site.node.kind === 'hole' || detail === 2) pickFor(document, { kind: 'site', site });
  });
}

/** Arrows move the selection, and a letter or a digit starts choosing what goes there. */
export function onGraphKey(document: OpenDocument, event: KeyboardEvent): void {
  if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey)
    return;
  const site = selectedSite(document);
  const next = siteTowards(document, site, event.key, usePreferences.getState().direction);
  if (next) goToSite(document, next);
  else if (event.key === 'Escape') select(document.id, undefined, 'graph');
  else if (site && /^[\p{L}\d.-]$/u.test(event.key)) {
    attempt(() => pickFor(document, { kind: 'site', site }, event.key));
  } else return;
  event.preventDefault();
}
