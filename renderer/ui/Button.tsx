import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

import { Tip } from './Tip';
import { attempt } from './toasts';

export interface ButtonProps extends Omit<ComponentProps<'button'>, 'children' | 'disabled'> {
  readonly label: string;
  readonly icon?: LucideIcon;
  readonly look?: 'plain' | 'primary' | 'quiet' | 'icon';
  readonly hint?: string;
  readonly keys?: string;
  /** Why it cannot be pressed now. It stays focusable, so that it can say so. */
  readonly blocked?: string;
  /** In place of `onClick`, for work that may fail. The user is told why if it does. */
  readonly action?: () => unknown;
}

export function Button(props: ButtonProps): ReactNode {
  const { label, icon: Icon, look = 'plain', hint, keys, blocked, action, ...rest } = props;
  const onClick = action ? () => attempt(action) : rest.onClick;
  const iconOnly = look === 'icon';
  return (
    <Tip text={blocked ?? hint ?? (iconOnly || keys ? label : '')} keys={blocked ? '' : keys}>
      <button
        type="button"
        {...rest}
        className={`button ${iconOnly ? 'quiet icon-only' : look}`}
        aria-label={label}
        aria-disabled={blocked !== undefined}
        onClick={blocked === undefined ? onClick : (event) => event.preventDefault()}
      >
        {Icon && <Icon />}
        {!iconOnly && label}
      </button>
    </Tip>
  );
}

/** A button that shows its label only as a tip. */
export function IconButton(props: Omit<ButtonProps, 'look'>): ReactNode {
  return <Button look="icon" {...props} />;
}
