import { type Choice, choiceFits, choicesIn, snippetFor } from '#core/language/edits/choices';
import { contains, outlineOf, type Site } from '#core/language/edits/outline';
import { assertFits, fill, slotOf, type Target } from '#core/language/edits/slots';
import { labelOf } from '#core/language/program/print';
import { ANY_TYPE } from '#core/language/vocabulary/vocabulary';
import { withArticle } from '#core/wording';

import type { OpenDocument } from '../../state/documents/document';
import {
  assertEditable,
  documentWithId,
  goToSite,
  perform,
  selectedSite,
} from '../../state/documents/store';
import { showPicker } from './SlotPicker';

/** The next hole after `offset` in reading order, going round to the first. */
export function nextHole(document: OpenDocument, offset: number): Site | undefined {
  const holes = outlineOf(document.shown).sites.filter(({ node }) => node.kind === 'hole');
  return holes.find(({ outer }) => outer.start > offset) ?? holes[0];
}

/** Moves the selection on to the next hole, if there is one where `reach` allows. */
function selectHole(id: string, reach: (selected: Site, hole: Site) => boolean): void {
  const document = documentWithId(id);
  const site = selectedSite(document);
  const hole = document && site && nextHole(document, site.outer.start);
  if (document && site && hole && reach(site, hole)) goToSite(document, hole);
}

export function selectHoleWithin(id: string): void {
  selectHole(id, contains);
}

/** So that a tree can be typed straight through. */
function selectFollowingHole(id: string): void {
  const rootOf = (site: Site): Site => (site.parent ? rootOf(site.parent) : site);
  selectHole(
    id,
    (site, hole) => hole.outer.start > site.outer.start && contains(rootOf(site), hole),
  );
}

function siteAt(target: Target): Site {
  return target.kind === 'site' ? target.site : target.list;
}

export function put(document: OpenDocument, target: Target, choice: Choice): void {
  assertEditable(document, siteAt(target));
  assertFits(choice.name, choice.type, slotOf(target));
  perform(document, (parsed) => fill(parsed, target, { snippet: snippetFor(parsed, choice) }));
  if (target.kind === 'site' && target.site.node.kind === 'hole') selectFollowingHole(document.id);
  else selectHoleWithin(document.id);
}

/** Asks what goes in a slot, offering only what fits it. */
export function pickFor(document: OpenDocument, target: Target, typed?: string): void {
  const site = siteAt(target);
  assertEditable(document, site);
  const slot = slotOf(target);
  const wanted = slot.written ?? (slot.type === ANY_TYPE ? 'node' : slot.type);
  const replaces = target.kind === 'site' && site.node.kind !== 'hole';
  const accepts = (choice: Choice): boolean => choiceFits(choice, slot);
  const choose = slot.type === 'number' && slot.written !== 'var' ? 'Type or choose' : 'Choose';
  showPicker({
    prompt: replaces ? `Replace ${labelOf(site.node)} with…` : `${choose} ${withArticle(wanted)}`,
    near: site.key,
    choices: choicesIn(document.parsed).filter(
      (choice) => accepts(choice) && choice.name !== site.within?.name,
    ),
    accepts,
    typed,
    onPick: (choice) => put(document, target, choice),
  });
}

export function endOf(list: Site): Target {
  return { kind: 'gap', list, index: list.children.length };
}
