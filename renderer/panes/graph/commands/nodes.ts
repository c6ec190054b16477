import {
  ArrowDown,
  ArrowLeftRight,
  ArrowUp,
  ArrowUpFromLine,
  CopyPlus,
  Eraser,
  EyeOff,
  Group,
  ListPlus,
  Lock,
  MessageSquareText,
  Plus,
  Replace,
  Shapes,
  Trash2,
  Ungroup,
} from 'lucide-react';

import { required } from '#core/errors';
import { choiceFits, choicesIn } from '#core/language/edits/choices';
import { duplicate, neighbourOf, pairOf, swap } from '#core/language/edits/moves';
import { notesOf, proseOf } from '#core/language/edits/notes';
import { hasMark, isList, type Site, typeOf } from '#core/language/edits/outline';
import {
  annotate,
  canWrap,
  changeKind,
  heirsOf,
  hoist,
  reseat,
  toggleMark,
  unwrap,
  wrap,
} from '#core/language/edits/reshape';
import { addTree, clear, isRemovable, misfit, remove } from '#core/language/edits/slots';
import { unfocused } from '#core/language/edits/text-edit';
import { labelOf } from '#core/language/program/print';
import { listed } from '#core/wording';

import type { Command } from '../../../commands/command';
import { onDocument } from '../../../state/documents/commands';
import type { OpenDocument } from '../../../state/documents/document';
import {
  activeDocument,
  goToSite,
  graphBlocked,
  perform,
  select,
  selectedSite,
} from '../../../state/documents/store';
import { focusGraph } from '../../../state/focus';
import { showTextForm } from '../../../ui/dialogs';
import { endOf, nextHole, pickFor, selectHoleWithin } from '../insert';
import { showPicker } from '../SlotPicker';
import { onSelection } from './selection';

function removeSlot(document: OpenDocument, site: Site): void {
  perform(document, (parsed) => remove(parsed, site));
  // What stands before it has not moved, so its offset still holds.
  const before = site.parent?.children[site.index - 1] ?? site.parent;
  select(document.id, before?.outer.start, 'graph');
}

export const NODE_COMMANDS = {
  replace: {
    id: 'node.replace',
    label: 'Fill or replace…',
    icon: Replace,
    keys: ['Enter'],
    ...onSelection((document, site) => pickFor(document, { kind: 'site', site })),
  },
  addChild: {
    id: 'node.addChild',
    label: 'Add a child…',
    icon: Plus,
    keys: ['Alt+Enter', 'Insert'],
    ...onSelection(
      (document, site) => pickFor(document, endOf(site)),
      (site) => (isList(site) ? undefined : 'Only Select, Do, And and Or take more children.'),
    ),
  },
  addSibling: {
    id: 'node.addSibling',
    label: 'Add a sibling after…',
    icon: ListPlus,
    keys: ['Shift+Enter'],
    ...onSelection(
      (document, { parent, index }) =>
        parent && pickFor(document, { kind: 'gap', list: parent, index: index + 1 }),
      ({ parent }) => (isList(parent) ? undefined : 'Its parent takes no more children.'),
    ),
  },
  delete: {
    id: 'node.delete',
    label: 'Delete to a hole',
    icon: Eraser,
    keys: ['Delete', 'Backspace'],
    ...onSelection(
      // A second press takes the hole away too, where its slot can be spared.
      (document, site) =>
        site.node.kind === 'hole'
          ? removeSlot(document, site)
          : perform(document, (parsed) => clear(parsed, site)),
      (site, { parsed }) =>
        site.node.kind !== 'hole' || isRemovable(parsed, site)
          ? undefined
          : 'This slot is needed, and is already empty.',
    ),
  },
  remove: {
    id: 'node.remove',
    label: 'Delete with its slot',
    icon: Trash2,
    keys: ['Shift+Delete', 'Shift+Backspace'],
    ...onSelection(removeSlot, (site, { parsed }) =>
      isRemovable(parsed, site) ? undefined : 'This slot is needed.',
    ),
  },
  nextHole: {
    id: 'node.nextHole',
    label: 'Go to the next hole',
    keys: ['F7'],
    ...onDocument(
      (document) => {
        const hole = nextHole(document, document.selection ?? -1);
        if (hole) goToSite(document, hole);
        focusGraph();
      },
      (document) => (nextHole(document, -1) ? undefined : 'There is no hole to fill.'),
    ),
  },
  addTree: {
    id: 'node.addTree',
    label: 'Add a tree to the team',
    icon: Plus,
    keys: ['Alt+Shift+N'],
    ...onDocument((document) => {
      perform(document, addTree);
      focusGraph();
    }, graphBlocked),
  },
} satisfies Record<string, Command>;

const needsNode = ({ node }: Site): string | undefined =>
  node.kind === 'hole' ? 'Fill this slot first.' : undefined;

function pickWrapper(document: OpenDocument, site: Site): void {
  showPicker({
    prompt: `Wrap ${labelOf(site.node)} in…`,
    near: site.key,
    choices: choicesIn(document.parsed).filter(({ fn }) => fn && canWrap(site, fn)),
    onPick({ fn }) {
      perform(document, (parsed) => wrap(parsed, site, required(fn)));
      selectHoleWithin(document.id);
    },
  });
}

