import { InputError } from '#core/errors';
import { type Choice, choiceFits, choicesIn, snippetFor } from '#core/language/edits/choices';
import { outlineOf, type Site } from '#core/language/edits/outline';
import { assertFits, fill, slotOf, type Target } from '#core/language/edits/slots';
import { labelOf } from '#core/language/print';
import { ANY_TYPE } from '#core/language/vocabulary';
import { withArticle } from '#core/wording';

import type { OpenDocument } from '../../documents/document';
import { documentWithId, select } from '../../documents/store';
import { showPicker } from './picker';
import { graphBlocked, perform, selectedSite } from './selection';

/** The next hole after `offset` in reading order, going round to the first. */
export function nextHole(document: OpenDocument, offset: number): Site | undefined {
  const holes = outlineOf(document.shown).sites.filter(({ node }) => node.kind === 'hole');
  return holes.find(({ outer }) => outer.start > offset) ?? holes[0];
}

/** Moves on to the nearest hole that follows in the same tree, so that one can be typed straight through. */
export function selectFollowingHole(id: string): void {
  const document = documentWithId(id);
  const site = selectedSite(document);
  const hole = document && site && nextHole(document, site.outer.start);
  if (!hole || !site || hole.outer.start < site.outer.start || hole.within !== site.within) return;
  select(id, hole.outer.start, 'graph');
}

export function put(document: OpenDocument, target: Target, choice: Choice): void {
  assertFits(choice.name, choice.type, slotOf(target));
  perform(document, (parsed) => fill(parsed, target, snippetFor(parsed, choice)));
  const wasFilled = target.kind === 'site' && target.site.node.kind !== 'hole';
  if (!wasFilled || choice.fn?.slots.length) selectFollowingHole(document.id);
}

/** Asks what goes in a slot, offering only what fits it. */
export function pickFor(document: OpenDocument, target: Target, typed?: string): void {
  const reason = graphBlocked(document);
  if (reason) throw new InputError(reason);
  const slot = slotOf(target);
  const site = target.kind === 'site' ? target.site : target.list;
  const wanted = slot.written ?? (slot.type === ANY_TYPE ? 'node' : slot.type);
  const replaces = target.kind === 'site' && site.node.kind !== 'hole';
  const accepts = (choice: Choice): boolean => choiceFits(choice, slot);
  const choose = slot.type === 'number' && slot.written !== 'var' ? 'Type or choose' : 'Choose';
  showPicker({
    prompt: replaces ? `Replace ${labelOf(site.node)} with…` : `${choose} ${withArticle(wanted)}`,
    near: site.outer.start,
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
