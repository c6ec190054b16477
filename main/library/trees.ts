import { InputError } from '#core/errors';
import { exportTree as exportDocument } from '#core/formats/exporting';
import type { ImportChoices } from '#core/formats/foreign-names';
import { importTree as importText } from '#core/formats/importing';
import { EXPORT_FORMATS } from '#core/formats/names';
import { assertSound, type TreeDocument } from '#core/language/program/document';
import type { Node } from '#core/language/program/node';
import { expand } from '#core/language/program/program';
import { describe } from '#core/language/syntax/diagnostics';
import { formatDocument } from '#core/language/syntax/format';
import { labelOf } from '#core/language/syntax/print';
import { simplifyDocument } from '#core/simplify/proposal';
import { baseName, listed } from '#core/wording';
import { parseTreeFile, VOCABULARIES } from '#core/worlds/registry';

import { openWorld } from '../service/files/worlds';
import type * as Api from './api';
import { assertKnown, assertString, filesHere } from './options';

/** Kept out of sight, so that the language's own types are free to change. */
const documents = new WeakMap<Api.Tree, TreeDocument>();

export function documentOf(tree: Api.Tree): TreeDocument {
  const document = documents.get(tree);
  if (!document)
    throw new InputError('This is not a tree. Make one with parse, load or importTree.');
  return document;
}

function plainNode(node: Node): Api.TreeNode {
  return { name: labelOf(node), type: node.type, children: node.children.map(plainNode) };
}

export const parse: typeof Api.parse = (text, options = {}) => {
  assertKnown(options, ['file']);
  assertString(text, "parse takes a tree file's text");
  const { file = 'tree' } = options;
  const document = parseTreeFile({ file, text }, filesHere().readUsed);
  assertSound(document);
  const tree = Object.freeze({
    file,
    text,
    world: document.vocabulary.world,
    roots: expand(document).map(plainNode),
    warnings: document.diagnostics.map(describe),
  });
  documents.set(tree, document);
  return tree;
};

export const load: typeof Api.load = (path) => {
  assertString(path, 'load takes a path');
  return parse(filesHere().read(path, 'tree').text, { file: path });
};

export const format: typeof Api.format = (tree) => formatDocument(documentOf(tree));

export const simplify: typeof Api.simplify = (tree) => {
  const { text, nodes, written, steps } = simplifyDocument(documentOf(tree));
  return { tree: parse(text, { file: tree.file }), nodes, written, steps };
};

export const exportTree: typeof Api.exportTree = (tree, to) => {
  if (EXPORT_FORMATS.includes(to)) return exportDocument(documentOf(tree), to);
  throw new InputError(`Unknown format "${to}". Choose ${listed(EXPORT_FORMATS, 'or')}.`);
};

export const importTree: typeof Api.importTree = (path, options = {}) => {
  assertKnown(options, ['world', 'names']);
  assertString(path, 'importTree takes a path');
  const { world, names = {} } = options;
  const files = filesHere();
  const choices: ImportChoices = {
    world,
    names: Object.entries(names).map(([theirs, ours]: [string, unknown]) => [theirs, String(ours)]),
    openWorld: (named) => openWorld(files, named, world === undefined ? path : undefined, '.'),
  };
  const text = importText(files.read(path, 'import'), VOCABULARIES, choices);
  return parse(text, { file: `${baseName(path)}.bt` });
};
