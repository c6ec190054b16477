import { Blocks, Database, ListChecks, ListTree, MessageSquareText, Settings2 } from 'lucide-react';

import type { Command } from '../../../commands/command';
import { onDocument } from '../../../state/documents/commands';
import { type Preferences, usePreferences } from '../../../state/preferences';

export type SideTab = Preferences['sideTab'];

export function showSideTab(sideTab: SideTab): void {
  usePreferences.setState({ palette: true, sideTab });
}

/** Shows a tab and gives it the keyboard, once it is on screen. */
function goTo(tab: SideTab): void {
  showSideTab(tab);
  requestAnimationFrame(() => {
    const panel = document.querySelector('.side-content');
    const wanted = ['[role=tree]', 'input', 'button'].map((selector) =>
      panel?.querySelector<HTMLElement>(selector),
    );
    wanted.find(Boolean)?.focus();
  });
}

function tabCommand(tab: SideTab, icon: Command['icon'], key: string): Command {
  return {
    id: `view.side.${tab}`,
    label: `Go to the ${tab}`,
    icon,
    keys: [key],
    ...onDocument(() => goTo(tab)),
  };
}

export const SIDE_COMMANDS: Readonly<Record<SideTab, Command>> = {
  palette: tabCommand('palette', Blocks, 'Alt+Shift+L'),
  inspector: tabCommand('inspector', Settings2, 'F4'),
  outline: tabCommand('outline', ListTree, 'Alt+O'),
  blackboard: tabCommand('blackboard', Database, 'Alt+V'),
  tests: tabCommand('tests', ListChecks, 'Alt+Shift+U'),
  words: tabCommand('words', MessageSquareText, 'Alt+Shift+Y'),
};
