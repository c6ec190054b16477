import {
  Archive,
  Command as CommandIcon,
  Gamepad2,
  GitCompareArrows,
  Map as MapIcon,
  PencilRuler,
  Sprout,
  Vote,
} from 'lucide-react';

import { ARCHIVE_COMMANDS } from '../archive/commands';
import type { Command } from '../commands/command';
import { type CommandMenu, showCommandPalette } from '../commands/CommandPalette';
import { COMPARE_COMMANDS } from '../compare/commands';
import { DEBUG_COMMANDS } from '../debugger/commands';
import { DOCUMENT_COMMANDS as files, NEW_TREE_COMMANDS, onDocument } from '../documents/commands';
import { EXPORT_COMMANDS } from '../editor/export/commands';
import { GRAPH_VIEW_MENU, NODE_MENU } from '../editor/graph/menus';
import { VIEW_COMMANDS } from '../editor/graph/view-commands';
import { SELECT_ALL } from '../editor/select-all';
import { TEXT_COMMANDS } from '../editor/text/commands';
import { focusText } from '../editor/text/cursor';
import { IMPORT_COMMAND, TREE_EXPORT_COMMANDS } from '../exchange/commands';
import { RUN_COMMANDS } from '../runs/commands';
import { SCENARIO_COMMANDS as scenario } from '../scenarios/commands';
import { SIMPLIFY_COMMANDS } from '../simplify/commands';
import { DRAFT_COMMANDS } from '../study/builder/history';
import { TEST_COMMANDS } from '../testing/commands';
import { TUNING_COMMANDS } from '../tuning/commands';
import { type Preferences, usePreferences } from './preferences';
import { showWorkspace, useShell, type Workspace } from './state';

function workspace(name: Workspace, label: string, icon: Command['icon'], digit: number): Command {
  return {
    id: `workspace.${name}`,
    label,
    icon,
    keys: [`Mod+${digit}`],
    browserKeys: [`Alt+${digit}`],
    checked: () => useShell.getState().workspace === name,
    run: () => showWorkspace(name),
  };
}

function theme(name: Preferences['theme'], label: string): Command {
  return {
    id: `theme.${name}`,
    label,
    checked: () => usePreferences.getState().theme === name,
    run: () => usePreferences.setState({ theme: name }),
  };
}

export const WORKSPACE_COMMANDS = [
  workspace('design', 'Design', PencilRuler, 1),
  workspace('compare', 'Compare', GitCompareArrows, 2),
  workspace('evolve', 'Evolve', Sprout, 3),
  workspace('archive', 'Archive', Archive, 4),
  workspace('scenarios', 'Scenarios', MapIcon, 5),
  workspace('play', 'Play', Gamepad2, 6),
  workspace('study', 'Study', Vote, 7),
];

export const THEME_COMMANDS = [
  theme('system', 'Theme of the system'),
  theme('light', 'Light theme'),
  theme('dark', 'Dark theme'),
];

export const SHOW_COMMANDS: Command = {
  id: 'help.commands',
  label: 'All commands…',
  icon: CommandIcon,
  keys: ['Mod+K', 'Mod+Shift+P', 'F1'],
  run: () => showCommandPalette(MENUS),
};

const GO_TO_TEXT: Command = {
  id: 'view.text',
  label: 'Go to the text',
  keys: ['Alt+T'],
  ...onDocument(() => focusText()),
};

/** Every command, as the native menus and the command palette list them. */
export const MENUS: readonly CommandMenu[] = [
  {
    label: 'File',
    groups: [
      [files.create, ...NEW_TREE_COMMANDS, files.open, files.quickOpen],
      [files.save, files.saveAs],
      [IMPORT_COMMAND, ...TREE_EXPORT_COMMANDS],
      EXPORT_COMMANDS,
      [files.close],
    ],
  },
  {
    label: 'Edit',
    groups: [
      [files.undo, files.redo],
      [SELECT_ALL, TEXT_COMMANDS.format],
      Object.values(SIMPLIFY_COMMANDS),
    ],
  },
  { label: 'Node', groups: NODE_MENU },
  {
    label: 'View',
    groups: [
      WORKSPACE_COMMANDS,
      ARCHIVE_COMMANDS,
      [VIEW_COMMANDS.focusGraph, GO_TO_TEXT, files.nextTab, files.previousTab],
      ...GRAPH_VIEW_MENU,
      THEME_COMMANDS,
    ],
  },
  {
    label: 'Run',
    groups: [
      [TEST_COMMANDS.test, TEST_COMMANDS.watch],
      Object.values(DEBUG_COMMANDS),
      [COMPARE_COMMANDS.compareWith, RUN_COMMANDS.evolveFromTree, TUNING_COMMANDS.tuneTree],
      [RUN_COMMANDS.openRunFile, RUN_COMMANDS.saveRunFile, RUN_COMMANDS.resetForm],
    ],
  },
  {
    label: 'Scenario',
    groups: [
      [scenario.open, scenario.save, scenario.saveAs],
      [scenario.undo, scenario.redo],
      [scenario.test, scenario.use],
    ],
  },
  { label: 'Study', groups: [Object.values(DRAFT_COMMANDS)] },
  { label: 'Help', groups: [[SHOW_COMMANDS]] },
];

export const ALL_COMMANDS = MENUS.flatMap(({ groups }) => groups.flat());
