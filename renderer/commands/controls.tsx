import { Check } from 'lucide-react';
import { ContextMenu, DropdownMenu } from 'radix-ui';
import { Fragment, memo, type ReactElement, type ReactNode } from 'react';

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

type Groups = readonly (readonly Command[])[];

interface CommandItemsProps {
  readonly menu: typeof DropdownMenu | typeof ContextMenu;
  /** A function is asked only as the menu opens. */
  readonly groups: Groups | (() => Groups);
}

function CommandItems({ menu: Menu, groups }: CommandItemsProps): ReactNode {
  return (typeof groups === 'function' ? groups() : groups)
    .filter((group) => group.length > 0)
    .map((group, index) => (
      <Fragment key={group[0]?.id}>
        {index > 0 && <Menu.Separator className="menu-rule" />}
        {group.map((command) => (
          <Menu.Item
            key={command.id}
            className="menu-item"
            disabled={command.blocked?.() !== undefined}
            title={command.blocked?.()}
            // Once the menu has closed and given the focus back, so that the command can take it.
            onSelect={() => setTimeout(() => runCommand(command), 10)}
          >
            <CommandLabel command={command} />
          </Menu.Item>
        ))}
      </Fragment>
    ));
}

export function CommandLabel({ command }: { readonly command: Command }): ReactNode {
  const Icon = command.checked ? (command.checked() ? Check : undefined) : command.icon;
  return (
    <>
      {Icon ? <Icon className="soft" /> : <span className="lucide" />}
      <span className="ellipsis">{command.label}</span>
      <kbd>{keysLabel(command)}</kbd>
    </>
  );
}

type Placing = Pick<DropdownMenu.DropdownMenuContentProps, 'side' | 'align' | 'sideOffset'>;

interface MenuProps extends Placing {
  readonly groups: Groups;
  /** The button that opens it. */
  readonly children: ReactElement;
}

export function Menu({ groups, children, ...placing }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="floating menu"
          align="end"
          sideOffset={4}
          collisionPadding={8}
          {...placing}
        >
          <CommandItems menu={DropdownMenu} groups={groups} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface RightClickMenuProps extends Pick<ContextMenu.ContextMenuProps, 'onOpenChange'> {
  readonly groups: CommandItemsProps['groups'];
  /** Gives the focus back once it has closed. */
  readonly refocus: (event: Event) => void;
  readonly children: ReactElement;
}

export function RightClickMenu({
  groups,
  refocus,
  children,
  ...rest
}: RightClickMenuProps): ReactNode {
  return (
    <ContextMenu.Root modal={false} {...rest}>
      <ContextMenu.Trigger asChild>{children}</ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content
          className="floating menu"
          collisionPadding={8}
          onCloseAutoFocus={refocus}
        >
          <CommandItems menu={ContextMenu} groups={groups} />
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}
