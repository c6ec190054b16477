import { InputError } from '../errors';
import type { SourceFile } from '../language/diagnostics';
import type { Vocabularies } from '../language/parse';
import { readBtcpp } from './btcpp/read';
import { looksLikeEcj } from './ecj/entries';
import { EcjFile } from './ecj/read';
import type { ImportChoices } from './foreign-names';
import { readJson } from './json/read';

export type ImportFormat = 'json' | 'btcpp' | 'ecj' | 'run';

export const RUN_FORMAT = { format: 'espalier-run', version: 1 } as const;

/** A file's format is told by what it holds, since ECJ's files can have any name. */
export function formatOf({ file, text }: SourceFile): ImportFormat {
  const first = /\S/.exec(text);
  if (!first) throw new InputError(`${file} is empty.`);
  const start = text.slice(first.index, first.index + 200);
  if (start.startsWith('<')) return 'btcpp';
  if (/^(?:[{[]|\/[/*])/.test(start))
    return start.includes(`"${RUN_FORMAT.format}"`) ? 'run' : 'json';
  if (looksLikeEcj(text)) return 'ecj';
  const advice = /\.bt$/i.test(file) ? ' A tree file needs no import: open it.' : '';
  throw new InputError(
    `${file} is none of what Espalier imports: a JSON tree, BehaviorTree.CPP XML, an exported run, or ECJ's out.stat or population file.${advice}`,
  );
}

/** ECJ's checkpoints are Java's object streams, which it gzips. */
export function refuseCheckpoint(file: string, [first, second]: Iterable<number>): void {
  const isJava = first === 0xac && second === 0xed;
  if (!isJava && !(first === 0x1f && second === 0x8b)) return;
  throw new InputError(
    `${file} is ${isJava ? '' : 'gzipped, as is '}an ECJ checkpoint, which holds Java objects and not trees. ` +
      `Import the run's out.stat or a population file${isJava ? '' : ', uncompressed'}.`,
  );
}

/** The text of a tree file, from any format that holds trees. Of ECJ's individuals, it is the best. */
export function importTree(
  source: SourceFile,
  vocabularies: Vocabularies,
  choices: ImportChoices = {},
): string {
  switch (formatOf(source)) {
    case 'json':
      return readJson(source, vocabularies, choices);
    case 'btcpp':
      return readBtcpp(source, vocabularies, choices);
    case 'ecj':
      return new EcjFile(source, vocabularies, choices).bestTreeFile();
    case 'run':
      throw new InputError(`${source.file} is a whole run, so it goes into an archive.`);
  }
}
