import { Command as Finder } from 'cmdk';

import { DialogFrame, showDialog } from '../ui/dialogs';
import { type Command, runCommand } from './command';
import { CommandLabel } from './controls';

export interface CommandMenu {
  readonly label: string;
  readonly groups: readonly (readonly Command[])[];
}

/** Ranks a label by where the typed words stand in it. Letters scattered through it do not count. */
export function matchWords(label: string, search: string, keywords: string[] = []): number {
  const text = [label, ...keywords].join(' ').toLowerCase();
  const words = search.toLowerCase().split(/\s+/);
  if (!words.every((word) => text.includes(word))) return 0;
  return text.startsWith(search.toLowerCase()) ? 1 : 0.5;
}

export async function showCommandPalette(menus: readonly CommandMenu[]): Promise<void> {
  const chosen = await showDialog<Command>((answer) => (
    <DialogFrame title="Commands" shape="wide bare">
      <Finder className="finder" label="Commands" filter={matchWords} loop>
        <Finder.Input placeholder="Type a command" />
        <Finder.List>
          <Finder.Empty>No command has that name.</Finder.Empty>
          {menus
            .flatMap(({ groups }) => groups.flat())
            .map((command) => (
              <Finder.Item
                key={command.id}
                className="menu-item"
                value={command.label}
                data-blocked={command.blocked?.() !== undefined}
                onSelect={() => answer(command)}
              >
                <CommandLabel command={command} />
              </Finder.Item>
            ))}
        </Finder.List>
      </Finder>
    </DialogFrame>
  ));
  if (chosen) runCommand(chosen);
}
