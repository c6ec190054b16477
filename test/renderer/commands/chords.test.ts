import { expect, test } from 'vitest';

import { chordsOf, type KeyPress } from '../../../renderer/commands/chords';

const layoutOf = (labels: Record<string, string>) => new Map(Object.entries(labels));
const LAYOUTS = {
  US: layoutOf({ KeyN: 'n', KeyE: 'e', Equal: '=', Comma: ',', Period: '.', Digit1: '1' }),
  German: layoutOf({ KeyL: 'l', Digit5: '5', Slash: '-', Equal: '´' }),
  AZERTY: layoutOf({ KeyQ: 'a', KeyA: 'q', KeyM: ',', Semicolon: 'm', Digit1: '&' }),
  Dvorak: layoutOf({ KeyK: 't', Period: 'v' }),
  Russian: layoutOf({ KeyN: 'т', KeyZ: 'я', Comma: 'б' }),
};

/** `keys` is the modifiers held and the key's `code`, and `key` is what the system says it types. */
function press(keys: string, key: string, keyCode = 0): KeyPress {
  const held = keys.split('+');
  return {
    key,
    keyCode,
    code: held.at(-1) ?? '',
    ctrlKey: held.includes('Ctrl'),
    metaKey: held.includes('Meta'),
    altKey: held.includes('Alt'),
    shiftKey: held.includes('Shift'),
    getModifierState: (name) => held.includes(name),
  };
}

test.each([
  ['US', 'Alt+KeyN', 'Dead', ['Alt+N']],
  ['US', 'Alt+Shift+KeyE', '´', ['Alt+Shift+E']],
  ['US', 'Alt+Equal', '≠', ['Alt+=']],
  ['US', 'Alt+Comma', '≤', ['Alt+,']],
  ['US', 'Alt+Digit1', '¡', ['Alt+1']],
  ['US', 'Alt+AltGraph+Period', '≥', ['Alt+.']],
  ['US', 'Meta+Shift+KeyZ', 'z', ['Mod+Shift+Z']],
  ['US', 'Ctrl+Space', ' ', []],
  ['German', 'Alt+KeyL', '@', ['Alt+L']],
  ['German', 'Alt+Digit5', '[', ['Alt+5']],
  ['German', 'Alt+Slash', '–', ['Alt+-', 'Alt+/']],
  ['German', 'Alt+Equal', "'", ['Alt+=']],
  ['AZERTY', 'Alt+Shift+KeyQ', 'Æ', ['Alt+Shift+A']],
  ['AZERTY', 'Alt+KeyA', '‡', ['Alt+Q']],
  ['AZERTY', 'Alt+KeyM', '∞', ['Alt+,']],
  ['AZERTY', 'Alt+Shift+Semicolon', 'Ó', ['Alt+Shift+M']],
  ['AZERTY', 'Meta+Digit1', '&', ['Mod+&', 'Mod+1']],
  ['Dvorak', 'Alt+KeyK', '†', ['Alt+T']],
  ['Dvorak', 'Alt+Period', '√', ['Alt+V']],
  ['Russian', 'Alt+KeyN', '™', ['Alt+N']],
  ['Russian', 'Alt+Comma', '≤', ['Alt+,']],
] as const)('on a Mac with the %s layout, %s types %s and means %j', (name, keys, key, chords) => {
  const keyboard = { isMac: true, layout: LAYOUTS[name] };
  expect([...new Set(chordsOf(press(keys, key), keyboard, false))]).toEqual(chords);
});

test.each([
  ['Russian', 'Ctrl+KeyZ', 'я', ['Mod+Z']],
  ['AZERTY', 'Ctrl+KeyW', 'z', ['Mod+Z']],
  ['AZERTY', 'Alt+Digit2', 'é', ['Alt+2']],
  ['AZERTY', 'Alt+Shift+Comma', '.', ['Alt+.']],
  ['AZERTY', 'Ctrl+Alt+AltGraph+Digit3', '#', ['#']],
  ['German', 'Ctrl+Shift+Digit7', '/', ['Mod+/', 'Mod+Shift+7']],
  ['German', 'Ctrl+Slash', '-', ['Mod+-']],
  ['German', 'Shift+Comma', ';', [';']],
  ['Polish', 'Ctrl+Alt+AltGraph+KeyN', 'ń', ['Ń']],
  ['US', 'Shift+ArrowLeft', 'ArrowLeft', ['Shift+ArrowLeft']],
  ['US', 'Meta+Enter', 'Enter', []],
])('elsewhere with the %s layout, %s types %s and means %j', (_, keys, key, chords) => {
  expect([...new Set(chordsOf(press(keys, key), { isMac: false }, false))]).toEqual(chords);
});

test('a browser that does not tell the layout still finds letters, and then places', () => {
  const mac = { isMac: true };
  expect(chordsOf(press('Alt+KeyA', '‡', 81), mac, false)[0]).toBe('Alt+Q');
  expect(chordsOf(press('Alt+KeyN', 'Dead', 229), mac, false)[0]).toBe('Alt+N');
  expect(chordsOf(press('Alt+Minus', '–', 189), mac, false)[0]).toBe('Alt+-');
});

test('in text, Option still types the symbols that a layout has nowhere else', () => {
  const german = { isMac: true, layout: LAYOUTS.German };
  expect(chordsOf(press('Alt+Digit5', '['), german, true)).toEqual([]);
  expect(chordsOf(press('Alt+KeyL', '@'), german, true)).toEqual([]);
  expect(chordsOf(press('Alt+KeyT', '†'), german, true)).toEqual(['Alt+T']);
});
