import { existsSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve } from 'node:path';

import { InputError } from '#core/errors';
import { addressOf, isArchiveName } from '#core/evolution/archive-name';
import { exportTree } from '#core/formats/exporting';
import type { ExportFormat } from '#core/formats/names';
import type { TreeDocument } from '#core/language/checking/document';

import type { HostFlags } from '../flags';
import { readTree, recallInputsOf } from '../io/inputs';
import { assertSavable, saveOrPrint } from '../io/output';

export interface ExportFlags extends HostFlags {
  readonly format: ExportFormat | 'run';
  readonly out?: string;
}

export async function exportFile(name: string, flags: ExportFlags): Promise<void> {
  const { out, archive } = flags;
  if (out !== undefined && isArchiveName(name)) {
    const { withArchive } = await import('../../archive/archived');
    recallInputsOf(
      withArchive(name, archive, ({ runs }) => runs.get(addressOf(name).id)),
      out,
    );
  }
  if (out !== undefined) assertSavable(out, { archive });
  saveOrPrint(out, await exported(name, flags));
}

async function exported(name: string, flags: ExportFlags): Promise<string> {
  const { format, archive, out } = flags;
  if (format === 'run') {
    const id = /^run:(\d+)$/.exec(name)?.[1];
    if (id === undefined) throw new InputError(`--format run takes run:ID, and not "${name}".`);
    const { withArchive } = await import('../../archive/archived');
    return withArchive(name, archive, ({ exporter }) => [...exporter.pieces(Number(id))].join(''));
  }
  const { document } = await readTree(name, flags);
  const comesBack = out !== undefined && (format === 'json' || format === 'btcpp');
  return exportTree(comesBack ? namingWorldFrom(dirname(out), document) : document, format, out);
}

/** An import looks for a user's own vocabulary from where the exported file is. */
function namingWorldFrom(folder: string, document: TreeDocument): TreeDocument {
  const { vocabulary } = document;
  const isReached = !isAbsolute(vocabulary.world) && existsSync(resolve(folder, vocabulary.world));
  if (!vocabulary.source || isReached) return document;
  const world = relative(folder, vocabulary.source.file).replaceAll('\\', '/');
  return { ...document, vocabulary: { ...vocabulary, world } };
}
