import type { KeyboardEvent, MouseEvent, PointerEvent } from 'react';

import type { OpenDocument } from '../../documents/document';
import { activeDocument, select } from '../../documents/store';
import { usePreferences } from '../../shell/preferences';
import { attempt } from '../../ui/toasts';
import { beginDrag } from '../drag/drag';
import { openDefinition, overrideHere } from './borrowed-commands';
import { pasteText } from './clipboard-commands';
import { endOf, pickFor } from './filling';
import { graphElement, siteUnder } from './focus';
import { askForVar } from './name-commands';
import { goToSite, siteTowards, toggleCollapsed } from './navigation';
import { selectedSite } from './selection';

export function onGraphClick(document: OpenDocument, { target, detail }: MouseEvent): void {
  const site = siteUnder(document, target);
  if (!site || !(target instanceof Element)) return;
  select(document.id, site.key, 'graph');
  const act = target.closest('[data-act]')?.getAttribute('data-act');
  const lacksVar =
    site.slot.written === 'var' && !document.shown.declarations.some(({ kind }) => kind === 'var');
  attempt(() => {
    if (act === 'collapse') toggleCollapsed(document, site);
    else if (act === 'add') pickFor(document, endOf(site));
    else if (act === 'open') return openDefinition(site);
    else if (act === 'override') overrideHere(document, site);
    else if (lacksVar) return askForVar(document, site);
    else if (site.node.kind === 'hole' || detail === 2) pickFor(document, { kind: 'site', site });
    return undefined;
  });
}

/** A button that took the focus when clicked would leave the graph's keys dead. */
export function keepFocusOnGraph(event: MouseEvent): void {
  const { target } = event;
  if (!(target instanceof Element) || !target.closest(':is(.card, .graph-tools) button')) return;
  event.preventDefault();
  graphElement()?.focus();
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

export function onGraphPress(document: OpenDocument, event: PointerEvent): void {
  const site = siteUnder(document, event.target);
  if (site) beginDrag(document, { site }, event);
}

/** The paste event brings the text with it, where asking for the clipboard would need permission. */
export function onPaste(event: ClipboardEvent): void {
  const open = activeDocument();
  const site = selectedSite(open);
  if (!open || !site || document.activeElement !== graphElement()) return;
  // The event goes to wherever a caret last was, which may be the text.
  event.preventDefault();
  event.stopPropagation();
  attempt(() => pasteText(open, site, event.clipboardData?.getData('text/plain') ?? ''));
}
