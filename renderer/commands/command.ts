import type { LucideIcon } from 'lucide-react';
import { useSyncExternalStore } from 'react';

import { useDocuments } from '../documents/store';
import { useEditing } from '../scenarios/editing';
import { usePreferences } from '../shell/preferences';
import { useShell, type Workspace } from '../shell/state';
import { useHistory } from '../study/builder/history';
import { attempt, tell } from '../ui/toasts';
import type { TextAction } from './text-boxes';

/** One thing that a user can do. The same record feeds buttons, menus, keys and the palette. */
export interface Command {
  readonly id: string;
  readonly label: string;
  readonly icon?: LucideIcon;
  /** Such as `Mod+Shift+S`, where Mod is Command on a Mac and Control elsewhere. The first is shown. */
  readonly keys?: readonly string[];
  /** Used instead in a browser, which keeps some shortcuts for itself. */
  readonly browserKeys?: readonly string[];
  /** Its keys work only while the graph has the focus. */
  readonly inGraph?: boolean;
  /** In this workspace it keeps its keys even while it is blocked, so that it can say why. */
  readonly workspace?: Workspace;
  /** The browser turns its keys into an event of its own, which is handled where it lands. */
  readonly keysAreNative?: boolean;
  /** What a text box with the focus does in its place. */
  readonly textAction?: TextAction;
  /** Why it cannot run now, if it cannot. */
  blocked?(): string | undefined;
  /** For a switch, whether it is on. */
  checked?(): boolean;
  run(): unknown;
}

export function runCommand(command: Command): void {
  const reason = command.blocked?.();
  if (reason) tell(reason);
  else attempt(() => command.run());
}

/** Calls back whenever a command's `blocked` or `checked` may have changed. */
export function watchCommands(listener: () => void): () => void {
  const stops = [useDocuments, useEditing, useHistory, usePreferences, useShell].map((store) =>
    store.subscribe(listener),
  );
  return () => stops.forEach((stop) => stop());
}

export function useCommandState(command: Command): { blocked?: string; checked?: boolean } {
  return {
    blocked: useSyncExternalStore(watchCommands, () => command.blocked?.()),
    checked: useSyncExternalStore(watchCommands, () => command.checked?.()),
  };
}
