import { useHost } from '../connection/status';
import { isDialogOpen } from '../ui/dialogs';
import { chordsOf, type Keyboard } from './chords';
import { type Command, runCommand, type TextAction } from './command';

/** Monaco's own input is left out: it is not a text box, though in some browsers it is a textarea. */
const TEXT_BOX =
  'input:not([type=range], [type=checkbox], [type=radio], [type=file]), textarea:not(.inputarea)';

/** Whether keys pressed there type text. */
function takesText(element: Element): boolean {
  return element.matches(`${TEXT_BOX}, .monaco-editor *`);
}

/** Ordinary text boxes keep their own undo. The tree's text and a scenario's form share theirs. */
function keepsForItself(element: Element, action: TextAction | undefined): boolean {
  if (!action || !element.matches(TEXT_BOX)) return false;
  return action === 'selectAll' || !element.matches('[data-shared-undo]');
}

/** Has the browser do it, wherever the focus is. */
export function performNatively(action: TextAction): void {
  // oxlint-disable-next-line typescript/no-deprecated -- nothing else reaches a text box's history
  document.execCommand(action);
}

const ON_MAC = navigator.userAgent.includes('Mac OS');

const MAC_SYMBOLS: Readonly<Record<string, string>> = { Mod: '⌘', Shift: '⇧', Alt: '⌥' };
const KEY_NAMES: Readonly<Record<string, string>> = {
  Mod: 'Ctrl',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
};

function keysOf(command: Command): readonly string[] {
  return (useHost.getState().desktop ? undefined : command.browserKeys) ?? command.keys ?? [];
}

export function keysLabel(command: Command): string | undefined {
  return keysOf(command)[0]
    ?.split('+')
    .map((part) => (ON_MAC ? MAC_SYMBOLS[part] : undefined) ?? KEY_NAMES[part] ?? part)
    .join(ON_MAC ? '' : '+');
}

function boundTo(chord: string, commands: readonly Command[], focus: Element): Command[] {
  return commands.filter(
    (each) => focus.matches(each.focus ?? '*') && keysOf(each).includes(chord),
  );
}

/** Workspaces share keys such as Save's, and each blocks its own command elsewhere. */
function fittest(bound: readonly Command[]): Command | undefined {
  return (
    bound.find((each) => each.ownsKeys?.()) ??
    bound.find((each) => each.blocked?.() === undefined) ??
    bound[0]
  );
}

/**
 * Runs an item of a native menu. Undo, Redo and Select all act wherever the focus is, as their keys
 * do. On a Mac this is also how those keys reach a text box, which knows nothing of them by itself.
 */
export function runFromMenu(command: Command, commands: readonly Command[]): void {
  const { textAction, keys: [chord] = [] } = command;
  const focus = document.activeElement ?? document.body;
  if (textAction && keepsForItself(focus, textAction)) return performNatively(textAction);
  if (isDialogOpen()) return;
  const sharing = textAction && chord ? boundTo(chord, commands, focus) : [];
  runCommand(fittest(sharing) ?? command);
}

let layout: Keyboard['layout'];

function readLayout(): void {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<typeof layout> } };
  keyboard?.getLayoutMap().then(
    (map) => (layout = map),
    () => (layout = undefined),
  );
}

/** A dead key types its accent even when its event is cancelled, unless nothing has the focus. */
function dropAccent(target: HTMLElement): void {
  target.blur();
  const refocus = (): void => {
    if (document.activeElement === document.body) target.focus();
  };
  addEventListener('keyup', refocus, { once: true, capture: true });
}

export function listenForKeys(commands: readonly Command[]): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    // No event tells of a change of layout, but a shortcut's modifier goes down before its key.
    if (event.key === 'Alt') readLayout();
    const { target } = event;
    if (!(target instanceof HTMLElement) || isDialogOpen() || target.closest('.floating')) return;
    const inText = takesText(target);
    const bound = chordsOf(event, { isMac: ON_MAC, layout }, inText)
      .map((chord) => boundTo(chord, commands, target))
      .find(({ length }) => length > 0);
    if (!bound || bound.some(({ textAction }) => keepsForItself(target, textAction))) return;
    const command = fittest(bound);
    if (!command || command.keysAreNative) return;
    // This also keeps the key from the menu of a Mac, which gets only those that the page leaves.
    event.preventDefault();
    event.stopPropagation();
    runCommand(command);
    if (inText && event.key === 'Dead') dropAccent(target);
  };

  // A native menu's Cut and Copy arrive as these events, which go to wherever a caret last was.
  const onClipboard = (event: ClipboardEvent): void => {
    const focus = document.activeElement;
    const chord = event.type === 'cut' ? 'Mod+X' : 'Mod+C';
    const command = focus && fittest(boundTo(chord, commands, focus));
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    runCommand(command);
  };

  readLayout();
  // Capturing, so that a command wins over Monaco's own.
  addEventListener('keydown', onKeyDown, { capture: true });
  addEventListener('cut', onClipboard, { capture: true });
  addEventListener('copy', onClipboard, { capture: true });
}
