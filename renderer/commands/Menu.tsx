import { DropdownMenu } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

import type { Command } from './command';
import { CommandItems } from './CommandItems';

type Placing = Pick<DropdownMenu.DropdownMenuContentProps, 'side' | 'align' | 'sideOffset'>;

interface MenuProps extends Placing {
  readonly groups: readonly (readonly Command[])[];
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
