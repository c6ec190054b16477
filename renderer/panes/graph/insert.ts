import { rootOf } from '#core/drawing/subtrees';
import { required } from '#core/errors';
import { type Choice, choiceFits } from '#core/language/edits/choices';
import {
  changeKind,
  choicesFor,
  choicesIn,
  putChoice,
  typedValues,
} from '#core/language/edits/gestures';
import { commonFirst } from '#core/language/edits/groups';
import { contains, outlineOf, type Site, writtenLabel } from '#core/language/edits/outline';
import { reseat } from '#core/language/edits/reshape';
import { siteAt, slotOf, type Target } from '#core/language/edits/slots';
import { decoratedBy } from '#core/language/edits/stacks';
import { nounFor } from '#core/language/edits/typed-values';
import { labelOf } from '#core/language/program/print';
import { type Slot, UNTYPED } from '#core/language/vocabulary/vocabulary';
import { valueAt } from '#core/language/xml/edits/ports';
import { originOf } from '#core/language/xml/origins';
import { listed, withArticle } from '#core/wording';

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
  selectHole(
    id,
    (site, hole) => hole.outer.start > site.outer.start && contains(rootOf(site), hole),
  );
}

export function put(document: OpenDocument, target: Target, choice: Choice): void {
  assertEditable(document, siteAt(target));
  perform(document, (parsed) => putChoice(parsed, target, choice));
  if (target.kind === 'site' && target.site.node.kind === 'hole') selectFollowingHole(document.id);
  else selectHoleWithin(document.id);
}

function promptFor(slot: Slot): string {
  if (slot.type === 'script') return 'Type a script, such as seen += 1';
  if (slot.orScript) return 'Choose a condition, or type a script';
  if (slot.written === 'var') return 'Choose a var, or name a new one';
  const isTyped = ['number', 'text', UNTYPED].includes(slot.type) && !slot.options;
  return `${isTyped ? 'Type or choose' : 'Choose'} ${withArticle(nounFor(slot))}`;
}

/** Asks what goes in a slot, offering only what fits it. A text or a script is there to be edited. */
export function pickFor(document: OpenDocument, target: Target, typed?: string): void {
  const site = siteAt(target);
  assertEditable(document, site);
  const { parsed } = document;
  const slot = slotOf(target);
  const replaces = target.kind === 'site' && site.node.kind !== 'hole';
  const isXmlPort = originOf(site.node)?.part === 'port' && target.kind === 'site';
  const written = site.node.kind === 'text' && !slot.options ? site.node.value : undefined;
  showPicker({
    prompt: replaces
      ? `Replace ${writtenLabel(site)} with…`
      : isXmlPort
        ? `Type a value for ${originOf(site.node)?.port}`
        : promptFor(slot),
    near: site.key,
    choices: commonFirst(choicesFor(parsed, site.within, slot)),
    valuesOf: (text) => typedValues(parsed, slot, text),
    advice: slot.written === 'var' ? 'Type a name for a new var.' : 'Type it, and press Enter.',
    typed: typed ?? (replaces ? (isXmlPort && !slot.options ? valueAt(site) : written) : undefined),
    onPick: (choice) => put(document, target, choice),
  });
}

/** Asks what other function a node should be. Those of its role, and that drop least, come first. */
export function pickKind(document: OpenDocument, site: Site, typed?: string): void {
  assertEditable(document, site);
  const current = labelOf(site.node);
  const losses = new Map(
    commonFirst(choicesIn(document.parsed, site.within)).flatMap((choice) =>
      choice.fn?.slots.length && choice.name !== current && choiceFits(choice, site.slot)
        ? [[choice, reseat(site, choice.fn).dropped.map(({ node }) => labelOf(node))] as const]
        : [],
    ),
  );
  const role = site.node.kind === 'call' ? site.node.fn.role : undefined;
  const costOf = (choice: Choice): number =>
    (losses.get(choice)?.length ?? 0) + (choice.fn?.role === role ? 0 : 1.5);
  showPicker({
    prompt: `Change ${current} to…`,
    near: site.key,
    typed,
    choices: [...losses.keys()].toSorted((a, b) => costOf(a) - costOf(b)),
    remark: (choice) =>
      losses.get(choice)?.length
        ? `drops ${listed(losses.get(choice) ?? [])}`
        : 'keeps every child',
    onPick({ fn }) {
      perform(document, (parsed) => changeKind(parsed, site, required(fn)));
      selectHoleWithin(document.id);
    },
  });
}

/** Asks what goes in a node's place. To replace a decorator is to keep its task. */
export function pickInstead(document: OpenDocument, site: Site, typed?: string): void {
  const task = decoratedBy(site);
  // In XML, a condition or a script on a node is only its text, and a SubTree only the name of its tree.
  const isText = originOf(site.node)?.part === 'attachment';
  const part = isText ? site.children[0] : task && originOf(task.node)?.part === 'tree' && task;
  if (part) pickFor(document, { kind: 'site', site: part }, typed);
  else if (task) pickKind(document, site, typed);
  else pickFor(document, { kind: 'site', site }, typed);
}
