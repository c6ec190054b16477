import {
  FoldHorizontal,
  Map as MapIcon,
  Maximize,
  Network,
  PanelLeft,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';

import type { Command } from '../../commands/command';
import { onDocument } from '../../documents/commands';
import { usePreferences } from '../../shell/preferences';
import { type Camera, framing, onScreen, ZOOM } from './camera';
import { focusGraph } from './focus';

function withCamera(run: (camera: Camera) => unknown): Pick<Command, 'blocked' | 'run'> {
  return onDocument(() => onScreen.camera && run(onScreen.camera));
}

function switching(key: 'foldArguments' | 'minimap' | 'palette'): Pick<Command, 'checked' | 'run'> {
  return {
    checked: () => usePreferences.getState()[key],
    run: () => usePreferences.setState((preferences) => ({ [key]: !preferences[key] })),
  };
}

export const VIEW_COMMANDS = {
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
    ...withCamera(({ flow, placement, size }) =>
      flow.setViewport(framing(placement, size, ZOOM.least)),
    ),
  },
  turn: {
    id: 'view.topDown',
    label: 'Lay out top-down',
    icon: Network,
    keys: ['Alt+Shift+T'],
    checked: () => usePreferences.getState().direction === 'down',
    run: () =>
      usePreferences.setState(({ direction }) => ({
        direction: direction === 'down' ? 'right' : 'down',
      })),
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
    label: 'Palette',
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
