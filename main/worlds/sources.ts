import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, extname, isAbsolute, join, relative, resolve } from 'node:path';

import { globSync } from 'tinyglobby';

import { InputError, required, unlessRefused } from '#core/errors';
import { JsonFile } from '#core/json-file';
import { readVocabulary } from '#core/language/checking/vocabulary-file';
import { grouped } from '#core/wording';
import type { SimulatorDeclaration } from '#core/worlds/own/declaration';
import { whyNoSimulator } from '#core/worlds/registry';

import { explained } from '../service/files/disk';
import { createFiles } from '../service/files/files';

/** A user's world as its files now stand. Finding this out runs nothing. */
export interface WorldFiles {
  /** The real path of its vocabulary. */
  readonly file: string;
  readonly simulator: SimulatorDeclaration;
  /** What would run, as the user is shown it. */
  readonly runs: string;
  /** The simulator's code, the entry first, and then the `files` that it declares. */
  readonly sources: readonly string[];
  /** The vocabulary's text, as a `WorldVersion` has it. */
  readonly vocabulary: string;
  readonly revision: string;
}

const MOST_FILES = 5000;
const MOST_BYTES = 1e9;
/** A larger file is data or a bundle, and imports nothing more. */
const MOST_BYTES_OF_CODE = 5e6;

const SCRIPT = /\.[cm]?[jt]sx?$/;
const SCRIPT_ENDINGS = [
  '',
  '.ts',
  '.mts',
  '.js',
  '.mjs',
  '.cjs',
  '.json',
  '/index.ts',
  '/index.js',
];

function sizeOf(path: string): number | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.size : undefined;
  } catch {
    return undefined;
  }
}

/** The files that a Python module's dotted name could stand for, with its packages'. */
function pythonFiles(folder: string, name: string): string[] {
  const parts = name.split('.').filter(Boolean);
  return parts.flatMap((_, last) => {
    const path = join(folder, ...parts.slice(0, last + 1));
    return [`${path}.py`, join(path, '__init__.py')];
  });
}

/** Paths that a file may import. A match in a comment does no harm, so this is no parser. */
function importedBy(path: string, roots: readonly string[]): string[] {
  const isPython = extname(path) === '.py';
  if (!(isPython || SCRIPT.test(path)) || required(sizeOf(path)) > MOST_BYTES_OF_CODE) return [];
  const [text, folder] = [readFileSync(path, 'utf8'), dirname(path)];
  if (!isPython) {
    const imports = text.matchAll(/\b(?:from|import|require)[\s(]{0,20}["'`](\.\.?\/[^"'`\n]*)/g);
    return [...imports].flatMap(([, written = '']) => {
      const target = resolve(folder, written);
      // TypeScript has its files imported by the names of what they compile to.
      return [...SCRIPT_ENDINGS.map((ending) => target + ending), target.replace(/js$/, 'ts')];
    });
  }
  const imports = text.matchAll(
    /^[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+)?import[ \t]+(\([\w\s,]*|.*)/gm,
  );
  return [...imports].flatMap(([, dots = '', from = '', names = '']) => {
    const starts = dots ? [resolve(folder, '../'.repeat(dots.length - 1))] : roots;
    return (names.match(/[\w.*]+/g) ?? []).flatMap((name) =>
      starts.flatMap((start) => pythonFiles(start, `${from}.${name}`)),
    );
  });
}

function codeOf(folder: string, { module, command = [] }: SimulatorDeclaration): string[] {
  const named = command.flatMap((word, at) => {
    if (command[at - 1] === '-m') return pythonFiles(folder, `${word}.__main__`);
    // An installed interpreter is no part of the world.
    return at === 0 && isAbsolute(word) ? [] : [resolve(folder, word)];
  });
  const entries = (module === undefined ? named : [resolve(folder, module)]).filter(
    (path) => sizeOf(path) !== undefined,
  );
  const roots = [...new Set([folder, ...entries.map(dirname)])];
  const found = new Set(entries);
  for (const path of found) {
    if (found.size > MOST_FILES) break;
    for (const each of importedBy(path, roots)) if (sizeOf(each) !== undefined) found.add(each);
  }
  return [...found];
}

/** A window asks every second, and data files can be large. */
const hashes = new Map<string, { readonly stamp: string; readonly hash: string }>();

function hashOf(path: string): string {
  const { size, mtimeNs, ctimeNs, ino } = statSync(path, { bigint: true });
  const [stamp, known] = [[size, mtimeNs, ctimeNs, ino].join(), hashes.get(path)];
  if (known?.stamp === stamp && size > MOST_BYTES_OF_CODE) return known.hash;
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
      ...new Set([...codeOf(folder, simulator), ...data.toSorted().map((each) => resolve(each))]),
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
