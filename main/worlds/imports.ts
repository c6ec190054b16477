import { readFileSync, statSync } from 'node:fs';
import { dirname, extname, isAbsolute, join, resolve } from 'node:path';

import { parse } from 'jsonc-parser';
import { z } from 'zod';

import { getOrInsert } from '#core/collections';
import type { SimulatorDeclaration } from '#core/worlds/own/declaration';

/*
 * Finds a simulator's own code and data without running it. Each language's function gives the paths that a file
 * may mean, of which those that exist count. A match in a comment does no harm, so none is a parser.
 */

/** A larger file is data or a bundle, and imports nothing more. */
const MOST_BYTES = 5e6;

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
const SHELL = /^#!.*sh\b|\.(?:sh|bat|cmd|ps1)$/;

/** Nothing, unless it is a regular file. */
export function sizeOf(path: string): number | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? stats.size : undefined;
  } catch {
    return undefined;
  }
}

function textOf(path: string): string {
  return (sizeOf(path) ?? Infinity) <= MOST_BYTES ? readFileSync(path, 'utf8') : '';
}

/** A Python module's dotted name, with its packages. */
function pythonModule(folder: string, name: string): string[] {
  const parts = name.split('.').filter(Boolean);
  return parts.flatMap((_, last) => {
    const path = join(folder, ...parts.slice(0, last + 1));
    return [`${path}.py`, join(path, '__init__.py')];
  });
}

/** It adds to `roots` the folders that the file may put on Python's path. */
function pythonImports(text: string, folder: string, roots: Set<string>): string[] {
  for (const [line] of text.matchAll(/^.*\bsys\.path\b.*$/gm)) {
    const named = join(
      ...[...line.matchAll(/["']([^"']+)["']/g)].map(([, part = '']) => part),
      '.',
    );
    for (const start of [folder, dirname(folder), [...roots][0] ?? folder])
      roots.add(resolve(start, named));
  }
  const imports = text.matchAll(
    /(?:^|;)[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+)?import[ \t]+(\([\w\s,]*|[^;\n]*)/gm,
  );
  return [...imports].flatMap(([, dots = '', from = '', names = '']) => {
    const starts = dots ? [resolve(folder, '../'.repeat(dots.length - 1))] : [...roots];
    return (names.match(/[\w.*]+/g) ?? []).flatMap((name) =>
      starts.flatMap((start) => pythonModule(start, `${from}.${name}`)),
    );
  });
}

const TsConfig = z.object({
  compilerOptions: z.object({
    baseUrl: z.string().default('.'),
    paths: z.record(z.string(), z.array(z.string())),
  }),
});

type Aliases = (written: string) => string[];

/** By the `paths` of the nearest `tsconfig.json`. */
function aliasesIn(folder: string): Aliases {
  const text = textOf(join(folder, 'tsconfig.json'));
  if (text === '' && dirname(folder) !== folder) return aliasesIn(dirname(folder));
  const { baseUrl = '.', paths = {} } = TsConfig.safeParse(parse(text)).data?.compilerOptions ?? {};
  return (written) =>
    Object.entries(paths).flatMap(([pattern, targets]) => {
      const [start = '', end] = pattern.split('*');
      if (
        end === undefined ? written !== start : !written.startsWith(start) || !written.endsWith(end)
      )
        return [];
      const middle = written.slice(start.length, written.length - (end?.length ?? 0));
      return targets.map((target) =>
        resolve(
          folder,
          baseUrl,
          target.replace('*', () => middle),
        ),
      );
    });
}

function scriptImports(text: string, folder: string, aliases: Aliases): string[] {
  return (
    [...text.matchAll(/\b(?:from|import|require)[\s(]{0,20}["'`]([^"'`\n]+)/g)]
      .flatMap(([, written = '']) =>
        written.startsWith('.') ? [resolve(folder, written)] : aliases(written),
      )
      // TypeScript has its files imported by the names of what they compile to.
      .flatMap((target) => [
        ...SCRIPT_ENDINGS.map((ending) => target + ending),
        target.replace(/js$/, 'ts'),
      ])
  );
}

const WRITING =
  /writeFile|appendFile|createWriteStream|\.write\w*\(|\.touch\(|(?:dump|save\w*|to_csv|FileHandler|basicConfig|connect)\(|open\(.*["'](?:[wax]b?\+?|r\+)["']/;
const READING = /readFile|read_|load\w*\(|open\(/;
/** Hashing more at each command would be felt. A larger one counts only if the vocabulary lists it. */
const MOST_DATA_BYTES = 1e8;

/**
 * Data files that code names in quotes. One that it writes would change the version with each
 * episode, so in code that writes anything, only a name that stands once, where it is read, counts.
 */
function dataNamedIn(text: string, folders: readonly string[]): string[] {
  const lines = text.split('\n').filter((line) => line.length < 1000);
  const writes = lines.some((line) => WRITING.test(line));
  return lines
    .filter((line) => !writes || (READING.test(line) && !WRITING.test(line)))
    .flatMap((line) =>
      [...line.matchAll(/["'`]([\p{L}\p{N}_.][\p{L}\p{N}_ ./-]*\.\w{1,8})["'`]/gu)].map(
        ([, name = '']) => name,
      ),
    )
    .filter((name) => !writes || text.indexOf(name) === text.lastIndexOf(name))
    .flatMap((name) => folders.map((folder) => resolve(folder, name)))
    .filter((path) => (sizeOf(path) ?? Infinity) <= MOST_DATA_BYTES);
}

function namedBy(words: readonly string[], folder: string): string[] {
  return words.flatMap((word, at) => {
    if (words[at - 1] === '-m') return pythonModule(folder, `${word}.__main__`);
    // An installed interpreter is no part of the world.
    return at === 0 && isAbsolute(word) ? [] : [resolve(folder, word)];
  });
}

/** The entry first. It stops once it has more than `most`. */
export function codeOf(
  folder: string,
  { module, command = [] }: SimulatorDeclaration,
  most: number,
): string[] {
  const [found, roots, aliases] = [
    new Set<string>(),
    new Set([folder]),
    new Map<string, Aliases>(),
  ];
  const add = (paths: readonly string[]): string[] => {
    const files = paths.filter((path) => sizeOf(path) !== undefined);
    for (const file of files) found.add(file);
    return files;
  };
  const addEntries = (paths: readonly string[]): void =>
    add(paths).forEach((file) => roots.add(dirname(file)));
  addEntries(module === undefined ? namedBy(command, folder) : [resolve(folder, module)]);
  for (const path of found) {
    if (found.size > most) break;
    const [text, home] = [textOf(path), dirname(path)];
    if (extname(path) === '.py' || SCRIPT.test(path)) add(dataNamedIn(text, [home, folder]));
    if (extname(path) === '.py') add(pythonImports(text, home, roots));
    else if (SCRIPT.test(path))
      add(scriptImports(text, home, getOrInsert(aliases, home, aliasesIn)));
    else if (SHELL.test(path) || SHELL.test(text.slice(0, 100))) {
      // A script's other words may name what it writes, such as a log.
      const named = namedBy(['', ...text.split(/[\s"';&|()]+/)], folder);
      addEntries(
        named.filter((each) => each.endsWith('.py') || SCRIPT.test(each) || SHELL.test(each)),
      );
    }
  }
  return [...found];
}
