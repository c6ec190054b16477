import {
  ArrowDown,
  ArrowLeftRight,
  ArrowUp,
  ArrowUpFromLine,
  CopyPlus,
  Eraser,
  EyeOff,
  Group,
  Layers,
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
import {
  addCase,
  caseAfter,
  caseBefore,
  isListedCase,
  moveCase,
  removeCase,
} from '#core/language/edits/cases';
import {
  addTree,
  choicesIn,
  clear,
  duplicate,
  hoist,
  noteLinesOf,
  remove,
  setNote,
  swap,
  swapDecorators,
  unwrap,
  wrap,
} from '#core/language/edits/gestures';
import { commonFirst } from '#core/language/edits/groups';
import { neighbourOf, pairOf } from '#core/language/edits/moves';
import { hasMark, hasRoom, isInList, type Site, typeOf } from '#core/language/edits/outline';
import { canWrap, heirsOf, toggleMark, whyAlwaysOn } from '#core/language/edits/reshape';
import { endOf, isRemovable, misfit } from '#core/language/edits/slots';
import {
  decoratedBy,
  decorates,
  decoratorOn,
  stackBase,
  stackTop,
  withDecorators,
} from '#core/language/edits/stacks';
import { unfocused } from '#core/language/edits/text-edit';
import { labelOf } from '#core/language/program/print';
import type { FunctionSpec } from '#core/language/vocabulary/vocabulary';

import type { Command } from '../../../commands/command';
import { onDocument } from '../../../state/documents/commands';
import type { OpenDocument } from '../../../state/documents/document';
import {
  activeDocument,
  documentWithId,
  goToSite,
  graphBlocked,
  perform,
  select,
  selectedSite,
} from '../../../state/documents/store';
import { focusGraph } from '../../../state/focus';
import { showTextForm } from '../../../ui/dialogs';
import { nextHole, pickFor, pickInstead, pickKind, selectHoleWithin } from '../insert';
import { showPicker } from '../SlotPicker';
import { onOurSelection, onSelection } from './selection';

/** The parts of a command that takes a task's decorators along with it. */
function onStack(
  ...[run, blocked]: Parameters<typeof onSelection>
): ReturnType<typeof onSelection> {
  return onSelection(
    (document, site) => run(document, stackTop(site)),
    (site, document) => blocked?.(stackTop(site), document),
  );
}

/** The parts of a command that does something else to a case. In a list, the first case stands for them all. */
function orOnCase(
  run: Parameters<typeof onSelection>[0],
  usual: ReturnType<typeof onSelection>,
  applies: (site: Site) => unknown = isListedCase,
): ReturnType<typeof onSelection> {
  const onCase = onSelection(run);
  const chosen = (): typeof usual => {
    const site = selectedSite(activeDocument());
    return site && applies(site) && !isInList(site) ? onCase : usual;
  };
  return { ...usual, run: () => chosen().run(), blocked: () => chosen().blocked?.() };
}

/** A decorator leaves its task behind. On a hole, a second press takes the slot too, where it can be spared. */
function deleteNode(document: OpenDocument, site: Site): void {
  const task = decoratedBy(site);
  if (task) perform(document, (parsed) => hoist(parsed, task));
  else if (site.node.kind === 'hole') removeSlot(document, stackTop(site));
  else perform(document, (parsed) => clear(parsed, site));
}

function removeSlot(document: OpenDocument, site: Site): void {
  perform(document, (parsed) => remove(parsed, site));
  // What stands before it has not moved, so its key still holds.
  const before = site.parent?.children[site.index - 1] ?? site.parent;
  select(document.id, before?.key, 'graph');
}

export const NODE_COMMANDS = {
  replace: {
    id: 'node.replace',
    label: 'Fill or replace…',
    icon: Replace,
    keys: ['Enter'],
    ...onSelection((document, site) => pickInstead(document, site)),
  },
  addChild: {
    id: 'node.addChild',
    label: 'Add a child…',
    icon: Plus,
    keys: ['Alt+Enter', 'Insert'],
    ...onSelection(
      (document, site) => pickFor(document, endOf(site)),
      (site) => (hasRoom(site) ? undefined : 'It takes no more children.'),
    ),
  },
  addSibling: {
    id: 'node.addSibling',
    label: 'Add a sibling after…',
    icon: ListPlus,
    keys: ['Shift+Enter'],
    ...orOnCase(
      (document, site) => perform(document, (parsed) => addCase(parsed, site)),
      onStack(
        (document, { parent, index }) =>
          parent && pickFor(document, { kind: 'gap', list: parent, index: index + 1 }),
        (site) => {
          const { parent } = site;
          const isLast = parent && hasRoom(parent) && site === parent.children.at(-1);
          return isInList(site) || isLast ? undefined : 'Its parent takes no child after it.';
        },
      ),
    ),
  },
  delete: {
    id: 'node.delete',
    label: 'Delete',
    icon: Eraser,
    keys: ['Delete', 'Backspace'],
    ...onSelection(deleteNode, (site, { parsed }) =>
      site.node.kind !== 'hole' || isRemovable(parsed, stackTop(site))
        ? undefined
        : 'This slot is needed, and is already empty.',
    ),
  },
  remove: {
    id: 'node.remove',
    label: 'Delete with its slot',
    icon: Trash2,
    keys: ['Shift+Delete', 'Shift+Backspace'],
    ...orOnCase(
      (document, site) => perform(document, (parsed) => removeCase(parsed, site)),
      onStack(removeSlot, (site, { parsed }) =>
        isRemovable(parsed, site) ? undefined : 'This slot is needed.',
      ),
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
    label: 'Add a tree',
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

function pickWrapper(document: OpenDocument, site: Site, { decorating = false } = {}): void {
  // Any other wrapper goes round a task's decorators, which are part of it.
  const wrappedBy = (fn: FunctionSpec): Site => (decorates(fn) ? site : withDecorators(site));
  const name = labelOf(site.node);
  showPicker({
    prompt: decorating ? `Put on ${name}…` : `Wrap ${name} in…`,
    near: site.key,
    choices: commonFirst(choicesIn(document.parsed, site.within)).filter(
      ({ fn }) => fn && (!decorating || decorates(fn)) && canWrap(wrappedBy(fn), fn),
    ),
    onPick({ fn }) {
      perform(document, (parsed) => wrap(parsed, wrappedBy(required(fn)), required(fn)));
      selectHoleWithin(document.id);
    },
  });
}

/** A decorator moves within its stack, a case within its list, and any other node among its siblings. */
function shifting(step: -1 | 1): Pick<Command, 'blocked' | 'run' | 'focus'> {
  const nextBand = (site: Site): Site | undefined => {
    const next = step < 0 ? decoratorOn(site) : decoratedBy(site);
    return next && decoratedBy(next) && next;
  };
  const side = step < 0 ? 'before' : 'after';
  const usual = onSelection(
    (document, site) => {
      const top = stackTop(site);
      perform(document, (parsed) =>
        decoratedBy(site)
          ? swapDecorators(parsed, site, required(nextBand(site)))
          : swap(parsed, top, required(neighbourOf(parsed, top, step))),
      );
      if (!decoratedBy(site)) selectTask(document.id);
    },
    (site, { parsed }) => {
      if (decoratedBy(site)) return nextBand(site) ? undefined : `No decorator comes ${side} it.`;
      return neighbourOf(parsed, stackTop(site), step)
        ? undefined
        : `No slot of its type comes ${side} it.`;
    },
  );
  const nextCase = step < 0 ? caseBefore : caseAfter;
  return orOnCase(
    (document, site) =>
      perform(document, (parsed) => moveCase(parsed, site, required(nextCase(site)))),
    usual,
    nextCase,
  );
}

/** An edit of a whole stack selects its top, where the same key would now mean something else. */
function selectTask(id: string): void {
  const site = selectedSite(documentWithId(id));
  if (site) select(id, stackBase(site).key, 'graph');
}

function marking(kind: 'off' | 'lock'): Pick<Command, 'blocked' | 'run' | 'focus' | 'checked'> {
  return {
    checked() {
      const site = selectedSite(activeDocument());
      return site !== undefined && hasMark(site, kind);
    },
    ...onOurSelection(
      (document, site) => perform(document, (parsed) => toggleMark(parsed, site, kind)),
      (site) => (kind === 'off' ? whyAlwaysOn(site) : undefined),
    ),
  };
}

export const SHAPE_COMMANDS = {
  decorate: {
    id: 'node.decorate',
    label: 'Add a decorator…',
    icon: Layers,
    keys: ['Alt+Shift+D'],
    ...onSelection(
      (document, site) => pickWrapper(document, site, { decorating: true }),
      (site, { parsed }) =>
        parsed.vocabulary.functions.some((fn) => decorates(fn) && canWrap(site, fn))
          ? undefined
          : 'Only what stands where a task can takes a decorator.',
    ),
  },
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
    ...onStack(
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
    ...onSelection(
      (document, site) => pickKind(document, site),
      ({ children }) =>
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
    ...onStack((document, site) => {
      perform(document, (parsed) => duplicate(parsed, site));
      selectTask(document.id);
    }, needsNode),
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
    ...onSelection((document, selected) => {
      // A card shows one note, which stands above its first band unless this row has its own.
      const isOwn = document.parsed.xml ?? noteLinesOf(document.parsed, selected).length > 0;
      const site = isOwn ? selected : stackTop(selected);
      const Note = noteLinesOf(document.parsed, site).join(' ');
      return showTextForm({
        title: `Note on ${labelOf(selected.node)}`,
        fields: { Note },
        confirm: 'Save note',
        onSubmit: (typed) =>
          perform(document, (parsed) =>
            typed('Note') === Note ? [] : setNote(parsed, site, typed('Note')),
          ),
      });
    }),
  },
} satisfies Record<string, Command>;