function pickKind(document: OpenDocument, site: Site): void {
  const current = labelOf(site.node);
  const losses = new Map(
    choicesIn(document.parsed).flatMap((choice) =>
      choice.fn?.slots.length && choice.name !== current && choiceFits(choice, site.slot)
        ? [[choice, reseat(site, choice.fn).dropped.map(({ node }) => labelOf(node))] as const]
        : [],
    ),
  );
  showPicker({
    prompt: `Change ${current} to…`,
    near: site.key,
    choices: [...losses].toSorted(([, a], [, b]) => a.length - b.length).map(([choice]) => choice),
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

function shifting(step: -1 | 1): Pick<Command, 'blocked' | 'run' | 'focus'> {
  return onSelection(
    (document, site) =>
      perform(document, (parsed) => swap(parsed, site, required(neighbourOf(parsed, site, step)))),
    (site, { parsed }) =>
      neighbourOf(parsed, site, step)
        ? undefined
        : `No slot of its type comes ${step < 0 ? 'before' : 'after'} it.`,
  );
}

function marking(kind: 'off' | 'lock'): Pick<Command, 'blocked' | 'run' | 'focus' | 'checked'> {
  return {
    checked() {
      const site = selectedSite(activeDocument());
      return site !== undefined && hasMark(site, kind);
    },
    ...onSelection(
      (document, site) => perform(document, (parsed) => toggleMark(parsed, site, kind)),
      (site) =>
        kind === 'off' && typeOf(site) !== 'action'
          ? 'Only an action can be switched off.'
          : undefined,
    ),
  };
}

export const SHAPE_COMMANDS = {
  wrap: {
    id: 'node.wrap',
    label: 'Wrap in…',
    icon: Group,
    keys: ['Mod+G'],
    ...onSelection(pickWrapper, (site, { parsed }) =>
      parsed.vocabulary.functions.some((fn) => canWrap(site, fn))
        ? undefined
        : 'No function both takes this and fits here.',
    ),
  },
  unwrap: {
    id: 'node.unwrap',
    label: 'Unwrap',
    icon: Ungroup,
    keys: ['Mod+Shift+G'],
    ...onSelection(
      (document, site) => perform(document, (parsed) => unwrap(parsed, site)),
      (site) =>
        heirsOf(site).length > 0 ? undefined : 'It has no child that could stand in its place.',
    ),
  },
  hoist: {
    id: 'node.hoist',
    label: 'Replace its parent',
    icon: ArrowUpFromLine,
    keys: ['Mod+U'],
    ...onSelection(
      (document, site) => perform(document, (parsed) => hoist(parsed, site)),
      (site) =>
        needsNode(site) ??
        (site.parent
          ? misfit(labelOf(site.node), typeOf(site), site.parent.slot)
          : 'It has no parent.'),
    ),
  },
  changeKind: {
    id: 'node.changeKind',
    label: 'Change kind…',
    icon: Shapes,
    keys: ['Mod+E'],
    ...onSelection(pickKind, ({ children }) =>
      children.length > 0 ? undefined : 'It has no children to keep. Replace it instead.',
    ),
  },
  earlier: {
    id: 'node.earlier',
    label: 'Move earlier',
    icon: ArrowUp,
    keys: ['Alt+ArrowUp', 'Shift+ArrowLeft'],
    ...shifting(-1),
  },
  later: {
    id: 'node.later',
    label: 'Move later',
    icon: ArrowDown,
    keys: ['Alt+ArrowDown', 'Shift+ArrowRight'],
    ...shifting(1),
  },
  swapBranches: {
    id: 'node.swapBranches',
    label: 'Swap its two branches',
    icon: ArrowLeftRight,
    keys: ['Alt+X'],
    ...onSelection(
      (document, site) =>
        perform(document, (parsed) => unfocused(swap(parsed, ...required(pairOf(site))))),
      (site) => (pairOf(site) ? undefined : 'It does not have just two children of one type.'),
    ),
  },
  duplicate: {
    id: 'node.duplicate',
    label: 'Duplicate',
    icon: CopyPlus,
    keys: ['Mod+D'],
    ...onSelection(
      (document, site) => perform(document, (parsed) => duplicate(parsed, site)),
      needsNode,
    ),
  },
  off: { id: 'node.off', label: 'Switched off', icon: EyeOff, keys: ['Mod+/'], ...marking('off') },
  lock: {
    id: 'node.lock',
    label: 'Locked against evolution',
    icon: Lock,
    keys: ['Alt+L'],
    ...marking('lock'),
  },
  note: {
    id: 'node.note',
    label: 'Write a note…',
    icon: MessageSquareText,
    keys: [';'],
    ...onSelection((document, site) => {
      const { above, beside } = notesOf(document.parsed).of(site);
      const Note = proseOf([...above, beside]);
      return showTextForm({
        title: `Note on ${labelOf(site.node)}`,
        fields: { Note },
        confirm: 'Save note',
        onSubmit: (typed) =>
          perform(document, (parsed) =>
            typed('Note') === Note ? [] : annotate(parsed, site, typed('Note')),
          ),
      });
    }),
  },
} satisfies Record<string, Command>;
