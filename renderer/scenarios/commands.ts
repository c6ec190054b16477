import { FlaskConical, FolderOpen, Redo2, Save, SavePen, Undo2 } from 'lucide-react';

import type { Command } from '../commands/command';
import { usePreferences } from '../shell/preferences';
import { useShell } from '../shell/state';
import { type Editing, travel, useEditing, whyUnsound } from './editing';
import { chooseAndOpen, save, saveAs } from './files';
import { EDITED } from './store';

function inEditor(
  blocked?: (editing: Editing) => string | undefined,
): Pick<Command, 'workspace' | 'blocked'> {
  return {
    workspace: 'scenarios',
    blocked: () =>
      useShell.getState().workspace === 'scenarios'
        ? blocked?.(useEditing.getState())
        : 'Go to Scenarios first.',
  };
}

export const SCENARIO_COMMANDS = {
  open: {
    id: 'scenario.open',
    label: 'Open a scenario…',
    icon: FolderOpen,
    keys: ['Mod+O'],
    ...inEditor(),
    run: chooseAndOpen,
  },
  save: {
    id: 'scenario.save',
    label: 'Save the scenario',
    icon: Save,
    keys: ['Mod+S'],
    ...inEditor(whyUnsound),
    run: save,
  },
  saveAs: {
    id: 'scenario.saveAs',
    label: 'Save the scenario as…',
    icon: SavePen,
    keys: ['Mod+Shift+S'],
    ...inEditor(whyUnsound),
    run: saveAs,
  },
  undo: {
    id: 'scenario.undo',
    label: 'Undo in the scenario',
    icon: Undo2,
    keys: ['Mod+Z'],
    ...inEditor(({ undo }) => (undo.length > 0 ? undefined : 'There is nothing to undo.')),
    run: () => travel('undo'),
  },
  redo: {
    id: 'scenario.redo',
    label: 'Redo in the scenario',
    icon: Redo2,
    keys: ['Mod+Shift+Z', 'Mod+Y'],
    ...inEditor(({ redo }) => (redo.length > 0 ? undefined : 'There is nothing to redo.')),
    run: () => travel('redo'),
  },
  use: {
    id: 'scenario.use',
    label: 'Use this scenario for tests, replays and new runs',
    icon: FlaskConical,
    keys: ['Mod+Enter'],
    ...inEditor(whyUnsound),
    run: () => usePreferences.setState({ scenario: EDITED }),
  },
} satisfies Record<string, Command>;
