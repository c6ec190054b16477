import { InputError, required, unlessRefused } from '../errors';
import { assertSound, isXml, type TreeDocument } from '../language/checking/document';
import { parseDocument, type Vocabularies } from '../language/checking/parse';
import type { UsedFileReader } from '../language/checking/scope';
import { readVocabulary } from '../language/checking/vocabulary-file';
import { type Node, walk } from '../language/program/node';
import { writtenRoots } from '../language/program/program';
import type { SourceFile } from '../language/syntax/diagnostics';
import { otherToolProblem } from '../language/syntax/other-tools';
import type { Vocabulary } from '../language/vocabulary/vocabulary';
import { namedWorldOf } from '../language/xml/document';
import { atOnce } from '../steps';
import { VOCABULARIES } from '../worlds/registry';
import { tieToXml } from './btcpp/counterparts';
import { readBtcpp } from './btcpp/read';
import { EcjFile, looksLikeEcj } from './ecj/read';
import { type ImportChoices, vocabularyNamed } from './foreign-names';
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
  if (!isXml(document)) return document;
  const { text, worlds } = importedText(document, choices);
  return parsedImport(document.source, text, worlds);
}

/** With the worlds that it is to be parsed in. */
function importedText(
  document: TreeDocument,
  choices: ImportChoices,
): { text: string; worlds: Vocabularies } {
  assertSound(document);
  const { source, xml } = document;
  const { readUsed } = required(xml, 'XML');
  const { openWorld = worldOpener(source, readUsed) } = choices;
  let worlds = VOCABULARIES;
  const text = readBtcpp(source, VOCABULARIES, {
    ...choices,
    readUsed,
    openWorld: (path) => (worlds = [openWorld(path)])[0],
  });
  return { text, worlds };
}

function worldOpener({ file }: SourceFile, readUsed: UsedFileReader): (path: string) => Vocabulary {
  return (path) => readVocabulary(readUsed(path, file), path);
}

function parsedImport({ file }: SourceFile, text: string, worlds: Vocabularies): TreeDocument {
  return parseDocument({ file: `${file} (as imported)`, text }, worlds);
}

/** That of the world which XML names, found without importing it. There is none if that cannot be had. */
export function namedVocabularyOf(document: Pick<TreeDocument, 'xml'>): Vocabulary | undefined {
  const [{ xml }, name] = [document, namedWorldOf(document)];
  if (!xml || name === undefined) return undefined;
  const openWorld = worldOpener(xml.own.source, xml.readUsed);
  const found = unlessRefused(() => vocabularyNamed(VOCABULARIES, name, { openWorld }));
  return typeof found === 'object' ? found : undefined;
}

/** An import of XML as plain data, which another thread can make. */
export interface PlainImport {
  readonly text: string;
  /** Where the XML has each written node of the text, in order. */
  readonly offsets: readonly number[];
}

export function plainImportOf(document: TreeDocument): PlainImport {
  let offsets: readonly number[] = [];
  const { text } = importedText(document, { onPlaced: (placed) => (offsets = placed) });
  return { text, offsets };
}

/** As `inOurLanguage`, with the offset at which the XML has each written node of the result, in order. */
export function placedImportOf(
  document: TreeDocument,
  made?: PlainImport,
): [TreeDocument, Map<Node, number>] {
  const places = new Map<Node, number>();
  if (!isXml(document)) return [document, places];
  const { text, offsets } = made ?? plainImportOf(document);
  const named = namedVocabularyOf(document);
  const imported = parsedImport(document.source, text, named?.source ? [named] : VOCABULARIES);
  let count = 0;
  for (const root of writtenRoots(imported))
    walk(root, (node) => places.set(node, offsets[count++] ?? 0));
  return [imported, places];
}

/** As `inOurLanguage`, with each node tied to the XML's, for a debugger that shows the XML. */
export function debuggable(document: TreeDocument, made?: PlainImport): TreeDocument {
  const [imported, places] = placedImportOf(document, made);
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
      return atOnce(EcjFile.reading(source, vocabularies, choices)).bestTreeFile();
    case 'run':
      throw new InputError(`${source.file} is a whole run, so it goes into an archive.`);
  }
}
