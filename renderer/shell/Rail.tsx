import { SunMoon } from 'lucide-react';
import type { ReactNode } from 'react';

import { type Command, runCommand, useCommandState } from '../commands/command';
import { CommandButton } from '../commands/CommandButton';
import { keysLabel } from '../commands/keys';
import { Menu } from '../commands/Menu';
import icon from '../icon.svg';
import { Button } from '../ui/Button';
import { Tip } from '../ui/Tip';
import { SHOW_COMMANDS, THEME_COMMANDS, WORKSPACE_COMMANDS } from './commands';

export function Rail(): ReactNode {
  return (
    <nav className="rail" aria-label="Workspaces">
      <h1>
        <img src={icon} alt="Espalier" width={24} height={24} />
      </h1>
      {WORKSPACE_COMMANDS.map((command) => (
        <WorkspaceLink key={command.id} command={command} />
      ))}
      <span className="grow" />
      <CommandButton command={SHOW_COMMANDS} />
      <Menu groups={[THEME_COMMANDS]} side="right" sideOffset={8}>
        <Button look="icon" icon={SunMoon} label="Theme" />
      </Menu>
    </nav>
  );
}

function WorkspaceLink({ command }: { readonly command: Command }): ReactNode {
  const { checked } = useCommandState(command);
  const { label, icon: Icon } = command;
  return (
    <Tip text={label} keys={keysLabel(command)} side="right">
      <button
        type="button"
        className="rail-link"
        aria-current={checked ? 'page' : undefined}
        onClick={() => runCommand(command)}
      >
        {Icon && <Icon />}
        {label}
      </button>
    </Tip>
  );
}
