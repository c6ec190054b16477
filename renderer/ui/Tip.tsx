import { Tooltip } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

interface TipProps {
  readonly text: ReactNode;
  readonly keys?: string;
  readonly side?: 'top' | 'right' | 'bottom';
  readonly children: ReactElement;
}

export function Tip({ text, keys, side = 'bottom', children }: TipProps): ReactNode {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger
        asChild
        onFocus={(event) => {
          // Only for focus that was moved here, not for focus that a closing dialog handed back.
          if (!event.relatedTarget) event.preventDefault();
        }}
      >
        {children}
      </Tooltip.Trigger>
      {text && (
        <Tooltip.Portal>
          <Tooltip.Content
            className="floating tooltip"
            side={side}
            sideOffset={6}
            collisionPadding={8}
          >
            <span>{text}</span>
            {keys && <kbd>{keys}</kbd>}
          </Tooltip.Content>
        </Tooltip.Portal>
      )}
    </Tooltip.Root>
  );
}
