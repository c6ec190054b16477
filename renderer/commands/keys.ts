import { useShell } from '../shell/state';
import { isDialogOpen } from '../ui/dialogs';
import { type Command, runCommand } from './command';

const ON_MAC = navigator.userAgent.includes('Mac OS');

const MAC_SYMBOLS: Readonly<Record<string, string>> = { Mod: '⌘', Shift: '⇧', Alt: '⌥' };
const KEY_NAMES: Readonly<Record<string, string>> = {
  Mod: 'Ctrl',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
};

export function keysOf(command: Command): readonly string[] {
  return (useShell.getState().desktop ? undefined : command.browserKeys) ?? command.keys ?? [];
}

export function keysLabel(command: Command): string | undefined {
  return keysOf(command)[0]
    ?.split('+')
    .map((part) => (ON_MAC ? MAC_SYMBOLS[part] : undefined) ?? KEY_NAMES[part] ?? part)
    .join(ON_MAC ? '' : '+');
}

function chordOf(event: KeyboardEvent): string {
  // Option on a Mac, and non-Latin layouts, turn letters into others: fall back on the key's place.
  const plain = /^[ -~]+$/.test(event.key) && event.key !== 'Dead';
  const key = plain ? event.key : event.code.replace(/^(?:Key|Digit)/, '');
  return [
    (ON_MAC ? event.metaKey : event.ctrlKey) && 'Mod',
    event.altKey && 'Alt',
    event.shiftKey && 'Shift',
    key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key,
  ]
    .filter(Boolean)
    .join('+');
}

/** Ordinary text boxes keep their own undo. The tree's text and a scenario's form share theirs. */
const TEXT_BOX_CHORDS = new Set(['Mod+Z', 'Mod+Shift+Z', 'Mod+Y']);

export function listenForKeys(commands: readonly Command[]): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    const { target } = event;
    if (!(target instanceof HTMLElement) || isDialogOpen() || target.closest('.floating')) return;
    const chord = chordOf(event);
    const inTextBox = target.matches('input:not([type=range]), textarea:not(.inputarea)');
    if (inTextBox && !target.matches('[data-shared-undo]') && TEXT_BOX_CHORDS.has(chord)) return;
    const inGraph = target.matches('[data-graph]');
    const bound = commands.filter((c) => (inGraph || !c.inGraph) && keysOf(c).includes(chord));
    // Workspaces share keys such as Save's, and each blocks its own command elsewhere.
    const command =
      bound.find(({ workspace }) => workspace === useShell.getState().workspace) ??
      bound.find((each) => each.blocked?.() === undefined) ??
      bound[0];
    if (!command || command.keysAreNative) return;
    event.preventDefault();
    event.stopPropagation();
    runCommand(command);
  };
  // Capturing, so that a command's key wins over Monaco's own.
  addEventListener('keydown', onKeyDown, { capture: true });
}
