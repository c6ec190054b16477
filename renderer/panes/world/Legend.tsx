import { type ReactNode, useEffect, useRef } from 'react';

import type { ColoursOf, GlyphIn } from './brush';
import './status.css';

const PIXELS = 42;

interface SampleProps<ColourName extends string> {
  readonly glyph: GlyphIn<ColourName>;
  readonly colours: ColoursOf<ColourName>;
  /** How many cells across it must show, where the glyph reaches past its own. */
  readonly reach?: number;
}

/** A glyph by itself, for a legend. */
export function Sample<ColourName extends string>({
  glyph,
  colours,
  reach = 1.4,
}: SampleProps<ColourName>): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    context.reset();
    context.setTransform(PIXELS / reach, 0, 0, PIXELS / reach, PIXELS / 2, PIXELS / 2);
    glyph(context, colours);
  }, [glyph, colours, reach]);
  return <canvas ref={canvas} width={PIXELS} height={PIXELS} />;
}
