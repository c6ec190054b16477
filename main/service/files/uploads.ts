import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';

import { sum } from '#core/analysis/moments';
import { InputError } from '#core/errors';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { LIMITS } from '#core/limits';

import { explained } from './disk';
import type { Files } from './files';

/** How long the pieces of an upload are kept, if its page goes before it is done. */
const PATIENCE_MS = 3_600_000;

/** A browser's files. They come in pieces, since one message could not hold a large one. */
export class Uploads {
  private readonly pending = new Map<string, Map<string, string>>();

  constructor(private readonly files: Files) {}

  begin(): string {
    const id = randomUUID();
    this.pending.set(id, new Map());
    setTimeout(() => this.pending.delete(id), PATIENCE_MS).unref();
    return id;
  }

  append(id: string, name: string, piece: string): void {
    if (name !== basename(name) || /^\.*$/.test(name))
      throw new InputError(`"${name}" is not the name of a file.`);
    const texts = this.textsOf(id);
    texts.set(name, (texts.get(name) ?? '') + piece);
    if (sum([...texts.values()].map(({ length }) => length)) <= LIMITS.importBytes) return;
    this.pending.delete(id);
    throw new InputError(`One upload can hold ${LIMITS.importBytes / 1e6} MB.`);
  }

  /** Stores an upload's files side by side, and gives their paths. No file is replaced. */
  finish(id: string, wanted: string): string[] {
    const { files } = this;
    const texts = this.textsOf(id);
    this.pending.delete(id);
    const uploads = [...texts].map(([file, text]) => ({ file, text }));
    const folder = folderFor(files, files.locate(wanted), uploads);
    return uploads.map(({ file, text }) => {
      const path = join(folder, file);
      if (!existsSync(path)) files.write(path, text);
      return files.locate(path);
    });
  }

  private textsOf(id: string): Map<string, string> {
    const texts = this.pending.get(id);
    if (!texts) throw new InputError('The upload was interrupted. Try it again.');
    return texts;
  }
}

/** The files may name each other, so if one name is taken they all move, and none is renamed. */
function folderFor(files: Files, wanted: string, uploads: readonly SourceFile[]): string {
  const suits = (folder: string): boolean =>
    uploads.every((upload) => isFreeFor(files, join(folder, upload.file), upload.text));
  if (suits(wanted)) return wanted;
  for (let number = 1; ; number++) {
    const folder = join(wanted, number === 1 ? 'uploads' : `uploads-${number}`);
    if (!existsSync(folder)) explained('write', folder, () => mkdirSync(folder));
    else if (!statSync(folder).isDirectory() || !suits(folder)) continue;
    return folder;
  }
}

function isFreeFor(files: Files, path: string, text: string): boolean {
  try {
    return !existsSync(path) || files.read(path, 'import').text === text;
  } catch {
    return false;
  }
}
