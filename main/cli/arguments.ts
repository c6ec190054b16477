import { existsSync } from 'node:fs';

import { type Command, Option } from 'commander';

import { InputError } from '#core/errors';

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
