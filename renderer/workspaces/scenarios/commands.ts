import { Check, FlaskConical, FolderOpen, Save, SavePen, Scale } from 'lucide-react';

import { namesApart } from '#core/worlds/world';

import { type Command, REDO, UNDO } from '../../commands/command';
import { whyUnplayable } from '../../state/documents/document';
import { activeDocument } from '../../state/documents/store';
import { isShowing, showWorkspace } from '../../state/navigation';
import { choose } from '../../state/preferences';
import { EDITED } from '../../state/scenarios';
import { TEST_COMMANDS } from '../../state/tests';
import { nameOf, worldOrUsual } from '../../state/worlds';
import { balanceOpenTree } from './balance/BalanceDialog';
import { type Editing, travel, useEditing, whyUnsound } from './editing';
import { chooseAndOpen, save, saveAs } from './files';

function inEditor(
  blocked?: (editing: Editing) => string | undefined,
): Pick<Command, 'ownsKeys' | 'blocked'> {
  return {
    ownsKeys: () => isShowing('scenarios'),
    blocked: () =>
      isShowing('scenarios') ? blocked?.(useEditing.getState()) : 'Go to Scenarios first.',
  };
}

function whyUntestable(editing: Editing): string | undefined {
  const document = activeDocument();
  if (!document) return 'Open or create a tree in Design first.';
  const { world } = editing.adapter;
  if (nameOf(document.parsed) !== world.name) {
    const [, wanted] = namesApart(worldOrUsual(document.parsed), world);
    return `${document.name} is not a tree for ${wanted}.`;
  }
  return whyUnsound(editing) ?? whyUnplayable(document.parsed);
}

function chooseEdited(): void {
  choose(useEditing.getState().adapter.world, { scenario: EDITED });
}

async function testOpenTree(): Promise<void> {
  chooseEdited();
  showWorkspace('design');
  await TEST_COMMANDS.test.run();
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
    ...UNDO,
    ...inEditor(({ undo }) => (undo.length > 0 ? undefined : 'There is nothing to undo.')),
    run: () => travel('undo'),
  },
  redo: {
    id: 'scenario.redo',
    label: 'Redo in the scenario',
    ...REDO,
    ...inEditor(({ redo }) => (redo.length > 0 ? undefined : 'There is nothing to redo.')),
    run: () => travel('redo'),
  },
  test: {
    id: 'scenario.test',
    label: 'Test the open tree on this scenario',
    icon: FlaskConical,
    keys: ['Mod+Enter'],
    ...inEditor(whyUntestable),
    run: testOpenTree,
  },
  balance: {
    id: 'scenario.balance',
    label: 'Balance this scenario for the open tree…',
    icon: Scale,
    ...inEditor(whyUntestable),
    run: balanceOpenTree,
  },
  use: {
    id: 'scenario.use',
    label: 'Use this scenario for tests, replays and new runs',
    icon: Check,
    ...inEditor(whyUnsound),
    run: chooseEdited,
  },
} satisfies Record<string, Command>;
