import { memo, type MouseEvent, type ReactNode, useCallback, useLayoutEffect, useRef } from 'react';

import { Button, type ButtonProps } from '../ui/Button';

const MemoButton = memo(Button);

/**
 * A button for a view that is rendered on every frame. Its tooltip makes a button costly to render,
 * so this one is not rendered again when only its `onClick` is new.
 */
export function SteadyButton({ onClick, ...rest }: ButtonProps): ReactNode {
  const latest = useRef(onClick);
  useLayoutEffect(() => {
    latest.current = onClick;
  });
  const steady = useCallback((event: MouseEvent<HTMLButtonElement>) => latest.current?.(event), []);
  return <MemoButton {...rest} onClick={steady} />;
}
