import { required } from '../../errors';
import { exportedKindOf } from '../../formats/btcpp/marks';
import type { TreeDocument } from '../../language/checking/document';
import { parseXmlDocument } from '../../language/xml/document';
import type { OnProgress } from '../../steps';
import { simplifyProgram } from '../exact';
import type { Rewriting } from '../rewriting';
import { rewrittenXml, suitsXml } from './change';

/** Any tree of an XML file may be a subtree of another file's, so each is simplified as a `define` is. */
function rewritingOf(
  { vocabulary, declarations, trees, source }: TreeDocument,
  onProgress?: OnProgress,
): Rewriting {
  const roots = trees.map((body, index) => ({ kind: 'define', name: `<${index}>`, body }) as const);
  const own = new Set(
    [...roots, ...declarations.filter((each) => each.source === source)].map(({ name }) => name),
  );
  return simplifyProgram(
    { vocabulary, declarations: [...declarations, ...roots], trees: [] },
    { mayChange: (name) => own.has(name), allows: suitsXml, onProgress },
  );
}

export function simplifyXml(
  document: TreeDocument,
  onProgress?: OnProgress,
): { rewriting: Rewriting; after: TreeDocument } {
  const { own, readUsed } = required(document.xml);
  const [node] = document.trees;
  if (node && exportedKindOf(own) === 'action') {
    const reason =
      'This is the export of an action tree, whose shape an import reads. Simplify that tree, and export it again.';
    return {
      rewriting: { program: document, rewrites: [], remarks: [{ node, reason }] },
      after: document,
    };
  }
  const rewriting = rewritingOf(document, onProgress);
  const text = rewrittenXml(document, own, rewriting);
  return { rewriting, after: parseXmlDocument({ ...own.source, text }, readUsed) };
}
