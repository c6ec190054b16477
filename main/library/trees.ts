import { InputError } from '#core/errors';
import { exportTree as exportDocument } from '#core/formats/exporting';
import type { ImportChoices } from '#core/formats/foreign-names';
import { importTree as importText, inOurLanguage } from '#core/formats/importing';
import { EXPORT_FORMATS, TREE_KINDS } from '#core/formats/names';
import { assertSound, type TreeDocument } from '#core/language/checking/document';
import { formatDocument } from '#core/language/edits/format';
import type { Node } from '#core/language/program/node';
import { labelOf } from '#core/language/program/print';
import { expand } from '#core/language/program/program';
import { describe } from '#core/language/syntax/diagnostics';
import { lintsOf } from '#core/simplify/lints';
import { rewriteDocumentAsSelect, simplifyDocument } from '#core/simplify/proposal';
import { baseName, listed, nearestName, shortened } from '#core/wording';
import { parseTreeFile, VOCABULARIES } from '#core/worlds/registry';

import { createFiles, type Files } from '../service/files/files';
import { importChoices } from '../service/files/worlds';

/** A tree file without errors: one tree, or one for each member of a team. Only this package makes them. */
export interface Tree {
  /** What messages call it. The paths that it names start from its folder. */
  readonly file: string;
  readonly text: string;
  /** `left4sim`, `arena`, `BehaviorTree.CPP`, or the path of a vocabulary file. */
  readonly world: string;
  /** One for each member of the team, with every `define` and `param` written out. */
  readonly roots: readonly TreeNode[];
  /** Each as `file:line:column: warning: …`. */
  readonly warnings: readonly string[];
}

export interface TreeNode {
  /** As it is written: a function, a number, `true`, `false`, a `var`, `off` or `?`. */
  readonly name: string;
  /** `action`, `condition`, `number`, or a type of its world. */
  readonly type: string;
  readonly children: readonly TreeNode[];
}

export interface Simplification {
  readonly tree: Tree;
  /** With every `define` written out. */
  readonly nodes: { readonly before: number; readonly after: number };
  /** The nodes that are written in the file itself. */
  readonly written: { readonly before: number; readonly after: number };
  readonly steps: readonly {
    readonly rule: string;
    readonly reason: string;
    readonly line: number;
    readonly column: number;
  }[];
}

export interface ImportOptions {
  /** A world's name or a vocabulary file. Without one, it is the world that fits. */
  readonly world?: string;
  /** Our function or number for each name that the world does not know. */
  readonly names?: Readonly<Record<string, string>>;
  /** What XML becomes. Without one, it is an action tree only if it was one, or loses nothing as one. */
  readonly kind?: 'action' | 'task';
}

/** Kept out of sight, so that the language's own types are free to change. */
const documents = new WeakMap<Tree, TreeDocument>();

/** @internal */
export function documentOf(tree: Tree): TreeDocument {
  const document = documents.get(tree);
  if (!document)
    throw new InputError('This is not a tree. Make one with parse, load or importTree.');
  return document;
}

/** A tree as it is played. XML is imported, for `world` or else for the one that it names. @internal */
export function playedOf(tree: Tree, world?: string): TreeDocument {
  return inOurLanguage(documentOf(tree), importChoices(filesHere(), tree.file, { world }, '.'));
}

function plainNode(node: Node): TreeNode {
  return { name: labelOf(node), type: node.type, children: node.children.map(plainNode) };
}

export function parse(text: string, options: { readonly file?: string } = {}): Tree {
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
}

export function load(path: string): Tree {
  assertString(path, 'load takes a path');
  return parse(filesHere().read(path, 'tree').text, { file: path });
}

/** The text in the standard layout. */
export function format(tree: Tree): string {
  return formatDocument(documentOf(tree));
}

/** A tree that is no larger, and decides alike in every situation. With `select`, its `IfElse` chains become `Select`s instead. */
export function simplify(tree: Tree, options: { readonly select?: boolean } = {}): Simplification {
  assertKnown(options, ['select']);
  const document = options.select ? playedOf(tree) : documentOf(tree);
  const rewrite = options.select ? rewriteDocumentAsSelect : simplifyDocument;
  const { text, nodes, written, steps } = rewrite(document);
  return { tree: parse(text, { file: document.source.file }), nodes, written, steps };
}

/** The lines that `espalier check` prints: its warnings, and what is probably a mistake. */
export function check(tree: Tree): string[] {
  const document = documentOf(tree);
  return [...document.diagnostics, ...lintsOf(document)].map(describe);
}

export function exportTree(
  tree: Tree,
  to: 'json' | 'btcpp' | 'ts' | 'cs' | 'runtime' | 'dot' | 'svg',
): string {
  if (EXPORT_FORMATS.includes(to)) return exportDocument(documentOf(tree), to);
  throw new InputError(`Unknown format "${to}". Choose ${listed(EXPORT_FORMATS, 'or')}.`);
}

/** Reads a JSON tree, BehaviorTree.CPP XML, or the best individual of a file of ECJ's. */
export function importTree(path: string, options: ImportOptions = {}): Tree {
  assertKnown(options, ['world', 'names', 'kind']);
  assertString(path, 'importTree takes a path');
  const text = importText(filesHere().read(path, 'import'), VOCABULARIES, choicesOf(path, options));
  return parse(text, { file: `${baseName(path)}.bt` });
}

/** @internal */
export function choicesOf(path: string, { world, names = {}, kind }: ImportOptions): ImportChoices {
  if (kind !== undefined && !TREE_KINDS.includes(kind))
    throw new InputError(`kind is ${listed(TREE_KINDS, 'or')}.`);
  const pairs = Object.entries<unknown>(names).map(
    ([theirs, ours]) => [theirs, String(ours)] as const,
  );
  return importChoices(filesHere(), path, { world, names: pairs, kind }, '.');
}

/** A script may change its folder between calls. @internal */
export function filesHere(): Files {
  return createFiles({ folder: process.cwd(), confined: false });
}

/** Plain JavaScript has no compiler to catch a mistyped option, which would be passed over in silence. @internal */
export function assertKnown<Options extends object>(
  options: Options,
  known: readonly (keyof Options & string)[],
): void {
  const stray = Object.keys(options).find((key) => !known.some((each) => each === key));
  if (stray === undefined) return;
  const nearest = nearestName(stray, known);
  const advice = nearest ? `Did you mean "${nearest}"?` : `Choose ${listed(known, 'or')}.`;
  throw new InputError(`Unknown option "${shortened(stray)}". ${advice}`);
}

/** Gives the id, if it could be one. @internal */
export function assertId(of: string, id: number): number {
  if (Number.isInteger(id)) return id;
  throw new InputError(`Give the ${of}'s id, as a whole number.`);
}

/** @internal */
export function assertString(value: unknown, wanted: string): void {
  if (typeof value !== 'string') throw new InputError(`${wanted}, as a string.`);
}
