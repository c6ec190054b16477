import { Portal, Slot, Tooltip } from 'radix-ui';
import { type ReactElement, type ReactNode, useId } from 'react';

import { hideTip, useShownTip } from './shown-tip';

interface TipProps {
  readonly text: ReactNode;
  readonly keys?: string;
  readonly side?: 'top' | 'right' | 'bottom';
  readonly children: ReactElement;
}

/**
 * A Radix tooltip is over a dozen components even while it is closed, and a screen has about a hundred
 * tips. So only the one that is shown has a tooltip, which hangs from a stand-in for its element.
 */
export function Tip({ text, keys, side = 'bottom', children }: TipProps): ReactNode {
  const id = useId();
  const shown = useShownTip((tip) => (tip?.id === id && text ? tip : undefined));
  return (
    <>
      <Slot.Root data-tip={id} aria-describedby={shown?.id}>
        {children}
      </Slot.Root>
      {shown && (
        <Tooltip.Provider disableHoverableContent>
          <Tooltip.Root open onOpenChange={hideTip}>
            <Portal.Root asChild>
              <Tooltip.Trigger asChild>
                <span className="tooltip-anchor" style={shown.box} aria-hidden />
              </Tooltip.Trigger>
            </Portal.Root>
            <Tooltip.Portal>
              <Tooltip.Content
                id={id}
                className="floating tooltip"
                side={side}
                sideOffset={6}
                collisionPadding={8}
              >
                <span>{text}</span>
                {keys && <kbd>{keys}</kbd>}
              </Tooltip.Content>
            </Tooltip.Portal>
          </Tooltip.Root>
        </Tooltip.Provider>
      )}
    </>
  );
}
