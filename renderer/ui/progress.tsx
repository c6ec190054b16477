import type { ReactNode } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';

import { Button } from './Button';
import { DialogFrame, showDialog } from './dialogs';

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
