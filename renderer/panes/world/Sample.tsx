import { type ReactNode, useEffect, useRef } from 'react';

import type { GlyphIn, InksOf } from './brush';
import './status.css';

const PIXELS = 42;

interface SampleProps<Ink extends string> {
  readonly glyph: GlyphIn<Ink>;
  readonly inks: InksOf<Ink>;
  /** How many cells across it must show, where the glyph reaches past its own. */
  readonly reach?: number;
}

/** A glyph by itself, for a legend. */
export function Sample<Ink extends string>({
  glyph,
  inks,
  reach = 1.4,
}: SampleProps<Ink>): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    context.reset();
    context.setTransform(PIXELS / reach, 0, 0, PIXELS / reach, PIXELS / 2, PIXELS / 2);
    glyph(context, inks);
  }, [glyph, inks, reach]);
  return <canvas ref={canvas} width={PIXELS} height={PIXELS} />;
}
