import { createHash } from 'node:crypto';
import { closeSync, existsSync, openSync, readFileSync, readSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';

import { InputError, unlessRefused } from '#core/errors';
import { refuseCheckpoint } from '#core/formats/ecj/checkpoint';
import type { UsedFileReader } from '#core/language/checking/scope';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { ROS_PACKAGE, SURROUNDINGS } from '#core/language/xml/project';
import { LIMITS } from '#core/limits';
import { isLog } from '#core/monitor/log-signature';
import { STUDY_LIMITS } from '#core/study/study';
import { decodeText } from '#core/text';
import { withArticle } from '#core/wording';

import type { FileKind, Host } from '../host';
import { explained, isDatabase, isWithin, realPath, regularFile, replaceFile } from './disk';
import { packageFolders, type Permit } from './ros-packages';
import { surroundingsOf } from './surroundings';

/** The window takes tallies and ballots from anywhere, as uploads, so no chooser offers them. */
type ReadKind = FileKind | 'tests' | 'tally' | 'ballot' | 'log';

export const FILE_KINDS: Readonly<
  Record<ReadKind, { label: string; extensions: readonly [string, ...string[]]; mostBytes: number }>
> = {
  tree: {
    label: 'Behaviour trees',
    extensions: ['bt', 'xml', 'btproj'],
    mostBytes: LIMITS.treeFileBytes,
  },
  document: {
    label: 'Behaviour trees and logs',
    extensions: ['bt', 'xml', 'btproj', 'btlog'],
    mostBytes: LIMITS.logBytes,
  },
  log: { label: 'Logs', extensions: ['btlog'], mostBytes: LIMITS.logBytes },
  tests: { label: 'Tests of trees', extensions: ['tests'], mostBytes: LIMITS.treeFileBytes },
  run: { label: 'Run files', extensions: ['json'], mostBytes: LIMITS.treeFileBytes },
  experiment: { label: 'Experiments', extensions: ['json'], mostBytes: LIMITS.experimentBytes },
  tally: { label: 'Tallies', extensions: ['csv'], mostBytes: STUDY_LIMITS.tallyBytes },
  ballot: { label: 'Ballots', extensions: ['json'], mostBytes: STUDY_LIMITS.ballotBytes },
  import: { label: 'Trees and runs', extensions: ['*'], mostBytes: LIMITS.importBytes },
  vocabulary: { label: 'Vocabularies', extensions: ['json'], mostBytes: LIMITS.treeFileBytes },
  scenario: { label: 'Scenarios', extensions: ['json'], mostBytes: LIMITS.treeFileBytes },
};

/** Of those that the window keeps open and watches. */
const LARGEST_FILE = LIMITS.treeFileBytes;

/** The user's files. Paths are relative to the host's folder, and every failure is an `InputError`. */
export interface Files {
  readonly read: (path: string, kind: ReadKind) => SourceFile;
  readonly readBytes: (path: string, kind: ReadKind) => Buffer<ArrayBuffer>;
  /** Reads a file that is to be edited, with the revision of those very bytes. */
  readonly open: (path: string, kind: ReadKind) => SourceFile & { readonly revision: string };
  readonly write: (path: string, text: string) => void;
  readonly readUsed: UsedFileReader;
  /** At most so many bytes from a place in a file, and the size of the whole. */
  readonly readPart: (
    path: string,
    kind: ReadKind,
    start: number,
    most: number,
  ) => { size: number; bytes: Buffer<ArrayBuffer> };
  /** The absolute path with links followed, which is the same however a file is reached. */
  readonly locate: (path: string) => string;
  /** Changes whenever the file's content does. It is null when there is no such file. */
  readonly revision: (path: string) => string | null;
}

/** A robot would fail to load a tree file that had taken the place of its XML. */
export function assertNotNamedXml(path: string): void {
  if (/\.(?:xml|btproj)$/i.test(path))
    throw new Error('this is not XML. Give a name that ends in .bt, or export the tree as btcpp');
}

export function revisionOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** `onRead` is told the real path of each file that is read. */
export function createFiles(
  host: Pick<Host, 'folder' | 'confined'>,
  onRead?: (path: string) => void,
): Files {
  const folder = realPath(resolve(host.folder));
  /** The name that each real path goes by in messages. */
  const names = new Map<string, string>();

  const follow = (path: string): string => realPath(resolve(folder, path));

  function permitted(path: string): string {
    const real = follow(path);
    if (host.confined && !isWithin(folder, real)) {
      throw new Error(`it is outside ${folder}, the folder that Espalier was started in`);
    }
    return real;
  }

  /** Gives the real path of a file that may be read as this kind, and its size. */
  function readable(path: string, kind: ReadKind): { real: string; size: number } {
    const real = permitted(path);
    if (isDatabase(real))
      throw new Error('it is a database. To take a run from an archive, export the run first');
    const { mostBytes } = FILE_KINDS[kind];
    const { size } = regularFile(real);
    if (size > mostBytes) {
      throw new Error(
        `it is larger than the limit of ${mostBytes / 1e6} MB for ${withArticle(kind)} file`,
      );
    }
    return { real, size };
  }

  function readBytes(path: string, kind: ReadKind): Buffer<ArrayBuffer> {
    return explained('read', path, () => {
      const { real } = readable(path, kind);
      const bytes = readFileSync(real);
      onRead?.(real);
      return bytes;
    });
  }

  const readPart: Files['readPart'] = (path, kind, start, most) =>
    explained('read', path, () => {
      const { real, size } = readable(path, kind);
      const [file, bytes] = [openSync(real, 'r'), Buffer.alloc(most)];
      try {
        return { size, bytes: bytes.subarray(0, readSync(file, bytes, 0, most, start)) };
      } finally {
        closeSync(file);
      }
    });

  function load(path: string, kind: ReadKind): { source: SourceFile; bytes: Buffer } {
    const bytes = readBytes(path, kind);
    return explained('read', path, () => {
      if (kind === 'import') refuseCheckpoint(path, bytes);
      // Otherwise the advice would be to save it as UTF-8, which would ruin it.
      if (isLog(bytes))
        throw new Error('it is a log. Open it in the studio, or give it to espalier log');
      return { source: { file: path, text: decodeText(bytes) }, bytes };
    });
  }

  const read: Files['read'] = (path, kind) => load(path, kind).source;

  function nameOfUsed(written: string, from: string): string {
    const path = written.replaceAll('\\', '/');
    const user = follow(from);
    names.set(user, from);
    const real = follow(resolve(dirname(user), path));
    const natural = isAbsolute(path) ? path : join(dirname(from), path);
    // Links can make a name lead elsewhere, and then only the real path is sure.
    const name = [names.get(real), natural].find((each) => each && follow(each) === real) ?? real;
    names.set(real, name);
    return name;
  }

  const permit: Permit = (path) =>
    unlessRefused(() => explained('read', path, () => permitted(path)));

  function inPackage(uri: string, from: string): string {
    const [name = '', ...rest] = uri.slice(ROS_PACKAGE.length).split('/');
    let isFound = false;
    for (const place of packageFolders(name, dirname(follow(from)), permit)) {
      const path = permit(join(place, ...rest));
      if (path && existsSync(path)) return path;
      isFound = true;
    }
    throw new InputError(
      isFound
        ? `The ROS package ${name} has no ${rest.join('/')}.`
        : `The ROS package ${name} is not in this workspace, nor on AMENT_PREFIX_PATH or ROS_PACKAGE_PATH${host.confined ? ` within ${folder}` : ''}.`,
    );
  }

  function readUsed(path: string, from: string): SourceFile {
    return explained('read', path, () => {
      if (path === SURROUNDINGS) return surroundings(from);
      return read(
        nameOfUsed(path.startsWith(ROS_PACKAGE) ? inPackage(path, from) : path, from),
        'tree',
      );
    });
  }

  function surroundings(of: string): SourceFile {
    names.set(follow(of), of);
    // A file that is only looked at is no input of the caller's.
    const others = createFiles(host);
    const readReal: UsedFileReader = (path, from) => {
      const { file, text } = others.readUsed(path, from);
      return { file: follow(file), text };
    };
    return { file: `${of} (project)`, text: surroundingsOf(permitted(of), readReal, permit) };
  }

  function revision(path: string): string | null {
    const real = permitted(path);
    if (!existsSync(real)) return null;
    const { size, mtimeMs } = regularFile(real);
    const isUnread = size > LARGEST_FILE || isDatabase(real);
    return revisionOf(isUnread ? `${size} ${mtimeMs}` : readFileSync(real));
  }

  return {
    read,
    readBytes,
    readPart,
    open(path, kind) {
      const { source, bytes } = load(path, kind);
      return { ...source, revision: revisionOf(bytes) };
    },
    write: (path, text) =>
      explained('write', path, () => {
        if (/^\s*[^\s<]/.test(text) && !text.includes('<root')) assertNotNamedXml(path);
        replaceFile(permitted(path), text);
      }),
    readUsed,
    locate: (path) => explained('read', path, () => permitted(path)),
    revision: (path) => explained('read', path, () => revision(path)),
  };
}
