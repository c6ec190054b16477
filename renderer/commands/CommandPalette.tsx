import { showDialog } from '../ui/dialogs';
import { QuickPick } from '../ui/QuickPick';
import { type Command, runCommand } from './command';
import { CommandLabel } from './controls';

export interface CommandMenu {
  readonly label: string;
  readonly groups: readonly (readonly Command[])[];
}

export async function showCommandPalette(menus: readonly CommandMenu[]): Promise<void> {
  const items = menus
    .flatMap(({ groups }) => groups.flat())
    .map((command) => ({
      key: command.id,
      words: command.label,
      content: <CommandLabel command={command} />,
      isBlocked: command.blocked?.() !== undefined,
      value: command,
    }));
  const chosen = await showDialog<Command>((answer) => (
    <QuickPick
      title="Commands"
      placeholder="Type a command"
      nothing="No command has that name."
      groups={{ '': items }}
      onPick={answer}
    />
  ));
  if (chosen) runCommand(chosen);
}
