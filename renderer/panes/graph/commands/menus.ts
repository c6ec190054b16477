import { isBorrowed } from '#core/language/edits/borrowed';
import type { Site } from '#core/language/edits/outline';

import type { Command } from '../../../commands/command';
import { ARGUMENT_COMMANDS as argument } from './arguments';
import { CLIPBOARD_COMMANDS as clipboard } from './clipboard';
import { EXPORT_COMMANDS } from './export';
import { BORROWED_COMMANDS as borrowed, NAME_COMMANDS as names } from './names';
import { NODE_COMMANDS as node, SHAPE_COMMANDS as shape } from './nodes';
import { SUBTREE_COMMANDS as subtree } from './subtrees';
import { VIEW_COMMANDS as view } from './view';

type Groups = readonly (readonly Command[])[];

const ON_NODE: Groups = [
  [node.replace, shape.changeKind, node.addChild, node.addSibling, shape.decorate],
  [shape.wrap, shape.unwrap, shape.hoist, shape.swapBranches, shape.earlier, shape.later],
  [clipboard.cut, clipboard.copy, clipboard.paste, shape.duplicate, node.delete, node.remove],
  [subtree.inTab, borrowed.open, borrowed.override],
  [names.extract, names.inline, names.rename, names.definition, names.toParam],
  [argument.toArgument, argument.remove],
  [shape.off, shape.lock, shape.note, view.collapse],
];

export const NODE_MENU: Groups = [
  ...ON_NODE,
  [node.nextHole, node.addTree, names.addVar, argument.add],
];

export const GRAPH_VIEW_MENU: Groups = [
  [
    view.find,
    view.zoomIn,
    view.zoomOut,
    view.fit,
    view.collapseToFit,
    view.collapseAll,
    view.expandAll,
  ],
  [view.turn, view.fold, view.minimap, view.palette],
];

/** Only what applies to the node is offered, or the menu would not fit on a small screen. */
export function contextMenuFor(site: Site | undefined, more: readonly Command[]): Groups {
  if (!site) {
    return [
      [node.addTree, names.addVar, node.nextHole],
      [view.find, view.fit, view.collapseToFit, view.collapseAll, view.expandAll],
      [view.turn, view.fold, view.minimap],
      EXPORT_COMMANDS,
    ];
  }
  const always = isBorrowed(site) ? borrowed.open : node.replace;
  return [...ON_NODE, more].map((group) =>
    group.filter((command) => command === always || !command.blocked?.()),
  );
}
