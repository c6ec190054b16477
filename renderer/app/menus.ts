import {
  Archive,
  Command as CommandIcon,
  FlaskConical,
  Gamepad2,
  GitCompareArrows,
  Map as MapIcon,
  PencilRuler,
  Sprout,
  Vote,
} from 'lucide-react';

import type { Command } from '../commands/command';
import { type CommandMenu, showCommandPalette } from '../commands/CommandPalette';
import { DEBUG_COMMANDS } from '../panes/debugger/commands';
import { EXPORT_COMMANDS } from '../panes/graph/commands/export';
import { GRAPH_VIEW_MENU, NODE_MENU } from '../panes/graph/commands/menus';
import { VIEW_COMMANDS } from '../panes/graph/commands/view';
import { IMPORT_COMMAND, IMPORT_FOR_WORLD_COMMAND } from '../panes/import/ImportDialog';
import { TEXT_COMMANDS } from '../panes/text/commands';
import { useAnalysis } from '../state/annotations';
import { BENCH_COMMAND } from '../state/bench';
import { DISTRUST_COMMAND } from '../state/consent';
import { onDocument } from '../state/documents/commands';
import { useImports } from '../state/documents/imports';
import { useDocuments } from '../state/documents/store';
import { focusText } from '../state/focus';
import { isShowing, showWorkspace, useNavigation, type Workspace } from '../state/navigation';
import { type Preferences, usePreferences } from '../state/preferences';
import { TEST_COMMANDS } from '../state/tests';
import { useWorlds } from '../state/worlds';
import { ARCHIVE_COMMANDS } from '../workspaces/archive/store';
import { COMPARE_COMMANDS } from '../workspaces/compare/contenders';
import { COMPARE_WITH_SAVED } from '../workspaces/compare/saved';
import {
  DOCUMENT_COMMANDS as files,
  NEW_TREE_COMMANDS,
  SELECT_ALL,
  TREE_EXPORT_COMMANDS,
} from '../workspaces/design/commands';
import { LIVE_COMMANDS } from '../workspaces/design/live/commands';
import {
  HOOK_COMMANDS,
  MONITOR_COMMANDS,
  REMOVE_ALL_HOOKS,
} from '../workspaces/design/monitor/commands';
import { NEW_WORLD_COMMAND } from '../workspaces/design/NewWorld';
import { PROBE_COMMAND } from '../workspaces/design/probe/ProbeDialog';
import { SIDE_COMMANDS } from '../workspaces/design/side/commands';
import { SIMPLIFY_COMMANDS } from '../workspaces/design/simplify/SimplifyDialog';
import { PIN_COMMANDS } from '../workspaces/design/tests/commands';
import { RUN_COMMANDS } from '../workspaces/evolve/commands';
import { TUNING_COMMANDS } from '../workspaces/evolve/tuning/tuned-tab';
import { EXPERIMENT_COMMANDS } from '../workspaces/experiment/draft';
import { SCENARIO_COMMANDS as scenario } from '../workspaces/scenarios/commands';
import { useEditing } from '../workspaces/scenarios/editing';
import { DRAFT_COMMANDS, useHistory } from '../workspaces/study/builder/draft';
import { HELP_COMMANDS } from './help/commands';

function workspace(name: Workspace, label: string, icon: Command['icon'], digit: number): Command {
  return {
    id: `workspace.${name}`,
    label,
    icon,
    keys: [`Mod+${digit}`],
    browserKeys: [`Alt+${digit}`],
    checked: () => isShowing(name),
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
  workspace('experiment', 'Experiment', FlaskConical, 8),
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
      [
        files.create,
        ...NEW_TREE_COMMANDS,
        files.createXml,
        NEW_WORLD_COMMAND,
        files.open,
        files.quickOpen,
      ],
      [files.save, files.saveAs, files.saveAll],
      [IMPORT_COMMAND, IMPORT_FOR_WORLD_COMMAND, ...TREE_EXPORT_COMMANDS],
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
      Object.values(SIDE_COMMANDS),
      ...GRAPH_VIEW_MENU,
      THEME_COMMANDS,
    ],
  },
  {
    label: 'Run',
    groups: [
      [TEST_COMMANDS.test, TEST_COMMANDS.watch, BENCH_COMMAND, DISTRUST_COMMAND],
      [PROBE_COMMAND, ...Object.values(PIN_COMMANDS)],
      Object.values(LIVE_COMMANDS),
      [...Object.values(MONITOR_COMMANDS), ...HOOK_COMMANDS, REMOVE_ALL_HOOKS],
      Object.values(DEBUG_COMMANDS),
      [
        COMPARE_COMMANDS.compareWith,
        COMPARE_WITH_SAVED,
        RUN_COMMANDS.evolveFromTree,
        TUNING_COMMANDS.tuneTree,
      ],
      [RUN_COMMANDS.openRunFile, RUN_COMMANDS.saveRunFile, RUN_COMMANDS.resetForm],
      [RUN_COMMANDS.vary, ...Object.values(EXPERIMENT_COMMANDS)],
    ],
  },
  {
    label: 'Scenario',
    groups: [
      [scenario.open, scenario.save, scenario.saveAs],
      [scenario.undo, scenario.redo],
      [scenario.test, scenario.balance, scenario.use],
    ],
  },
  { label: 'Study', groups: [Object.values(DRAFT_COMMANDS)] },
  { label: 'Help', groups: [[SHOW_COMMANDS], Object.values(HELP_COMMANDS)] },
];

export const ALL_COMMANDS = MENUS.flatMap(({ groups }) => groups.flat());

/** A command's `blocked` and `checked` are asked again whenever one of these changes. */
export const COMMAND_STORES = [
  useNavigation,
  usePreferences,
  useDocuments,
  useImports,
  useAnalysis,
  useEditing,
  useHistory,
  useWorlds,
];
