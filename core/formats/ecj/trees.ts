import type { InputError } from '../../errors';
import { lineEnd } from '../../language/edits/lines';
import { refusal, type SourceFile } from '../../language/syntax/diagnostics';
import { decimalValue } from '../../language/syntax/syntax';
import { LIMITS } from '../../limits';
import { grouped, shortened } from '../../wording';
import type { ImportedNode } from '../imported-tree';
import { decoded } from './values';

/** Where a tree may be: from the end of its `Tree 0:` to the next line that ECJ starts a part with. */
export interface TreePlace {
  readonly start: number;
  readonly end: number;
}

/** Gives our word for a name of ECJ's, and hears where it stands. */
export type Translate = (name: string, at: number, children: number) => string;

interface OpenNode {
  readonly name: string;
  readonly at: number;
  readonly children: ImportedNode[];
}

const TOKEN = /[()]|[^\s()]+/g;

function styleRefusal(source: SourceFile, at: number, style: string): InputError {
  return refusal(
    source,
    at,
    `This tree is in ECJ's "${style}" print style, which Espalier does not read. Run ECJ with gp.tree.print-style = lisp.`,
  );
}

/** Reads a tree by its brackets alone, since ECJ wraps lines anywhere. */
export function readTree(
  source: SourceFile,
  { start, end }: TreePlace,
  translate: Translate,
): ImportedNode {
  const text = source.text.slice(start, end);
  const open: OpenNode[] = [];
  let opening: number | undefined;
  let nodes = 0;
  const importedOf = ({ name, at, children }: OpenNode): ImportedNode => {
    const word = constantOf(source, name, at) ?? translate(name, at, children.length);
    return { word, at, children };
  };

  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const at = start + index;
    let done: OpenNode | undefined;
    if (nodes === 0 && token === 'digraph') throw styleRefusal(source, at, 'dot');
    if (nodes === 0 && /^\\(?:begin|gpbox|chunk)/.test(token))
      throw styleRefusal(source, at, 'latex');
    if ((token.endsWith(',') && open.length > 0) || (token === '(' && opening !== undefined))
      throw styleRefusal(source, at, 'c');

    if (token === '(') opening = at;
    else if (token === ')') {
      if (opening !== undefined) throw refusal(source, opening, 'These brackets are empty.');
      done = open.pop();
      if (!done) throw refusal(source, at, 'This ")" has no matching "(".');
    } else {
      if (++nodes > LIMITS.nodes)
        throw refusal(
          source,
          at,
          `The tree has more than the limit of ${grouped(LIMITS.nodes)} nodes.`,
        );
      if (open.length === LIMITS.depth)
        throw refusal(source, at, `The tree is deeper than the limit of ${LIMITS.depth} nodes.`);
      const node = { name: token, at, children: [] };
      if (opening === undefined) done = node;
      else open.push(node);
      opening = undefined;
    }
    if (!done) continue;
    const parent = open.at(-1);
    if (parent) parent.children.push(importedOf(done));
    else {
      assertEnded(source, text, index + token.length, start);
      return importedOf(done);
    }
  }
  const [outermost] = open;
  if (outermost)
    throw refusal(
      source,
      outermost.at,
      `The "(" before ${shortened(outermost.name)} is never closed.`,
    );
  throw refusal(source, opening ?? start, 'A tree should follow here.');
}

/** Free text may follow a tree, but not on its line, and not as more brackets. */
function assertEnded(source: SourceFile, text: string, treeEnd: number, start: number): void {
  const next = treeEnd + text.slice(treeEnd).search(/\S|$/);
  if (text[next] === ')') throw refusal(source, start + next, 'This ")" has no matching "(".');
  if (next < lineEnd(text, treeEnd)) {
    const isLisp =
      /^\s*\(/.test(text) && /^[^,]*\)\s*$/.test(text.slice(next, lineEnd(text, next)));
    if (!isLisp) throw styleRefusal(source, start + next, 'c');
  } else if (text[next] !== '(') return;
  throw refusal(
    source,
    start + next,
    'The tree has ended before this. It may have a ")" too many.',
  );
}

/** The word for a bare number or a `Name[encoded]`. A name has none. */
function constantOf(source: SourceFile, token: string, at: number): string | undefined {
  const bracket = token.endsWith(']') ? token.indexOf('[') : -1;
  const code = bracket > 0 ? token.slice(bracket + 1, -1) : undefined;
  if (code === 'T' || code === 'F') return String(code === 'T');
  // ECJ's own examples have plain functions such as ARG[0].
  const value = code?.includes('|') ? decoded(code) : decimalValue(token);
  if (value === undefined) return undefined;
  if (Number.isFinite(value)) return String(value);
  throw refusal(
    source,
    at,
    `${shortened(token, 60)} ${typeof value === 'string' ? value : 'is not a finite number'}.`,
  );
}
