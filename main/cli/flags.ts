import { existsSync } from 'node:fs';

import { type Command, InvalidArgumentError, Option } from 'commander';

import { InputError } from '#core/errors';
import { durationValue } from '#core/language/syntax/syntax';
import { LIMITS } from '#core/limits';
import { grouped } from '#core/wording';

const GREATEST_PORT = 65_535;

export const TREE_HELP = 'a .bt or XML file, run:ID for a champion, or run:ID/GENERATION/SLOT';

export const ITS_SCENARIO = "an archived tree's own, or else the world's first";

export interface HostFlags {
  readonly archive?: string;
  readonly workers?: number;
  readonly trust?: boolean;
}

export interface PlayFlags extends HostFlags {
  /** That of any tree that is XML. */
  readonly world?: string;
  readonly scenario?: string;
  readonly episodes?: number;
  readonly seed: number;
  readonly team?: number;
  readonly json?: boolean;
}

/** Ranges that the window shares are checked further in, so both give the same sentence. */
export function wholeNumber(text: string): number {
  const value = Number(text);
  // `1.28e6` is clear, but `1.000` is a thousand to many people.
  if (/^\+?\d+(?:(?:\.\d+)?e\+?\d+)?$/i.test(text.trim()) && Number.isInteger(value)) return value;
  throw new InvalidArgumentError('It must be a whole number, without a sign or separators.');
}

export function between(least: number, greatest: number): (text: string) => number {
  return (text) => {
    const value = wholeNumber(text);
    if (value >= least && value <= greatest) return value;
    throw new InvalidArgumentError(`It must be from ${least} to ${grouped(greatest)}.`);
  };
}

/** In seconds. It needs its unit, since 100 could be meant as either. */
export function duration(text: string): number {
  const seconds = durationValue(text.replaceAll(' ', ''));
  if (seconds !== undefined && seconds >= 0 && seconds < Infinity) return seconds;
  throw new InvalidArgumentError('It must be a time with its unit, such as 100ms or 2s.');
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** Gathers the values of a flag that is written `NAME=VALUE`. */
export function namedValues(
  text: string,
  earlier: readonly (readonly [string, string])[] = [],
): (readonly [name: string, value: string])[] {
  const [, name, value = ''] = /^\s*([^=]*[^=\s])\s*=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('It must be a name, "=" and a value.');
  if (earlier.some(([other]) => other === name))
    throw new InvalidArgumentError(`${name} is given twice.`);
  return [...earlier, [name, value]];
}

function path(text: string): string {
  if (text === '') throw new InvalidArgumentError('It must name a file.');
  return text;
}

/** Flags that mean the same to every command that takes them. */
export const FLAGS = {
  archive: () =>
    new Option('--archive <file>', 'the archive (default: in your data folder)').argParser(path),
  workers: () =>
    new Option('--workers <n>', 'threads that simulate (default: one a core)').argParser(
      between(1, LIMITS.workers),
    ),
  trust: () => new Option('--trust', "let a world's own simulator run, for this command only"),
  port: () =>
    new Option('--port <n>', 'the port (default: 47310, or any free one)').argParser(
      between(0, GREATEST_PORT),
    ),
  scenario: (usual?: string) =>
    new Option(
      '--scenario <name|file>',
      `a built-in scenario or a file (default: ${usual ?? "the world's first"})`,
    ),
  episodes: (help: string, usual = '1000, or fewer in a slow world') =>
    new Option('--episodes <n>', `${help} (default: ${usual})`).argParser(wholeNumber),
  seed: (help?: string) =>
    new Option('--seed <n>', help ?? 'decides everything random').argParser(wholeNumber).default(1),
  team: () =>
    new Option('--team <n>', 'the size of the team; a lone tree is used by all').argParser(
      wholeNumber,
    ),
  xmlWorld: () =>
    new Option('--world <name|file>', 'the world to play XML in (default: the one that it names)'),
  // It has no parser, since commander would quote a refused URL, password and all.
  redis: () => new Option('--redis <url>', "simulate on a cluster's workers, through this Redis"),
  out: (help: string) => new Option('--out <file>', help).argParser(path),
  noTests: () => new Option('--no-tests', "ignore the tests beside a tree's file"),
  results: () =>
    new Option('--results <file>', "save every episode's results, as .csv or .json").argParser(
      (text) => {
        if (/\.(?:csv|json)$/i.test(text)) return text;
        throw new InvalidArgumentError('Its name must end in .csv or .json.');
      },
    ),
  json: () => new Option('--json', 'print JSON'),
} satisfies Record<string, (help: string) => Option>;

/** A flag that may be given again, with a parser that gathers its values. */
export class RepeatableOption<Values> extends Option {
  constructor(flags: string, help: string, gather: (text: string, earlier: Values) => Values) {
    super(flags, `${help} (repeatable)`);
    this.argParser(gather);
  }
}

/** Commander keeps the last of a flag's values, and would drop the others without a word. */
export function refuseSecondValues(command: Command): void {
  for (const option of command.options) {
    if (option instanceof RepeatableOption) continue;
    const values = new Set<unknown>();
    command.on(`option:${option.name()}`, (value) => {
      // The values are not quoted, as one may be a URL with a password.
      if (values.add(value).size > 1)
        throw new InputError(`${option.long} is given twice, and takes only one value.`);
    });
  }
  command.commands.forEach(refuseSecondValues);
}

/** Refuses the first of these flags that was typed, where it would have no effect. */
export function refuseIdleFlags(
  command: Command,
  keys: readonly string[],
  reason: (flag: string) => string,
): void {
  const idle = command.options.find((option) => {
    const key = option.attributeName();
    return keys.includes(key) && command.getOptionValueSource(key) === 'cli';
  });
  if (idle) throw new InputError(reason(`--${idle.name()}`));
}

/** Windows's shells leave `*` and `?` to the program. This expands them in a command's arguments. */
export async function expandWildcards(command: Command): Promise<void> {
  const given: unknown[] = command.processedArgs;
  command.processedArgs = await Promise.all(
    given.map(async (value) => {
      if (Array.isArray(value)) return (await Promise.all(value.map(String).map(matches))).flat();
      if (typeof value !== 'string') return value;
      const [only, ...more] = await matches(value);
      if (more.length === 0) return only;
      throw new InputError(
        `${value} matches ${more.length + 1} files, and "${command.name()}" takes one.`,
      );
    }),
  );
}

async function matches(text: string): Promise<string[]> {
  if (!/[*?]/.test(text) || existsSync(text)) return [text];
  const tinyglobby = await import('tinyglobby');
  // Brackets and the like are common in folders' names, so only the wildcards are special.
  const pattern = text.replaceAll(/[^*?]+/g, tinyglobby.convertPathToPattern);
  const found = await tinyglobby.glob(pattern, {
    expandDirectories: false,
    caseSensitiveMatch: process.platform !== 'win32',
  });
  if (found.length === 0) throw new InputError(`No file matches ${text}.`);
  return found.toSorted();
}
