import {
  ChevronsDownUp,
  FoldHorizontal,
  Map as MapIcon,
  Maximize,
  Network,
  PanelLeft,
  Search,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';

import { type Collapsed, leastCollapsed } from '#core/drawing/collapsed';
import { required } from '#core/errors';
import { everySite, isBorrowed } from '#core/language/edits/borrowed';
import { stackBase, stackTop } from '#core/language/edits/stacks';

import type { Command } from '../../../commands/command';
import { onDocument } from '../../../state/documents/commands';
import type { OpenDocument } from '../../../state/documents/document';
import {
  activeDocument,
  refit,
  selectedSite,
  toggleCollapsed,
  update,
  withCollapsed,
} from '../../../state/documents/store';
import { focusGraph, GRAPH } from '../../../state/focus';
import { usePreferences } from '../../../state/preferences';
import { type Camera, fitting, frameAfresh, onScreen } from '../camera';
import { searchBox } from '../elements';
import { useSearch } from '../search';

function withCamera(run: (camera: Camera) => unknown): Pick<Command, 'blocked' | 'run'> {
  return onDocument(() => onScreen.camera && run(onScreen.camera));
}

function switching(key: 'foldArguments' | 'minimap' | 'palette'): Pick<Command, 'checked' | 'run'> {
  return {
    checked: () => usePreferences.getState()[key],
    run: () => usePreferences.setState((preferences) => ({ [key]: !preferences[key] })),
  };
}

function collapsing(
  where: (document: OpenDocument) => Collapsed,
): Pick<Command, 'blocked' | 'run'> {
  return onDocument(({ id }) => update(id, (document) => withCollapsed(document, where(document))));
}

export const VIEW_COMMANDS = {
  find: {
    id: 'view.find',
    label: 'Find in the graph',
    icon: Search,
    keys: ['Mod+F'],
    focus: GRAPH,
    ...onDocument(() => {
      useSearch.setState(({ query = '' }) => ({ query }));
      // A bar that is only now opening takes the focus by itself.
      searchBox()?.select();
    }),
  },
  collapse: {
    id: 'view.collapse',
    label: 'Collapse or expand',
    icon: ChevronsDownUp,
    keys: ['Space'],
    focus: GRAPH,
    ...onDocument(
      (document) => toggleCollapsed(document, stackBase(required(selectedSite(document)))),
      (document) => {
        const site = selectedSite(document);
        const card = onScreen.camera?.placement.layout.cardShowing(site)?.card;
        return site &&
          card?.site === stackBase(site) &&
          card.children.length + card.hidden.length > 0
          ? undefined
          : 'Select a node that has branches.';
      },
    ),
  },
  collapseAll: {
    id: 'view.collapseAll',
    label: 'Collapse every branch',
    keys: ['Alt+Shift+C'],
    ...collapsing(
      ({ shown }) =>
        new Map(
          everySite(shown)
            .filter(
              (site) => (stackTop(site).parent || isBorrowed(site)) && site.children.length > 0,
            )
            .map(({ key }) => [key, 'chosen']),
        ),
    ),
  },
  expandAll: {
    id: 'view.expandAll',
    label: 'Expand every branch',
    keys: ['Alt+Shift+X'],
    ...collapsing(({ shown }) => leastCollapsed(shown)),
  },
  collapseToFit: {
    id: 'view.collapseToFit',
    label: 'Collapse what does not fit',
    keys: ['Alt+Shift+Z'],
    ...onDocument(frameAfresh),
  },
  zoomIn: {
    id: 'view.zoomIn',
    label: 'Zoom in on the graph',
    icon: ZoomIn,
    keys: ['Alt+='],
    ...withCamera(({ flow }) => flow.zoomIn()),
  },
  zoomOut: {
    id: 'view.zoomOut',
    label: 'Zoom out of the graph',
    icon: ZoomOut,
    keys: ['Alt+-'],
    ...withCamera(({ flow }) => flow.zoomOut()),
  },
  fit: {
    id: 'view.fit',
    label: 'Fit the graph',
    icon: Maximize,
    keys: ['Alt+0'],
    ...withCamera(({ flow, placement, size }) => flow.setViewport(fitting(placement, size))),
  },
  turn: {
    id: 'view.topDown',
    label: 'Lay out top-down',
    icon: Network,
    keys: ['Alt+Shift+T'],
    checked: () => usePreferences.getState().direction === 'down',
    run() {
      usePreferences.setState(({ direction }) => ({
        direction: direction === 'down' ? 'right' : 'down',
      }));
      const document = activeDocument();
      if (document && [...document.collapsed.values()].includes('toFit')) refit(document);
    },
  },
  fold: {
    id: 'view.fold',
    label: 'Fold arguments into their nodes',
    icon: FoldHorizontal,
    keys: ['Alt+Shift+A'],
    ...switching('foldArguments'),
  },
  minimap: {
    id: 'view.minimap',
    label: 'Minimap',
    icon: MapIcon,
    keys: ['Alt+Shift+M'],
    ...switching('minimap'),
  },
  palette: {
    id: 'view.palette',
    label: 'Side panel',
    icon: PanelLeft,
    keys: ['Mod+B'],
    ...switching('palette'),
  },
  focusGraph: {
    id: 'view.graph',
    label: 'Go to the graph',
    keys: ['Alt+G'],
    ...onDocument(focusGraph),
  },
} satisfies Record<string, Command>;
