import { Palette } from '../../../../renderer/worlds/own/colours';

const CSS = new Map([
  ['red', '#ff0000'],
  ['black', '#000000'],
]);

/** With no browser, it knows two CSS colours, and gives the name of any token but the paper's. */
export function paletteOf(isDark = false): Palette {
  const paper = isDark ? '#272d2a' : '#fdfcf8';
  return new Palette(
    (text) => CSS.get(text),
    (name) => (name === 'map-floor' ? paper : name),
  );
}
