import { InputError } from '#core/errors';
import { exportTree } from '#core/formats/exporting';
import type { ExportFormat } from '#core/formats/names';
import { parseTreeFile } from '#core/worlds/registry';

import type { HostFlags } from './flags';
import { files, readTreeFile } from './inputs';
import { assertSavable } from './saving';

export interface ExportFlags extends HostFlags {
  readonly format: ExportFormat | 'run';
  readonly out?: string;
}

export async function exportFile(name: string, flags: ExportFlags): Promise<void> {
  const { out, archive } = flags;
  if (out !== undefined) assertSavable(out, archive, name);
  const text = await exported(name, flags);
  if (out === undefined) process.stdout.write(text);
  else files.write(out, text);
}

async function exported(name: string, { format, archive }: ExportFlags): Promise<string> {
  if (format === 'run') {
    const id = /^run:(\d+)$/.exec(name)?.[1];
    if (id === undefined) throw new InputError(`--format run takes run:ID, and not "${name}".`);
    const { withArchive } = await import('./archived');
    return withArchive(name, archive, ({ departures }) =>
      [...departures.pieces(Number(id))].join(''),
    );
  }
  if (!name.startsWith('run:')) return exportTree(readTreeFile(name), format);
  const { text } = (await import('./archived')).readArchived(name, archive);
  return exportTree(parseTreeFile({ file: name, text }), format);
}
