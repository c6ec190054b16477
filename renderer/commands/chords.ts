/** The part of a `KeyboardEvent` that says which shortcut it is. */
export interface KeyPress {
  readonly key: string;
  readonly code: string;
  readonly keyCode: number;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
  readonly altKey: boolean;
  readonly shiftKey: boolean;
  getModifierState(name: 'AltGraph'): boolean;
}

export interface Keyboard {
  readonly isMac: boolean;
  /** What each key types by itself, by `code`. Only Chromium tells. */
  readonly layout?: Pick<ReadonlyMap<string, string>, 'get'>;
}

const US_PUNCTUATION: Readonly<Record<string, string>> = {
  Minus: '-',
  Equal: '=',
  Comma: ',',
  Period: '.',
  Slash: '/',
  Semicolon: ';',
};

const ASCII = /^[!-~]$/;
const LETTER = /^[a-z]$/i;
const SYMBOL = /^(?![a-z\d])[!-~]$/i;
/** Such as `Enter` or `F2`. The exceptions stand for keys that type, but have typed nothing yet. */
const NAMED_KEY = /^(?!Dead$|Process$|Unidentified$)[A-Z]\w+$/;

/**
 * The shortcuts that a press may mean, such as `Mod+Shift+S`, the likeliest first. A key goes by its
 * label on the user's layout, and by its place on a US keyboard where that label would be no use.
 */
export function chordsOf(press: KeyPress, { isMac, layout }: Keyboard, inText: boolean): string[] {
  const { key, code, shiftKey } = press;
  if (isMac ? press.ctrlKey : press.metaKey) return [];
  // AltGr only types, though Windows reports it as Control with Alt, and Firefox takes Option for it.
  const isAltGr = !isMac && press.getModifierState('AltGraph');
  const mod = !isAltGr && (isMac ? press.metaKey : press.ctrlKey);
  const alt = !isAltGr && press.altKey;
  const chord = (name: string, shift = shiftKey): string =>
    [mod && 'Mod', alt && 'Alt', shift && 'Shift', name].filter(Boolean).join('+');
  // Many layouts need Shift for a digit or a symbol, and then it is no part of the shortcut.
  const typed = (character: string): string =>
    chord(character.toUpperCase(), shiftKey && LETTER.test(character));

  if (code === 'Space') return [chord('Space')];
  if (NAMED_KEY.test(key)) return [chord(key)];
  if (!mod && !alt) return [typed(key)];

  const digit = /^Digit(\d)$/.exec(code)?.[1];
  const place = digit ?? /^Key(\w)$/.exec(code)?.[1] ?? US_PUNCTUATION[code];
  const byPlace = place ? [chord(place)] : [];
  const isOption = isMac && alt;
  if (!isOption && ASCII.test(key)) return digit ? [typed(key), ...byPlace] : [typed(key)];

  const label = layout?.get(code) ?? letterOf(press) ?? place ?? key;
  // Some Mac layouts have no other way to type such characters as [, # and @.
  if (isOption && inText && !mod && SYMBOL.test(key) && key !== label) return [];
  if (!ASCII.test(label)) return byPlace;
  const byLabel = chord(label.toUpperCase());
  // A place never stands in for a letter, or AZERTY's comma would be a second M.
  return LETTER.test(label) || code.startsWith('Key') ? [byLabel] : [byLabel, ...byPlace];
}

/** The old `keyCode` follows the layout and ignores Option, but is dependable only for letters. */
function letterOf({ keyCode }: KeyPress): string | undefined {
  const character = String.fromCharCode(keyCode);
  return /^[A-Z]$/.test(character) ? character : undefined;
}
