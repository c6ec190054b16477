import { CircleAlert, Info, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';

import { messageOf } from '#core/errors';

import { Button } from './Button';

interface Toast {
  readonly message: string;
  readonly kind: 'note' | 'error';
}

const MOST_AT_ONCE = 3;
const MILLISECONDS_SHOWN = { note: 4000, error: 12_000 };

const useToasts = create<{ toasts: readonly Toast[] }>(() => ({ toasts: [] }));

function dismiss(toast: Toast): void {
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

export function reportError(error: unknown): void {
  show({ message: messageOf(error), kind: 'error' });
}

/** Runs what a click or a key asked for, and shows why if it fails. */
export function attempt(work: () => unknown): void {
  try {
    Promise.resolve(work()).catch(reportError);
  } catch (error) {
    reportError(error);
  }
}

export function Toasts(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className="toasts">
      {toasts.map((toast) => (
        <div
          key={toast.message}
          className="floating toast"
          role={toast.kind === 'error' ? 'alert' : 'status'}
        >
          {toast.kind === 'error' ? <CircleAlert className="danger" /> : <Info className="soft" />}
          <p className="grow">{toast.message}</p>
          <Button look="icon" icon={X} label="Dismiss" onClick={() => dismiss(toast)} />
        </div>
      ))}
    </div>
  );
}
