import { Dialog } from 'radix-ui';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { create, createStore, type StoreApi, useStore } from 'zustand';

import { InputError, messageOf } from '#core/errors';
import { decimalValue } from '#core/language/syntax/syntax';

import { Button } from './Button';
import { Field } from './Field';
import { reportError } from './toasts';

interface OpenDialog {
  readonly content: ReactNode;
  readonly cancel: () => void;
}

/** From the bottom up. */
const useDialogs = create<readonly OpenDialog[]>(() => []);

/**
 * Shows a dialog and waits for its answer. Escape, or another dialog, answers `undefined`. One that
 * `isOnTop` leaves any other waiting beneath it.
 */
export function showDialog<T>(
  render: (answer: (value?: T) => void) => ReactNode,
  { isOnTop = false } = {},
): Promise<T | undefined> {
  if (!isOnTop) for (const open of useDialogs.getState()) open.cancel();
  const focused = document.activeElement;
  const beneath = useDialogs.getState().length;
  return new Promise((resolve) => {
    const answer = (value?: T): void => {
      useDialogs.setState((all) => all.filter((open) => open !== dialog), true);
      // After the dialog has let go of the focus, and before the caller may move it elsewhere.
      setTimeout(() => {
        if (focused instanceof HTMLElement && useDialogs.getState().length <= beneath)
          focused.focus();
        resolve(value);
      });
    };
    const dialog: OpenDialog = { content: render(answer), cancel: () => answer() };
    useDialogs.setState((all) => [...all, dialog], true);
  });
}

export function isDialogOpen(): boolean {
  return useDialogs.getState().length > 0;
}

export function DialogHost(): ReactNode {
  return useDialogs().map(({ content, cancel }, level) => {
    const giveUp = (fault: unknown): void => {
      reportError(fault);
      cancel();
    };
    return (
      // oxlint-disable-next-line react/no-array-index-key -- only the top one comes and goes
      <Dialog.Root key={level} open onOpenChange={cancel}>
        <Dialog.Overlay className="scrim" />
        <ErrorBoundary fallback={null} onError={giveUp}>
          {content}
        </ErrorBoundary>
      </Dialog.Root>
    );
  });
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
  { isDestructive = false } = {},
): Promise<Option | undefined> {
  return showDialog<Option>((answer) => (
    <DialogFrame title={title}>
      <p className="soft">{detail}</p>
      <div className={isDestructive ? 'dialog-buttons destructive' : 'dialog-buttons'}>
        <Button label="Cancel" onClick={() => answer()} />
        {options.map((option) => (
          <Button
            key={option}
            label={option}
            look={option === options.at(-1) ? 'primary' : 'plain'}
            autoFocus={!isDestructive && option === options.at(-1)}
            onClick={() => answer(option)}
          />
        ))}
      </div>
    </DialogFrame>
  ));
}

/** It leaves the focus on Cancel, so that a stray Enter destroys nothing. */
export async function confirmLoss(title: string, detail: string, verb: string): Promise<boolean> {
  return (await ask(title, detail, [verb], { isDestructive: true })) !== undefined;
}

interface TextForm<Label extends string> {
  readonly title: string;
  readonly detail?: string;
  /** What each field starts with, by its label. */
  readonly fields: Readonly<Record<Label, string>>;
  readonly confirm: string;
  /** If it throws or rejects, the dialog stays open and shows why. */
  readonly onSubmit: (typed: (label: Label) => string) => unknown;
}

/** Asks for a few short texts, side by side. */
export function showTextForm<Label extends string>(form: TextForm<Label>): Promise<void> {
  return showForm<Readonly<Record<string, string>>>({
    ...form,
    initial: form.fields,
    fields: (values, change) => (
      <div className="dialog-fields">
        {Object.entries(values).map(([label, value]) => (
          <Field key={label} label={label}>
            <input
              className="input"
              spellCheck={false}
              value={value}
              onChange={({ target }) => change({ ...values, [label]: target.value })}
            />
          </Field>
        ))}
      </div>
    ),
    onSubmit: (values) => form.onSubmit((label) => values[label]?.trim() ?? ''),
  });
}

export function numberIn(label: string, typed: string): number {
  const value = decimalValue(typed);
  if (value !== undefined && Number.isFinite(value)) return value;
  throw new InputError(`${label} must be a number, such as 12 or -0.5.`);
}

interface Form<Value> {
  readonly title: string;
  readonly detail?: string;
  readonly confirm: string;
  readonly initial: Value;
  readonly isOnTop?: boolean;
  readonly fields: (value: Value, change: (value: Value) => void) => ReactNode;
  /** If it throws or rejects, the dialog stays open and shows why. */
  readonly onSubmit: (value: Value) => unknown;
}

export async function showForm<Value>(form: Form<Value>): Promise<void> {
  await showDialog((close) => <FormDialog {...form} close={() => close()} />, form);
}

function FormDialog<Value>(props: Form<Value> & { readonly close: () => void }): ReactNode {
  const { title, detail, confirm, initial, fields, onSubmit, close } = props;
  const [value, setValue] = useState(initial);
  const [refusal, setRefusal] = useState<string>();
  const [isSent, setSent] = useState(false);
  const change = (to: Value): void => {
    setValue(to);
    setRefusal(undefined);
  };
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    if (isSent) return;
    setSent(true);
    try {
      await onSubmit(value);
      close();
    } catch (error) {
      setRefusal(messageOf(error));
      setSent(false);
    }
  };
  return (
    <DialogFrame title={title}>
      <form onSubmit={(event) => void submit(event)}>
        {detail && <p className="soft">{detail}</p>}
        {fields(value, change)}
        {refusal && (
          <p className="notice danger" role="alert">
            {refusal}
          </p>
        )}
        <div className="dialog-buttons">
          <Button label="Cancel" onClick={close} />
          <Button type="submit" look="primary" label={confirm} />
        </div>
      </form>
    </DialogFrame>
  );
}

/** Work that ends sooner than this needs no word that it is going on. */
const QUIET_MS = 500;

/** From 0 to 1, or undefined while that is not known. */
type Done = number | undefined;

/** Does work that may be long, behind a dialog that can cancel it. Cancelling gives `undefined`. */
export async function withProgress<T>(
  title: string,
  work: (signal: AbortSignal, onProgress: (done: number) => void) => Promise<T>,
): Promise<T | undefined> {
  const stop = new AbortController();
  const done = createStore<Done>(() => undefined);
  let close: (() => void) | undefined;
  const notice = setTimeout(() => {
    const shown = showDialog((answer) => {
      close = answer;
      return <Progress title={title} done={done} onCancel={() => answer()} />;
    });
    void shown.then(() => stop.abort());
  }, QUIET_MS);
  try {
    const result = await work(stop.signal, (share) => done.setState(share || undefined, true));
    return stop.signal.aborted ? undefined : result;
  } catch (error) {
    if (stop.signal.aborted) return undefined;
    throw error;
  } finally {
    clearTimeout(notice);
    if (!stop.signal.aborted) close?.();
  }
}

interface ProgressProps {
  readonly title: string;
  readonly done: StoreApi<Done>;
  readonly onCancel: () => void;
}

function Progress({ title, done, onCancel }: ProgressProps): ReactNode {
  return (
    <DialogFrame title={title}>
      <progress aria-label="Progress" value={useStore(done)} style={{ width: '100%' }} />
      <div className="dialog-buttons">
        <Button label="Cancel" onClick={onCancel} />
      </div>
    </DialogFrame>
  );
}
