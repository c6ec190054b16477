import { getOrInsert } from '#core/collections';

import { token, useTheme } from '../../ui/theme';

/** The colours that follow the theme, by the names that `draw` may give, and their tokens. */
export const THEME_COLOURS: ReadonlyMap<string, string> = new Map([
  ['ink', 'text'],
  ['muted', 'map-wall'],
  ['faint', 'map-edge'],
  ['paper', 'map-floor'],
  ['primary', 'map-survivor'],
  ['good', 'map-medikit'],
  ['warning', 'map-ammo'],
  ['bad', 'map-zombie'],
]);

/** Gives a colour as a canvas writes it, or nothing for a text that is no colour. */
export type ColourReader = (text: string) => string | undefined;

let probe: CanvasRenderingContext2D | null | undefined;

/** A canvas ignores a bad colour and keeps its last, so it is offered this one after two others. */
export const readCssColour: ColourReader = (text) => {
  const context = (probe ??= document.createElement('canvas').getContext('2d'));
  if (!context) return undefined;
  const [first, second] = ['#000000', '#ffffff'].map((last) => {
    context.fillStyle = last;
    context.fillStyle = text;
    return context.fillStyle;
  });
  return first === second && typeof first === 'string' ? first : undefined;
};

/** From 0 to 255, of an opaque colour as a canvas writes it. Any other gives NaN. */
function brightnessOf(colour: string): number {
  const [red = NaN, green = NaN, blue = NaN] = (/^#(..)(..)(..)$/.exec(colour) ?? [])
    .slice(1)
    .map((pair) => Number.parseInt(pair, 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

/** The colours of one recording. */
export class Palette {
  private readonly read = new Map<string, string | null>();
  private readonly themed = new Map<string, string>();

  constructor(
    private readonly readColour: ColourReader = readCssColour,
    private readonly readToken = token,
  ) {}

  isColour(name: string): boolean {
    return THEME_COLOURS.has(name) || this.cssColour(name) !== null;
  }

  /** What a canvas takes for a colour, or for the `usual` one if that is absent or is no colour. */
  of(name: string | undefined, usual = 'ink'): string {
    if (name === undefined) return this.of(usual);
    const themed = THEME_COLOURS.get(name);
    return themed ? this.token(themed) : (this.cssColour(name) ?? this.of(usual));
  }

  /** Black, chosen with white paper in mind, could not be seen in the dark theme. */
  isLost(colour: string): boolean {
    const paper = brightnessOf(this.of('paper'));
    return paper < 128 && brightnessOf(colour) < paper;
  }

  token(name: string): string {
    return getOrInsert(this.themed, `${useTheme.getState()} ${name}`, () => this.readToken(name));
  }

  private cssColour(name: string): string | null {
    return getOrInsert(this.read, name, () =>
      name === 'none' ? 'transparent' : (this.readColour(name) ?? null),
    );
  }
}
