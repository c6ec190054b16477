import type { Site } from '#core/language/edits/outline';

import type { Command } from '../../commands/command';
import { NODE_COMMANDS as node } from './node-commands';
import { VIEW_COMMANDS as view } from './view-commands';

type Groups = readonly (readonly Command[])[];

const ON_NODE: Groups = [[node.replace, node.addChild, node.addSibling], [node.delete]];

export const NODE_MENU: Groups = [...ON_NODE, [node.nextHole, node.addTree]];

export const GRAPH_VIEW_MENU: Groups = [
  [view.zoomIn, view.zoomOut, view.fit],
  [view.turn, view.fold, view.minimap, view.palette],
];

export function contextMenuFor(site: Site | undefined): Groups {
  return site
    ? ON_NODE
    : [
        [node.addTree, node.nextHole],
        [view.fit, view.turn, view.fold],
      ];
}
