import { create } from 'zustand';

import { messageOf } from '#core/errors';

import { ConnectionError, connectionStatus } from '../connection/status';

interface Toast {
  readonly message: string;
  readonly kind: 'note' | 'error';
  /** Of an error: what was thrown. */
  readonly cause?: unknown;
  /** Settles once it has been shown for long enough to be noticed. */
  readonly noticed?: Promise<void>;
}

const MOST_AT_ONCE = 3;
const MILLISECONDS_SHOWN = { note: 4000, error: 12_000 };
const MILLISECONDS_TO_NOTICE = 2000;

export const useToasts = create<{ toasts: readonly Toast[] }>(() => ({ toasts: [] }));

export function dismiss(toast: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== toast) }));
}

function show(toast: Toast): void {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ message }) => message !== toast.message), toast].slice(
      -MOST_AT_ONCE,
    ),
  }));
  setTimeout(() => dismiss(toast), MILLISECONDS_SHOWN[toast.kind]);
}

export function tell(message: string): void {
  show({ message, kind: 'note' });
}

/** Gives a function that withdraws the report, for a caller who knows when its cause has gone. */
export function reportError(cause: unknown): () => void {
  const noticed = new Promise<void>((resolve) => setTimeout(resolve, MILLISECONDS_TO_NOTICE));
  const toast: Toast = { message: messageOf(cause), kind: 'error', cause, noticed };
  show(toast);
  return () => dismiss(toast);
}

/**
 * Runs what a click or a key asked for, and shows why if it fails. If it succeeds, the user has
 * mended or left behind whatever failed before it.
 */
export function attempt(work: () => unknown): void {
  const earlier = useToasts.getState().toasts;
  const withdrawEarlier = (): void => {
    for (const toast of earlier) void toast.noticed?.then(() => dismiss(toast));
  };
  try {
    Promise.resolve(work()).then(withdrawEarlier, reportError);
  } catch (error) {
    reportError(error);
  }
}

connectionStatus.subscribe((status) => {
  if (status !== 'connected') return;
  const { toasts } = useToasts.getState();
  for (const toast of toasts) if (toast.cause instanceof ConnectionError) dismiss(toast);
});
