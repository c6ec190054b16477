import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';

import { globSync } from 'tinyglobby';

import { InputError, required, unlessRefused } from '#core/errors';
import { JsonFile } from '#core/json-file';
import { readVocabulary } from '#core/language/checking/vocabulary-file';
import { grouped } from '#core/wording';
import type { SimulatorDeclaration } from '#core/worlds/own/declaration';
import { whyNoSimulator } from '#core/worlds/registry';

import { explained } from '../service/files/disk';
import { createFiles } from '../service/files/files';
import { codeOf, sizeOf } from './imports';

/** A user's world as its files now stand. Finding this out runs nothing. */
export interface WorldFiles {
  /** The real path of its vocabulary. */
  readonly file: string;
  readonly simulator: SimulatorDeclaration;
  /** What would run, as the user is shown it. */
  readonly runs: string;
  /** The simulator's code and data, the entry first, and then the `files` that it declares. */
  readonly sources: readonly string[];
  /** The vocabulary's text, as a `WorldVersion` has it. */
  readonly vocabulary: string;
  readonly revision: string;
}

const MOST_FILES = 5000;
const MOST_BYTES = 1e9;
/** Smaller files are hashed afresh each time, which no clock's coarseness can mislead. */
const LARGE_BYTES = 5e6;

/** A window asks every second, and data files can be large. */
const hashes = new Map<string, { readonly stamp: string; readonly hash: string }>();

function hashOf(path: string): string {
  const { size, mtimeNs, ctimeNs, ino } = statSync(path, { bigint: true });
  const [stamp, known] = [[size, mtimeNs, ctimeNs, ino].join(), hashes.get(path)];
  if (known?.stamp === stamp && size > LARGE_BYTES) return known.hash;
  const hash = createHash('sha256').update(readFileSync(path)).digest('hex');
  hashes.set(path, { stamp, hash });
  return hash;
}

/** Throws an `InputError` for a vocabulary that cannot be read, or has no simulator. */
export function worldFilesAt(path: string): WorldFiles {
  const files = createFiles({ folder: '.', confined: false });
  const file = files.locate(path);
  const source = files.read(file, 'vocabulary');
  const vocabulary = readVocabulary(source, file);
  const simulator = vocabulary.declaration?.simulator;
  if (!simulator) throw new InputError(whyNoSimulator({ vocabulary }));
  const { value } = new JsonFile(source);
  const folder = dirname(file);
  return explained('read', `the simulator of ${file}`, () => {
    const data =
      simulator.files.length > 0 ? globSync(simulator.files, { cwd: folder, absolute: true }) : [];
    const sources = [
      ...new Set([
        ...codeOf(folder, simulator, MOST_FILES),
        ...data.toSorted().map((each) => resolve(each)),
      ]),
    ];
    if (
      sources.length > MOST_FILES ||
      sources.reduce((sum, each) => sum + (sizeOf(each) ?? 0), 0) > MOST_BYTES
    )
      throw new Error(
        `it is past the limit of ${grouped(MOST_FILES)} files or ${MOST_BYTES / 1e9} GB`,
      );
    const contents = sources.map((each) => [
      relative(folder, each).replaceAll('\\', '/'),
      hashOf(each),
    ]);
    const { module, command } = simulator;
    return {
      file,
      simulator,
      runs:
        module ??
        required(command)
          .map((word) => (/^[\w./\\:=-]+$/.test(word) ? word : JSON.stringify(word)))
          .join(' '),
      sources,
      vocabulary: JSON.stringify({
        ...value,
        simulator: command ? { command: ['…'] } : { module: '…' },
      }),
      revision: createHash('sha256')
        .update(JSON.stringify([value, contents]))
        .digest('hex')
        .slice(0, 16),
    };
  });
}

/** Nothing, if the world has gone or cannot be read. */
export function revisionAt(file: string): string | undefined {
  return unlessRefused(() => worldFilesAt(file).revision);
}
