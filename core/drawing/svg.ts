import { type Markup, xmlOf } from '../markup';
import type { Layout } from './layout';
import { FONTS, type MeasureText } from './metrics';
import { DASHES, type ColourLookup, pageOf, type Shape, shapesOf } from './shapes';

/** Many SVG readers do not know colours with an alpha part, so it becomes an attribute of its own. */
function paint(role: 'fill' | 'stroke', colour: string | undefined): Markup['attributes'] {
  const alpha = colour?.slice(7);
  return {
    [role]: colour?.slice(0, 7) ?? 'none',
    [`${role}-opacity`]: alpha ? (Number.parseInt(alpha, 16) / 255).toFixed(2) : undefined,
  };
}

function markupOf(shape: Shape, textWidth: MeasureText): Markup {
  const { opacity } = shape;
  if ('path' in shape) {
    const attributes = {
      d: shape.path,
      ...paint('fill', shape.fill),
      ...paint('stroke', shape.stroke),
      'stroke-dasharray': shape.dashed ? DASHES.join(' ') : undefined,
      opacity,
    };
    return { name: 'path', attributes };
  }
  const { x, y, text, font, fill } = shape;
  const [weight, size] = FONTS[font].split(' ');
  // The reader may lack the font, so each text is held to the width that its box was made for.
  const fit = { textLength: textWidth(text, font), lengthAdjust: 'spacingAndGlyphs' };
  const attributes = { x, y, fill, opacity, 'font-weight': weight, 'font-size': size, ...fit };
  return { name: 'text', attributes, content: text };
}

export function svgOf(layout: Layout, token: ColourLookup): string {
  const { x, y, width, height } = pageOf(layout);
  return xmlOf({
    name: 'svg',
    attributes: {
      xmlns: 'http://www.w3.org/2000/svg',
      width,
      height,
      viewBox: `${x} ${y} ${width} ${height}`,
      'font-family': 'Inter, Helvetica, Arial, sans-serif',
      'stroke-linejoin': 'round',
    },
    content: [
      { name: 'rect', attributes: { x, y, width, height, fill: token('canvas') } },
      ...shapesOf(layout, token).map((shape) => markupOf(shape, layout.textWidth)),
    ],
  });
}
