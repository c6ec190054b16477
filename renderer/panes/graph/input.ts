import type { KeyboardEvent, MouseEvent, PointerEvent } from 'react';

import { siteTowards } from '#core/drawing/arrow-keys';
import { drawnRoots, treeIdOf, usesOpened } from '#core/drawing/subtrees';
import { follower } from '#core/language/edits/node-tracking';
import { endOf } from '#core/language/edits/slots';
import { difference } from '#core/language/edits/text-edit';

import type { OpenDocument } from '../../state/documents/document';
import {
  activeDocument,
  goToSite,
  select,
  selectedSite,
  toggleCollapsed,
} from '../../state/documents/store';
import { graphElement } from '../../state/focus';
import { usePreferences } from '../../state/preferences';
import { commitPendingFields } from '../../ui/pending-fields';
import { attempt } from '../../ui/toasts';
import { pasteText } from './commands/clipboard';
import { askForArgument } from './commands/arguments';
import { openDefinition, overrideHere } from './commands/names';
import { openTree } from './commands/subtrees';
import { beginDrag, swallowClick } from './drag';
import { siteUnder } from './elements';
import { pickFor, pickInstead } from './insert';

export function onGraphClick(document: OpenDocument, { target, detail }: MouseEvent): void {
  const site = siteUnder(document, target);
  if (!site || !(target instanceof Element)) return;
  select(document.id, site.key, 'graph');
  const act = target.closest('[data-act]')?.getAttribute('data-act');
  attempt(() => {
    if (act === 'collapse') toggleCollapsed(document, site);
    else if (act === 'add') pickFor(document, endOf(site));
    else if (act === 'open') return openDefinition(site);
    else if (act === 'tab') return openTree(document, treeIdOf(document.shown, site));
    else if (act === 'override') overrideHere(document, site);
    else if (act === 'argument') return askForArgument(document, site);
    else if (site.node.kind === 'hole' || detail === 2) pickInstead(document, site);
    return undefined;
  });
}

export function onPaneClick({ target }: MouseEvent): void {
  const document = activeDocument();
  if (document && !siteUnder(document, target)) select(document.id, undefined, 'graph');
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
  const { shown, inPlace, treeTab } = document;
  const roots = drawnRoots(shown, usesOpened(shown, inPlace), treeTab);
  const next = siteTowards(roots, site, event.key, usePreferences.getState().direction);
  if (next) goToSite(document, next);
  else if (event.key === 'Escape') select(document.id, undefined, 'graph');
  else if (site && /^[\p{L}\d."{-]$/u.test(event.key)) {
    attempt(() => pickInstead(document, site, event.key));
  } else return;
  event.preventDefault();
}

export function onGraphPress(document: OpenDocument, event: PointerEvent): void {
  const site = siteUnder(document, event.target);
  if (!site) return;
  commitPendingFields();
  const now = activeDocument();
  if (!now || now.text === document.text) return beginDrag(document, { site }, event);
  // The field's value has moved the cards, so the click would land on something else.
  const follow = follower(document.shown, now.shown, [difference(document.text, now.text)]);
  select(now.id, follow(site.key), 'graph');
  addEventListener('pointerup', swallowClick, { once: true });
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
