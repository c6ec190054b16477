import { Image } from 'lucide-react';

import type { Layout } from '#core/drawing/layout';
import { required } from '#core/errors';
import { withoutBt } from '#core/wording';

import type { Command } from '../../commands/command';
import { onDocument } from '../../documents/commands';
import { download } from '../../ui/download';
import { onScreen } from '../graph/camera';
import { pngPicture, svgPicture } from './pictures';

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
