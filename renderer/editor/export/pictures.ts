import { InputError, required } from '#core/errors';

import { token } from '../../shell/theme';
import { boundsOf, type Layout, type Point } from '../graph/layout';
import { type Box, FONTS, textWidth } from '../graph/metrics';
import { type Shape, shapesOf } from './shapes';

const MARGIN = 24;
const DASHES = [4, 3];
const SVG = 'http://www.w3.org/2000/svg';

/** Browsers refuse larger canvases. */
const CANVAS_LIMIT = { side: 16_384, area: 100e6 };
const SCALE = { sharp: 2, legible: 0.6 };

function pageOf(layout: Layout): Point & Box {
  const { x, y, width, height } = boundsOf(layout);
  return {
    x: x - MARGIN,
    y: y - MARGIN,
    width: Math.ceil(width) + 2 * MARGIN + 16,
    height: Math.ceil(height) + 2 * MARGIN,
  };
}

function element(
  name: string,
  attributes: Readonly<Record<string, string | number | undefined>>,
): SVGElement {
  const created = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) created.setAttribute(key, String(value));
  }
  return created;
}

/** Many SVG readers do not know colours with an alpha part, so it becomes an attribute of its own. */
function paint(
  role: 'fill' | 'stroke',
  colour: string | undefined,
): Record<string, string | undefined> {
  const alpha = colour?.slice(7);
  return {
    [role]: colour?.slice(0, 7) ?? 'none',
    [`${role}-opacity`]: alpha ? (Number.parseInt(alpha, 16) / 255).toFixed(2) : undefined,
  };
}

function svgOf(shape: Shape): SVGElement {
  const { opacity } = shape;
  if ('path' in shape) {
    const dashes = shape.dashed ? DASHES.join(' ') : undefined;
    return element('path', {
      d: shape.path,
      ...paint('fill', shape.fill),
      ...paint('stroke', shape.stroke),
      'stroke-dasharray': dashes,
      opacity,
    });
  }
  const { x, y, text, font, fill } = shape;
  const [weight, size] = FONTS[font].split(' ');
  // The reader may lack the font, so each text is held to the width that its box was made for.
  const fit = { textLength: textWidth(text, font), lengthAdjust: 'spacingAndGlyphs' };
  const lettering = element('text', {
    x,
    y,
    fill,
    opacity,
    'font-weight': weight,
    'font-size': size,
    ...fit,
  });
  // XML has no way to write most control characters.
  lettering.textContent = text.replaceAll(/\p{Cc}/gu, ' ');
  return lettering;
}

export function svgPicture(layout: Layout): Blob {
  const { x, y, width, height } = pageOf(layout);
  const svg = element('svg', {
    width,
    height,
    viewBox: `${x} ${y} ${width} ${height}`,
    'font-family': 'Inter, Helvetica, Arial, sans-serif',
    'stroke-linejoin': 'round',
  });
  svg.append(element('rect', { x, y, width, height, fill: token('canvas') }));
  for (const shape of shapesOf(layout)) svg.append(svgOf(shape));
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' });
}

function draw(context: OffscreenCanvasRenderingContext2D, shape: Shape): void {
  context.globalAlpha = shape.opacity ?? 1;
  context.fillStyle = shape.fill ?? 'transparent';
  if ('text' in shape) {
    context.font = FONTS[shape.font];
    context.fillText(shape.text, shape.x, shape.y);
    return;
  }
  const path = new Path2D(shape.path);
  context.strokeStyle = shape.stroke ?? 'transparent';
  context.setLineDash(shape.dashed ? DASHES : []);
  context.fill(path);
  context.stroke(path);
}

export function pngPicture(layout: Layout): Promise<Blob> {
  const { x, y, width, height } = pageOf(layout);
  const scale = Math.min(
    SCALE.sharp,
    CANVAS_LIMIT.side / Math.max(width, height),
    Math.sqrt(CANVAS_LIMIT.area / (width * height)),
  );
  if (scale < SCALE.legible) {
    throw new InputError(
      'The graph is too large for a legible PNG. Collapse some of it, or export it as SVG.',
    );
  }
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  const context = required(canvas.getContext('2d'));
  context.scale(scale, scale);
  context.translate(-x, -y);
  context.lineJoin = 'round';
  context.fillStyle = token('canvas');
  context.fillRect(x, y, width, height);
  for (const shape of shapesOf(layout)) draw(context, shape);
  return canvas.convertToBlob();
}
