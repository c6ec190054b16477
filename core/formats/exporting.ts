import { InputError } from '../errors';
import { assertHasTrees, type TreeDocument } from '../language/checking/document';
import { writeBtcpp } from './btcpp/write';
import { writeCSharp } from './csharp/write';
import { ExportedTree } from './exported-tree';
import { importTree, placedImportOf } from './importing';
import { writeJson } from './json/write';
import type { ExportFormat } from './names';
import { writeDot, writeSvg } from './pictures';
import { writeRuntime } from './runtime/write';
import { writeTypeScript } from './typescript/write';

interface TreeFormat {
  readonly title: string;
  readonly extension: string;
  readonly mediaType: string;
  write(tree: ExportedTree, savedAs?: string): string;
}

/** What a tree file can be exported as, by the names that `--format` takes. */
export const TREE_FORMATS: Readonly<Record<ExportFormat, TreeFormat>> = {
  json: { title: 'JSON', extension: 'json', mediaType: 'application/json', write: writeJson },
  btcpp: {
    title: 'BehaviorTree.CPP XML',
    extension: 'xml',
    mediaType: 'application/xml',
    write: writeBtcpp,
  },
  ts: {
    title: 'a TypeScript module',
    extension: 'ts',
    mediaType: 'application/typescript',
    write: writeTypeScript,
  },
  runtime: {
    title: 'JSON for the runtime',
    extension: 'runtime.json',
    mediaType: 'application/json',
    write: writeRuntime,
  },
  cs: { title: 'C#', extension: 'cs', mediaType: 'text/x-csharp', write: writeCSharp },
  dot: { title: 'Graphviz dot', extension: 'dot', mediaType: 'text/vnd.graphviz', write: writeDot },
  svg: { title: 'SVG', extension: 'svg', mediaType: 'image/svg+xml', write: writeSvg },
};

/**
 * The text of the exported file. An `InputError` gives the line of what the format cannot hold.
 * C# names its types after the file that it is `savedAs`, or else after the tree's.
 */
export function exportTree(written: TreeDocument, format: ExportFormat, savedAs?: string): string {
  if (written.xml && format === 'btcpp') return written.source.text;
  const [document, places] =
    format === 'svg' || format === 'dot' ? [written] : placedImportOf(written);
  if (document.xml) assertHasTrees(document, 'draw');
  const text = TREE_FORMATS[format].write(
    new ExportedTree(document, written.xml && places && { source: written.source, places }),
    savedAs ?? written.source.file,
  );
  if (format === 'json' || format === 'btcpp') assertReadable(document, text, TREE_FORMATS[format]);
  return text;
}

/** An export takes in used files and spells more out, so a sound tree can outgrow an import's limits. */
function assertReadable(
  { source, vocabulary }: TreeDocument,
  text: string,
  { title }: TreeFormat,
): void {
  try {
    importTree({ file: 'the export', text }, [vocabulary]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `${source.file} cannot be exported as ${title}, since that could not be imported again: ${error.message}`,
      { cause: error },
    );
  }
}
