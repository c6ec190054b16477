import { type LucideIcon, Redo2, Undo2 } from 'lucide-react';
import { useSyncExternalStore } from 'react';

import { commitPendingFields } from '../ui/pending-fields';
import { attempt, tell } from '../ui/toasts';

export type TextAction = 'undo' | 'redo' | 'selectAll';

/** One thing that a user can do. The same record feeds buttons, menus, keys and the palette. */
export interface Command {
  readonly id: string;
  readonly label: string;
  readonly icon?: LucideIcon;
  /** Such as `Mod+Shift+S`, where Mod is Command on a Mac and Control elsewhere. The first is shown. */
  readonly keys?: readonly string[];
  /** Used instead in a browser, which keeps some shortcuts for itself. */
  readonly browserKeys?: readonly string[];
  /** A selector. Its keys work only while an element that matches it has the focus. */
  readonly focus?: string;
  /** The browser turns its keys into an event of its own, which is handled where it lands. */
  readonly keysAreNative?: boolean;
  /** What a text box with the focus does in its place. */
  readonly textAction?: TextAction;
  /** While this holds, it keeps keys that others share even if it is blocked, so that it can say why. */
  ownsKeys?(): boolean;
  /** Why it cannot run now, if it cannot. */
  blocked?(): string | undefined;
  /** For a switch, whether it is on. */
  checked?(): boolean;
  run(): unknown;
}

export function runCommand(command: Command): void {
  commitPendingFields();
  const reason = command.blocked?.();
  if (reason) tell(reason);
  else attempt(() => command.run());
}

const watchers = new Set<() => void>();

/** Calls back whenever a command's `blocked` or `checked` may have changed. */
export function watchCommands(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/** Has buttons and menus ask their commands again. */
export function refreshCommands(): void {
  for (const watcher of watchers) watcher();
}

export function useCommandState(command: Command): { blocked?: string; checked?: boolean } {
  return {
    blocked: useSyncExternalStore(watchCommands, () => command.blocked?.()),
    checked: useSyncExternalStore(watchCommands, () => command.checked?.()),
  };
}

/** Each editor has an Undo and a Redo of its own, which look alike and share their keys. */
export const UNDO = { icon: Undo2, keys: ['Mod+Z'] };
export const REDO = { icon: Redo2, keys: ['Mod+Shift+Z', 'Mod+Y'] };
