import type { ReactNode } from 'react';

import type { ColoursOf, GlyphIn } from './brush';
import './status.css';

const PIXELS = 42;

export interface LegendEntry<Name extends string> {
  readonly label: string;
  readonly glyphs: readonly GlyphIn<Name>[];
  readonly title?: string;
  /** It is explained only while this layer is shown. */
  readonly layer?: string;
  /** How many cells across a sample must show, where the glyph reaches past its own. */
  readonly reach?: number;
}

interface LegendEntriesProps<Name extends string> {
  readonly entries: readonly LegendEntry<Name>[];
  readonly layers: ReadonlySet<string>;
  readonly colours: ColoursOf<Name>;
}

/** List items that each show glyphs by themselves, and name them. */
export function LegendEntries<Name extends string>(props: LegendEntriesProps<Name>): ReactNode {
  const { entries, layers, colours } = props;
  const sample = (canvas: HTMLCanvasElement | null, glyph: GlyphIn<Name>, reach = 1.4): void => {
    const context = canvas?.getContext('2d');
    if (!context) return;
    context.reset();
    context.setTransform(PIXELS / reach, 0, 0, PIXELS / reach, PIXELS / 2, PIXELS / 2);
    glyph(context, colours);
  };
  return entries
    .filter(({ layer }) => !layer || layers.has(layer))
    .map(({ label, glyphs, title, reach }) => (
      <li key={label} className="row" title={title}>
        {glyphs.map((glyph, index) => (
          <canvas
            key={index}
            ref={(canvas) => sample(canvas, glyph, reach)}
            width={PIXELS}
            height={PIXELS}
          />
        ))}
        {label}
      </li>
    ));
}
