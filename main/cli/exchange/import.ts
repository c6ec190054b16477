import { dirname } from 'node:path';

import type { Command } from 'commander';

import { InputError } from '#core/errors';
import { EcjFile } from '#core/formats/ecj/read';
import { type ImportChoices, UnknownNames } from '#core/formats/foreign-names';
import { formatOf, importTree } from '#core/formats/importing';
import { atOnce } from '#core/steps';
import { VOCABULARIES } from '#core/worlds/registry';

import { importChoices } from '../../service/files/worlds';
import { type PlayFlags, refuseIdleFlags } from '../flags';
import { files } from '../io/inputs';
import { print, save } from '../io/output';
import { printJson } from '../io/report';

export interface ImportFlags extends PlayFlags {
  readonly map?: ImportChoices['names'];
  readonly kind?: ImportChoices['kind'];
  readonly out?: string;
  readonly asRun?: boolean;

  readonly name?: string;
}

export async function importFile(path: string, command: Command): Promise<void> {
  const flags = command.optsWithGlobals<ImportFlags>();
  const source = files.read(path, 'import');
  const format = formatOf(source);
  const folder = flags.out === undefined ? '.' : dirname(flags.out);
  const { world, map: names, kind } = flags;
  const choices = importChoices(
    files,
    path,
    { world, names, kind, onWarning: console.error },
    folder,
  );
  if (format !== 'btcpp')
    refuseIdleFlags(command, ['kind'], (flag) => `${flag} is for XML, and ${path} is not that.`);
  if (format === 'run') {
    if (flags.out !== undefined) {
      throw new InputError(`${path} is a whole run, so it goes to --archive, and not to --out.`);
    }
    refuseIdleFlags(
      command,
      ['world', 'map', 'scenario', 'episodes', 'seed'],
      (flag) => `${path} is a whole run, which ${flag} cannot change.`,
    );
    return (await import('./import-run')).importExportedRun(source, flags);
  }
  if (!flags.asRun) {
    refuseIdleFlags(
      command,
      ['scenario', 'episodes', 'seed', 'name'],
      (flag) => `${flag} is for an import with --as-run.`,
    );
    return deliver(
      advised(() => importTree(source, VOCABULARIES, choices)),
      flags,
    );
  }
  if (format !== 'ecj')
    throw new InputError(`--as-run is for ECJ's files, and ${path} is not one.`);
  const file = advised(() => atOnce(EcjFile.reading(source, VOCABULARIES, choices)));
  return (await import('./import-run')).importEcjRun(file, flags);
}

function deliver(text: string, { out, json, archive }: ImportFlags): void {
  if (out !== undefined) save(out, text, { archive });
  if (json) printJson({ text });
  else if (out === undefined) print(text);
}

function advised<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UnknownNames)) throw error;
    const { world } = error.vocabulary;
    const lines = [
      error.message,
      `Give each a function of the world ${world}, or a number, with --map THEIRS=OURS.`,
      'If the file is for another world, or for your own game, name that with --world.',
    ];
    throw new InputError(lines.join('\n'), { cause: error });
  }
}
