import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve, sep } from 'node:path';

import { z } from 'zod';

import { InputError } from '#core/errors';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { LIMITS } from '#core/limits';

import { explained } from '../files/disk';
import { createFiles, FILE_KINDS, type Files, revisionOf } from '../files/files';
import { assertNotUsed, relocated } from '../files/relocation';
import { Uploads } from '../files/uploads';
import type { Desktop, FileKind, Host } from '../host';
import { procedure } from '../procedure';

interface StoredFile {
  /** Absolute, and the same however the file was reached. */
  readonly path: string;
  readonly name: string;
  readonly revision: string;
}

type Saved = { readonly conflict: true } | ({ readonly conflict: false } & StoredFile);

interface FolderEntry {
  readonly name: string;
  readonly path: string;
  readonly isFolder: boolean;
}

interface Listing {
  readonly folder: string;
  readonly parent: string | null;
  readonly separator: string;
  readonly entries: FolderEntry[];
}

const editedKind = z.enum(['tree', 'scenario', 'run', 'experiment']);
const fileKind = z.enum([...editedKind.options, 'document', 'import', 'vocabulary']);
const filePath = z.string();
/** A dialog starts in the folder of the file that it is `near`. */
const Dialog = z.object({ kind: fileKind, near: filePath.optional() });

/** Opening, saving and finding the files that the studio edits. */
export function documentsRouter(host: Host) {
  const files = createFiles(host);
  const uploads = new Uploads(files);

  function stored(path: string, revision: string): StoredFile {
    const real = files.locate(path);
    return { path: real, name: basename(real), revision };
  }

  /** Nothing, if that folder has gone or is out of reach. */
  function folderOf(near: string | undefined): string | undefined {
    const folder = near === undefined ? null : orNull(() => dirname(files.locate(near)));
    return folder !== null && existsSync(folder) ? folder : undefined;
  }

  function desktop(): Desktop {
    if (!host.desktop) throw new InputError('Only the desktop app has native file dialogs.');
    return host.desktop;
  }

  return {
    read: procedure
      .input(z.object({ path: filePath, kind: z.enum([...editedKind.options, 'tests']) }))
      .handler(({ input }) => {
        const { text, revision } = files.open(input.path, input.kind);
        return { ...stored(input.path, revision), text };
      }),

    /** `expectedRevision` is what must be on disk: null for no file, or absent for anything. */
    write: procedure
      .input(z.object({ path: filePath, text: z.string(), expectedRevision: z.string().nullish() }))
      .handler(({ input: { path, text, expectedRevision } }): Saved => {
        assertReadable(path, text);
        if (expectedRevision !== undefined && expectedRevision !== files.revision(path)) {
          return { conflict: true };
        }
        files.write(path, text);
        return { conflict: false, ...stored(path, revisionOf(text)) };
      }),

    /** Null stands for a file that is gone or can no longer be read. */
    revisions: procedure
      .input(z.object({ paths: z.array(filePath) }))
      .handler(({ input }) => input.paths.map((path) => orNull(() => files.revision(path)))),

    /** The file of one `use`, named by the path that `read` gives it. */
    used: procedure
      .input(z.object({ path: filePath, from: filePath.nullable() }))
      .handler(({ input: { path, from } }): SourceFile => {
        // A text that has no file yet names those of the working folder.
        const { file, text } = files.readUsed(path, from ?? 'untitled');
        return { file: files.locate(file), text };
      }),

    /** The edits that a tree's text needs, to be saved in another place. */
    relocate: procedure
      .input(z.object({ text: z.string(), from: filePath.nullable(), to: filePath }))
      .handler(({ input: { text, from, to } }) => {
        assertNotUsed(files, text, from, to);
        return relocated(files, text, from, to);
      }),

    upload: {
      begin: procedure.handler(() => uploads.begin()),
      append: procedure
        .input(z.object({ id: z.string(), name: z.string(), text: z.string() }))
        .handler(({ input }) => uploads.append(input.id, input.name, input.text)),
      finish: procedure
        .input(z.object({ id: z.string(), folder: filePath }))
        .handler(({ input }) => uploads.finish(input.id, input.folder)),
    },

    list: procedure
      .input(Dialog.extend({ folder: filePath.default('.') }))
      .handler(({ input: { near, folder, kind } }) =>
        list(files, resolve(folderOf(near) ?? host.folder, folder), kind),
      ),

    chooseOpen: procedure
      .input(Dialog)
      .handler(({ input }) => desktop().chooseOpen(input.kind, folderOf(input.near))),

    chooseSave: procedure
      .input(Dialog.extend({ suggestedName: z.string() }))
      .handler(async ({ input: { kind, near, suggestedName } }) => {
        const path = await desktop().chooseSave(kind, join(folderOf(near) ?? '', suggestedName));
        // Paths within the file start from where it really is.
        return path && files.locate(path);
      }),
  };
}

/** Otherwise a file that opens would be replaced by one that does not. */
function assertReadable(path: string, text: string): void {
  if (Buffer.byteLength(text) <= LIMITS.treeFileBytes) return;
  throw new InputError(
    `Cannot write ${basename(path)}: it would be larger than the limit of ${LIMITS.treeFileBytes / 1e6} MB, and could not be opened again.`,
  );
}

function orNull<T>(attempt: () => T): T | null {
  try {
    return attempt();
  } catch {
    return null;
  }
}

const byName = new Intl.Collator('en', { numeric: true });

/** Folders, then files of one kind. Hidden entries and those that cannot be opened are left out. */
function list(files: Files, asked: string, kind: FileKind): Listing {
  const folder = files.locate(asked);
  const { extensions } = FILE_KINDS[kind];
  const entries = explained('read', asked, () => readdirSync(folder))
    .filter((name) => !name.startsWith('.'))
    .flatMap((name): FolderEntry[] => {
      const path = join(folder, name);
      const stats = orNull(() => statSync(files.locate(path)));
      const isFolder = stats?.isDirectory() ?? false;
      const fits = extensions.some(
        (each) => each === '*' || extname(name).toLowerCase() === `.${each}`,
      );
      return isFolder || (fits && stats?.isFile()) ? [{ name, path, isFolder }] : [];
    })
    .toSorted((a, b) => Number(b.isFolder) - Number(a.isFolder) || byName.compare(a.name, b.name));
  const parent = dirname(folder) === folder ? null : orNull(() => files.locate(dirname(folder)));
  return { folder, parent, separator: sep, entries };
}
