import { readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

import { grouped, shortened } from '#core/wording';
import type { SimulatorError, Whereabouts } from '#core/worlds/own/simulation';

import { isWithin } from '../service/files/disk';
import type { WorldFiles } from './sources';

/** Room for the end of a traceback. */
const LONGEST_MESSAGE = 2000;

export interface Frame {
  readonly file: string;
  readonly line: number;
}

export const pathOfUrl = (url: string): string =>
  url.startsWith('file:') ? fileURLToPath(url) : url;

/** The places that a JavaScript stack names, the innermost first. A syntax error's message ends with its own. */
export function framesOf(thrown: unknown): Frame[] {
  const stack = thrown instanceof Error ? (thrown.stack ?? '') : '';
  const frames = stack.matchAll(
    /(?:\(|^\s*(?:at (?:async )?)?)((?:file:|\/|[A-Za-z]:[\\/]).*):(\d+):\d+\)?$/gm,
  );
  return [...frames].map(([, file = '', line]) => ({ file: pathOfUrl(file), line: Number(line) }));
}

/** The first that is in the user's own code, and not in a library. */
export function usersFrame(
  { file, sources }: WorldFiles,
  frames: readonly Frame[],
): Frame | undefined {
  const folder = dirname(file);
  const isTheirs = (path: string): boolean =>
    !/node_modules|site-packages|espalier\.py$|</.test(relative(folder, path)) &&
    (sources.includes(path) || isWithin(folder, path));
  const ours = dirname(fileURLToPath(import.meta.url));
  return frames
    .map((frame) => ({ ...frame, file: resolve(folder, frame.file) }))
    .find((frame) => isTheirs(frame.file) && !isWithin(ours, frame.file));
}

/** A wrong answer leaves no stack, so this looks for the one line that defines its method. */
function definitionOf({ sources }: WorldFiles, method: string): Frame | undefined {
  const plain = (name: string): string => name.replaceAll(/[_-]/g, '').toLowerCase();
  const defining =
    /\b(?:def|function)\s+(\w+)|(?<![.\w])(\w+)["']?\s*(?:\([^()]*\)\s*(?::[^{}]*)?\{|[:=]\s*(?:async|function|lambda|\([^()]*\)\s*(?::[^=]*)?=>))/g;
  const defines = (line: string): boolean =>
    line.length < 500 &&
    [...line.matchAll(defining)].some(([, a, b]) => plain(a ?? b ?? '') === plain(method));
  const found = sources
    .filter((file) => /\.(?:py|[cm]?[jt]s)$/.test(file))
    .flatMap((file) =>
      linesOf(file).flatMap((line, at) => (defines(line) ? [{ file, line: at + 1 }] : [])),
    );
  return found.length === 1 ? found[0] : undefined;
}

function linesOf(file: string): string[] {
  try {
    return readFileSync(file, 'utf8').split('\n');
  } catch {
    return [];
  }
}

/** Such as `forage.mjs:12: text (seed 7, turn 3)`. A program's control characters never reach a terminal. */
export function located(world: WorldFiles, text: string, where: Whereabouts): string {
  const { file = world.sources[0] ?? world.file, line, seed, turn } = where;
  const path = resolve(dirname(world.file), file);
  const name = isWithin(process.cwd(), path) ? relative(process.cwd(), path) : path;
  const when = [
    ...(seed === undefined ? [] : [`seed ${seed}`]),
    ...(turn === undefined ? [] : [turn === 0 ? 'before the first turn' : `turn ${grouped(turn)}`]),
  ];
  const [first, ...rest] = shortened(text, LONGEST_MESSAGE)
    .replaceAll(/[^\P{Cc}\n]/gu, ' ')
    .split('\n');
  const head = `${name}${line === undefined ? '' : `:${line}`}: ${first?.trimEnd()}`;
  return [when.length > 0 ? `${head} (${when.join(', ')})` : head, ...rest].join('\n');
}

/** The whole message, with the user's file, line, seed and turn where those are known. */
export function describeError(
  world: WorldFiles,
  { message, where, cause }: SimulatorError,
): string {
  const frame =
    where.line === undefined
      ? (usersFrame(world, framesOf(cause)) ??
        (where.method ? definitionOf(world, where.method) : undefined))
      : undefined;
  return located(world, message, { ...where, ...frame });
}
