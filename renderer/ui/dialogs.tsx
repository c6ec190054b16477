import { Dialog } from 'radix-ui';
import type { ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { create } from 'zustand';

import { Button } from './Button';
import { reportError } from './toasts';

interface OpenDialog {
  readonly content: ReactNode;
  readonly cancel: () => void;
}

const useDialog = create<{ open?: OpenDialog }>(() => ({}));

/** Shows a dialog and waits for its answer. Escape, or another dialog, answers `undefined`. */
export function showDialog<T>(
  render: (answer: (value?: T) => void) => ReactNode,
): Promise<T | undefined> {
  useDialog.getState().open?.cancel();
  const focused = document.activeElement;
  return new Promise((resolve) => {
    const answer = (value?: T): void => {
      useDialog.setState({ open: undefined });
      // After the dialog has let go of the focus, and before the caller may move it elsewhere.
      setTimeout(() => {
        if (focused instanceof HTMLElement && !isDialogOpen()) focused.focus();
        resolve(value);
      });
    };
    useDialog.setState({ open: { content: render(answer), cancel: () => answer() } });
  });
}

export function isDialogOpen(): boolean {
  return useDialog.getState().open !== undefined;
}

export function DialogHost(): ReactNode {
  const open = useDialog((state) => state.open);
  if (!open) return null;
  const giveUp = (fault: unknown): void => {
    reportError(fault);
    open.cancel();
  };
  return (
    <Dialog.Root open onOpenChange={open.cancel}>
      <Dialog.Overlay className="scrim" />
      <ErrorBoundary fallback={null} onError={giveUp}>
        {open.content}
      </ErrorBoundary>
    </Dialog.Root>
  );
}

interface FrameProps {
  readonly title: string;
  /** A bare dialog is a search box over a list: its title is only for screen readers. */
  readonly shape?: 'plain' | 'wide' | 'wide bare' | 'full';
  readonly children: ReactNode;
}

export function DialogFrame({ title, shape = 'plain', children }: FrameProps): ReactNode {
  return (
    <Dialog.Content
      className={`floating dialog ${shape}`}
      aria-describedby={undefined}
      onCloseAutoFocus={(event) => event.preventDefault()}
    >
      <Dialog.Title className="dialog-title" hidden={shape === 'wide bare'}>
        {title}
      </Dialog.Title>
      {children}
    </Dialog.Content>
  );
}

/** Asks a question. The last of `options` is the usual answer, and cancelling gives `undefined`. */
export function ask<const Option extends string>(
  title: string,
  detail: string,
  options: readonly Option[],
): Promise<Option | undefined> {
  return showDialog<Option>((answer) => (
    <DialogFrame title={title}>
      <p className="soft">{detail}</p>
      <div className="dialog-buttons">
        <Button label="Cancel" onClick={() => answer()} />
        {options.map((option) => (
          <Button
            key={option}
            label={option}
            look={option === options.at(-1) ? 'primary' : 'plain'}
            autoFocus={option === options.at(-1)}
            onClick={() => answer(option)}
          />
        ))}
      </div>
    </DialogFrame>
  ));
}

/** Unlike `ask`, it leaves the focus on Cancel, so that a stray Enter destroys nothing. */
export function confirmLoss(
  title: string,
  detail: string,
  verb: string,
): Promise<true | undefined> {
  return showDialog<true>((answer) => (
    <DialogFrame title={title}>
      <p className="soft">{detail}</p>
      <div className="dialog-buttons destructive">
        <Button label="Cancel" onClick={() => answer()} />
        <Button look="primary" label={verb} onClick={() => answer(true)} />
      </div>
    </DialogFrame>
  ));
}
