import { Image } from 'lucide-react';

import type { Layout } from '#core/drawing/layout';
import { FONTS } from '#core/drawing/metrics';
import { DASHES, pageOf, type Shape, shapesOf } from '#core/drawing/shapes';
import { svgOf } from '#core/drawing/svg';
import { InputError, required } from '#core/errors';
import { withoutBt } from '#core/wording';

import type { Command } from '../../../commands/command';
import { onDocument } from '../../../state/documents/commands';
import { download } from '../../../ui/download';
import { token } from '../../../ui/theme';
import { onScreen } from '../camera';

/** Browsers refuse larger canvases. */
const CANVAS_LIMIT = { side: 16_384, area: 100e6 };
const SCALE = { sharp: 2, legible: 0.6 };

function svgPicture(layout: Layout): Blob {
  return new Blob([svgOf(layout, token)], { type: 'image/svg+xml' });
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

function pngPicture(layout: Layout): Promise<Blob> {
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
  for (const shape of shapesOf(layout, token)) draw(context, shape);
  return canvas.convertToBlob();
}

/** Exports the graph as it is shown: in its direction, its theme, and with what is collapsed. */
function exporting(
  extension: string,
  picture: (layout: Layout) => Blob | Promise<Blob>,
): Pick<Command, 'blocked' | 'run'> {
  return onDocument(async ({ name }) => {
    const content = await picture(required(onScreen.camera).placement.layout);
    download(`${withoutBt(name)}.${extension}`, content);
  });
}

export const EXPORT_COMMANDS: readonly Command[] = [
  {
    id: 'file.svg',
    label: 'Export the graph as SVG',
    icon: Image,
    keys: ['Alt+Shift+S'],
    ...exporting('svg', svgPicture),
  },
  {
    id: 'file.png',
    label: 'Export the graph as PNG',
    icon: Image,
    keys: ['Alt+Shift+P'],
    ...exporting('png', pngPicture),
  },
];
