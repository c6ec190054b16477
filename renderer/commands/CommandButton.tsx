import { memo, type ReactNode } from 'react';

import { Button, type ButtonProps } from '../ui/Button';
import { type Command, runCommand, useCommandState } from './command';
import { keysLabel } from './keys';

interface CommandButtonProps extends Partial<Pick<ButtonProps, 'label' | 'look'>> {
  readonly command: Command;
}

/** A shorter `label` stands on the button, and the command's own becomes its hint. */
export const CommandButton = memo(function CommandButton({
  command,
  label,
  look = 'icon',
}: CommandButtonProps): ReactNode {
  const { blocked, checked } = useCommandState(command);
  return (
    <Button
      label={label ?? command.label}
      hint={label && command.label}
      icon={command.icon}
      look={look}
      keys={keysLabel(command)}
      blocked={blocked}
      aria-pressed={checked}
      onClick={() => runCommand(command)}
    />
  );
});
