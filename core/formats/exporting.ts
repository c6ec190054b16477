import type { TreeDocument } from '../language/document';
import { writeBtcpp } from './btcpp/write';
import { writeJson } from './json/write';
import type { ExportFormat } from './names';
import { Outgoing } from './outgoing';
import { writeDot, writeSvg } from './pictures';
import { writeTypeScript } from './typescript/write';

interface TreeFormat {
  readonly title: string;
  readonly extension: string;
  readonly mediaType: string;
  write(tree: Outgoing): string;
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
  dot: { title: 'Graphviz dot', extension: 'dot', mediaType: 'text/vnd.graphviz', write: writeDot },
  svg: { title: 'SVG', extension: 'svg', mediaType: 'image/svg+xml', write: writeSvg },
};

/** The text of the exported file. An `InputError` gives the line of what the format cannot hold. */
export function exportTree(document: TreeDocument, format: ExportFormat): string {
  return TREE_FORMATS[format].write(new Outgoing(document));
}
