import { InputError, required } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import { outlineOf, type Site, writtenLabel } from '#core/language/edits/outline';
import { describe } from '#core/language/syntax/diagnostics';
import { SURROUNDINGS } from '#core/language/xml/project';
import { parseTreeFile } from '#core/worlds/registry';

/** A file of version 4 around some trees. */
export const xmlRoot = (content: string, attributes = '') =>
  `<root BTCPP_format="4"${attributes}>${content}</root>`;

export const xmlTree = (id: string, body: string) =>
  `<BehaviorTree ID="${id}">${body}</BehaviorTree>`;

/** `others` are the files that it can include, by their paths. Any `.btproj` among them is its project. */
export function xmlDocument(
  text: string,
  others: Record<string, string> = {},
  earlier?: TreeDocument,
): TreeDocument {
  const projects = Object.keys(others).filter((name) => name.endsWith('.btproj'));
  const files: Record<string, string> = {
    ...others,
    'a.xml': text,
    [SURROUNDINGS]: xmlRoot(projects.map((name) => `<include path="${name}"/>`).join('')),
  };
  return parseTreeFile(
    { file: 'a.xml', text },
    (file) => {
      if (file in files) return { file, text: files[file] };
      throw new InputError(`Cannot read ${file}: it does not exist.`);
    },
    earlier,
  );
}

export const problemsOf = (document: TreeDocument) => document.diagnostics.map(describe);

/** The node that the graph shows with this word. */
export function siteCalled(document: TreeDocument, word: string, nth = 0): Site {
  const found = outlineOf(document).sites.filter((site) => writtenLabel(site) === word);
  return required(found[nth], `a node called ${word}`);
}
