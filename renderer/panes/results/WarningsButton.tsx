import { TriangleAlert } from 'lucide-react';
import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';

import { counted } from '#core/wording';

import { Warnings } from '../../ui/notices';

/** For a pane that is too low to show them beside its results. */
export function WarningsButton({ warnings }: { readonly warnings: readonly string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Popover.Root>
      <Popover.Trigger className="badge warn row warnings-button">
        <TriangleAlert /> {counted(warnings.length, 'warning')}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="floating warnings-popover"
          aria-label="The simulator's warnings"
          side="top"
          align="end"
          sideOffset={6}
          collisionPadding={8}
        >
          <Warnings warnings={warnings} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
