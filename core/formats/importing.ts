import { InputError } from '../errors';
import { assertSound, isXml, type TreeDocument } from '../language/checking/document';
import { parseDocument, type Vocabularies } from '../language/checking/parse';
import { readVocabulary } from '../language/checking/vocabulary-file';
import { type Node, walk } from '../language/program/node';
import { writtenRoots } from '../language/program/program';
import type { SourceFile } from '../language/syntax/diagnostics';
import { otherToolProblem } from '../language/syntax/other-tools';
import type { Vocabulary } from '../language/vocabulary/vocabulary';
import { VOCABULARIES } from '../worlds/registry';
import { tieToXml } from './btcpp/counterparts';
import { readBtcpp } from './btcpp/read';
import { EcjFile, looksLikeEcj } from './ecj/read';
import type { ImportChoices } from './foreign-names';
import { readJson } from './json/read';
import { RUN_FORMAT, RUNTIME_FORMAT } from './names';

export type ImportFormat = 'json' | 'btcpp' | 'ecj' | 'run';

const saying = (format: string): RegExp => new RegExp(String.raw`"format"\s*:\s*"${format}"`);
const [SAYS_RUN, SAYS_RUNTIME] = [saying(RUN_FORMAT.format), saying(RUNTIME_FORMAT.format)];

/** A file's format is told by what it holds, since ECJ's files can have any name. */
export function formatOf({ file, text }: SourceFile): ImportFormat {
  const first = /\S/.exec(text);
  if (!first) throw new InputError(`${file} is empty.`);
  const start = text.slice(first.index, first.index + 2);
  if (start.startsWith('<')) return 'btcpp';
  const foreign = otherToolProblem(text);
  if (foreign) throw new InputError(`${file}: ${foreign}`);
  if (start === '//' && /\.ts$/i.test(file))
    throw new InputError(`${file} is TypeScript, which Espalier exports but does not import.`);
  if (start === '//' && /\.cs$/i.test(file))
    throw new InputError(`${file} is C#, which Espalier exports but does not import.`);
  if (start.startsWith('{') && SAYS_RUNTIME.test(text))
    throw new InputError(`${file} is for the runtime, which Espalier exports but does not import.`);
  if (/^(?:[{[]|\/[/*])/.test(start)) return SAYS_RUN.test(text) ? 'run' : 'json';
  if (looksLikeEcj(text)) return 'ecj';
  const advice = /\.bt$/i.test(file) ? ' A tree file needs no import: open it.' : '';
  throw new InputError(
    `${file} is none of what Espalier imports: a JSON tree, BehaviorTree.CPP XML, an exported run, or ECJ's out.stat or population file.${advice}`,
  );
}

/**
 * An XML document as its import, for whatever plays a tree or writes it in another language. The result
 * is no file's text, and must never be saved in the XML's place. Any other document is as it was.
 */
export function inOurLanguage(document: TreeDocument, choices: ImportChoices = {}): TreeDocument {
  if (isXml(document)) assertSound(document);
  const { source, xml } = document;
  if (!xml) return document;
  const { readUsed } = xml;
  const {
    openWorld = (path: string): Vocabulary => readVocabulary(readUsed(path, source.file), path),
  } = choices;
  let worlds = VOCABULARIES;
  const text = readBtcpp(source, VOCABULARIES, {
    ...choices,
    readUsed,
    openWorld: (path) => (worlds = [openWorld(path)])[0],
  });
  return parseDocument({ file: `${source.file} (as imported)`, text }, worlds);
}

/** As `inOurLanguage`, with the offset at which the XML has each written node of the result, in order. */
export function placedImportOf(document: TreeDocument): [TreeDocument, Map<Node, number>] {
  let offsets: readonly number[] = [];
  const imported = inOurLanguage(document, { onPlaced: (placed) => (offsets = placed) });
  const places = new Map<Node, number>();
  let count = 0;
  for (const root of document.xml ? writtenRoots(imported) : [])
    walk(root, (node) => places.set(node, offsets[count++] ?? 0));
  return [imported, places];
}

/** As `inOurLanguage`, with each node tied to the XML's, for a debugger that shows the XML. */
export function debuggable(document: TreeDocument): TreeDocument {
  const [imported, places] = placedImportOf(document);
  tieToXml(places, document);
  return imported;
}

/** The text of a tree file, from any format that holds trees. Of ECJ's individuals, it is the best. */
export function importTree(
  source: SourceFile,
  vocabularies: Vocabularies,
  choices: ImportChoices = {},
): string {
  switch (formatOf(source)) {
    case 'json':
      if (choices.names?.length)
        throw new InputError(
          `${source.file} is a JSON tree, whose names cannot be mapped. Change them in the file.`,
        );
      return readJson(source, vocabularies, choices);
    case 'btcpp':
      return readBtcpp(source, vocabularies, choices);
    case 'ecj':
      return new EcjFile(source, vocabularies, choices).bestTreeFile();
    case 'run':
      throw new InputError(`${source.file} is a whole run, so it goes into an archive.`);
  }
}
