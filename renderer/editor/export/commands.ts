import { Image } from 'lucide-react';

import { required } from '#core/errors';

import type { Command } from '../../commands/command';
import { onDocument } from '../../documents/commands';
import { onScreen } from '../graph/camera';
import type { Layout } from '../graph/layout';
import { pngPicture, svgPicture } from './pictures';

/** Long enough for the user to choose where it goes. */
const LINK_LIFETIME = 600_000;

/** Exports the graph as it is shown: in its direction, its theme, and with what is collapsed. */
function exporting(
  extension: string,
  picture: (layout: Layout) => Blob | Promise<Blob>,
): Pick<Command, 'blocked' | 'run'> {
  return onDocument(async ({ name }) => {
    const link = document.createElement('a');
    link.href = URL.createObjectURL(await picture(required(onScreen.camera).placement.layout));
    link.download = `${name.replace(/\.bt$/i, '')}.${extension}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFETIME);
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
