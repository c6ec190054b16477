import { getOrInsert } from '../../collections';
import { InputError } from '../../errors';
import { type Node, type NodeWith, sizeOf, walk } from '../program/node';
import type { DeclarationWith, Program } from '../program/program';
import {
  describe,
  refusal,
  type Diagnostic,
  type SourceFile,
  type Span,
} from '../syntax/diagnostics';
import type { DeclarationSite } from '../syntax/forms';
import type { SyntaxFile } from '../syntax/syntax';
import type { XmlProject } from '../xml/document';
import { originOf } from '../xml/origins';
import { isXmlText, XML_ENDING } from '../xml/syntax';

interface Written extends Span {
  /** The node's own word, without its brackets and children. */
  readonly head: Span;
}

/** A node that knows where it is written. Text that could not be understood is a hole. */
export type SourceNode = NodeWith<Written>;

export type SourceDeclaration = DeclarationWith<Written> & DeclarationSite;

/** A parsed tree file. It is a sound `Program` when it has no errors. */
export interface TreeDocument extends Program {
  readonly source: SourceFile;
  readonly syntax: SyntaxFile;
  readonly declarations: readonly SourceDeclaration[];
  readonly trees: readonly SourceNode[];
  readonly diagnostics: readonly Diagnostic[];
  /** If its text is BehaviorTree.CPP's XML, and well formed. */
  readonly xml?: XmlProject;
}

/** Whether its text is XML, well formed or not. In a file that is named as XML, only our own language is not. */
export function isXml({ source }: Pick<TreeDocument, 'source'>): boolean {
  const { file, text } = source;
  return isXmlText(text) || (XML_ENDING.test(file) && !/^\s*[(;]/.test(text));
}

export function errorsOf(document: TreeDocument): Diagnostic[] {
  return document.diagnostics.filter(({ severity }) => severity === 'error');
}

/** Those that leave its trees without a meaning. An include that is missing takes only its own trees away. */
export function fatalErrorsOf(document: TreeDocument): Diagnostic[] {
  return errorsOf(document).filter(({ fault }) => fault?.kind !== 'unread');
}

/** Whether its nodes are all that its text says. Each element of well-formed XML has one, whatever is wrong with it. */
export function isDrawable(document: TreeDocument): boolean {
  return document.xml !== undefined || errorsOf(document).length === 0;
}

/** Throws an `InputError` that lists the document's fatal errors, if it has any. */
export function assertSound(document: TreeDocument): void {
  const errors = fatalErrorsOf(document);
  if (errors.length > 0) throw new InputError(errors.map(describe).join('\n'));
}

/** The error for a fault at a node, or at the copy of one that was run, with its file and line. */
export function refusalAt(
  { source, declarations }: Pick<TreeDocument, 'source' | 'declarations'>,
  node: Node,
  message: string,
): InputError {
  if (!('head' in node)) return new InputError(`${source.file}: ${message}`);
  const origin = originOf(node);
  if (origin) return refusal(origin.file.source, origin.element.start, message);
  const { head } = node as SourceNode;
  let file = source;
  for (const each of declarations) {
    if (each.kind !== 'define') continue;
    walk(each.body, (written) => {
      if (written.head === head) file = each.source;
    });
  }
  return refusal(file, head.start, message);
}

/** The bench ticks an XML tree that has an empty port, as the library does until it reaches that. */
export interface HoleRule {
  readonly allowsEmptyPorts?: boolean;
}

/** Many commands ask after each edit. */
const liveHoles = new WeakMap<TreeDocument, Map<boolean, Diagnostic | undefined>>();

/** The first hole that a tree could reach: one in an `off` branch or an unused `define` is harmless. */
export function firstLiveHole(
  document: TreeDocument,
  { allowsEmptyPorts = false }: HoleRule = {},
): Diagnostic | undefined {
  // Every hole is reported.
  if (document.diagnostics.length === 0) return undefined;
  const known = getOrInsert(liveHoles, document, () => new Map());
  if (!known.has(allowsEmptyPorts))
    known.set(allowsEmptyPorts, searchForHole(document, allowsEmptyPorts));
  return known.get(allowsEmptyPorts);
}

function searchForHole(document: TreeDocument, allowsEmptyPorts: boolean): Diagnostic | undefined {
  const holeIn = new Map<string, Diagnostic | undefined>();
  const search = (node: SourceNode, source: SourceFile): Diagnostic | undefined => {
    if (node.kind === 'off') return undefined;
    if (node.kind === 'reference' && node.to === 'define')
      return holeIn.get(node.name) ?? searchAll(node.children, source);
    if (node.kind === 'hole' && !(allowsEmptyPorts && originOf(node)?.part === 'port')) {
      const message = 'Fill this hole before running the tree.';
      return { source, start: node.start, end: node.end, severity: 'error', message };
    }
    return searchAll(node.children, source);
  };
  const searchAll = (nodes: readonly SourceNode[], source: SourceFile): Diagnostic | undefined => {
    for (const node of nodes) {
      const found = search(node, source);
      if (found) return found;
    }
    return undefined;
  };
  for (const declaration of document.declarations) {
    if (declaration.kind !== 'define') continue;
    holeIn.set(declaration.name, search(declaration.body, declaration.source));
  }
  return searchAll(document.trees, document.source);
}

export function assertHasTrees(document: TreeDocument, verb: string): void {
  if (document.trees.length > 0) return;
  // In XML they tell why, as when it has only models or its includes are missing.
  const causes = document.xml ? document.diagnostics.map(describe) : [];
  throw new InputError([`${document.source.file} holds no tree to ${verb}.`, ...causes].join('\n'));
}

/** The program of a document that an engine can play. Otherwise an `InputError` says why not. */
export function runnable(document: TreeDocument, rule?: HoleRule): Program {
  assertSound(document);
  assertHasTrees(document, 'run');
  const { vocabulary, declarations, trees } = document;
  const hole = firstLiveHole(document, rule);
  if (hole) throw new InputError(describe(hole));
  return { vocabulary, declarations, trees };
}

/** How many stand in a file's own text, or would in a rewriting of it. A name counts as one. */
export function writtenCount(
  document: TreeDocument,
  { declarations, trees }: Program = document,
): number {
  const bodies = declarations.flatMap((each, place) =>
    each.kind === 'define' && document.declarations[place]?.source === document.source
      ? [each.body]
      : [],
  );
  return [...bodies, ...trees].reduce((total, root) => total + sizeOf(root), 0);
}
