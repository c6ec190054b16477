import { FileInput, FileOutput } from 'lucide-react';

import { exportTree, TREE_FORMATS } from '#core/formats/exporting';
import type { ExportFormat } from '#core/formats/names';
import { withoutBt } from '#core/wording';

import { exportFile } from '../archive/exporting';
import type { Command } from '../commands/command';
import { service } from '../connection/service';
import { onDocument } from '../documents/commands';
import { whyUnsound } from '../documents/document';
import { download } from '../ui/download';
import { chooseAndImport } from './importing';

export const IMPORT_COMMAND: Command = {
  id: 'file.import',
  label: 'Import a tree or a run…',
  icon: FileInput,
  run: chooseAndImport,
};

function exportingAs(format: ExportFormat): Command {
  const { title, extension, mediaType } = TREE_FORMATS[format];
  return {
    id: `file.export.${format}`,
    label: `Export as ${title}`,
    icon: FileOutput,
    ...onDocument(({ name, parsed }) => {
      const content = new Blob([exportTree(parsed, format)], { type: mediaType });
      download(`${withoutBt(name)}.${extension}`, content);
    }, whyUnsound),
  };
}

/** SVG is not here, since the graph exports itself as it is shown. */
export const TREE_EXPORT_COMMANDS = (['json', 'btcpp', 'ts', 'dot'] as const).map(exportingAs);

export function exportingRun(id: number): Command {
  return {
    id: 'archive.exportRun',
    label: 'Export the whole run',
    icon: FileOutput,
    run: () =>
      exportFile(`run-${id}.json`, 'application/json', (signal) =>
        service.exchange.exportRun({ id }, { signal }),
      ),
  };
}
