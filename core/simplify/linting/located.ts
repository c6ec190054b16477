import { required } from '../../errors';
import type { SourceDeclaration, SourceNode, TreeDocument } from '../../language/checking/document';
import { spanInText } from '../../language/checking/text';
import { hole, type NodeWith } from '../../language/program/node';
import type { Span } from '../../language/syntax/diagnostics';
import { originOf } from '../../language/xml/origins';
import { spanInValue } from '../../language/xml/syntax';

interface Location {
  /** The node's own word, unless that is in a used file. */
  readonly word: Span | undefined;
  /** The word in its parent's slot, which may be the name that stands for it. Likewise. */
  readonly written: Span | undefined;
  /** Its word, or else the name in this file that leads to it. */
  readonly nearest: Span;
}

/**
 * A node of a tree whose `define`s and arguments are written out, and which knows where it came
 * from. A `param` stays a name, since its value is there to be changed.
 */
export type Located = NodeWith<Location>;

/** Where a part of a text or a script is written, whatever is escaped before it. Nothing, if that is in a used file. */
export function spanWithin(text: Located, at: number, length: number): Span | undefined {
  if (text.kind !== 'text' || !text.word) return undefined;
  const origin = originOf(text);
  return origin
    ? spanInValue(origin.file.source.text, text.word, at, length)
    : spanInText(text.word, text.value, at, length);
}

export interface LocatedRoots {
  readonly trees: readonly Located[];
  /**
   * The file's own `define`s that no tree of it uses. The names in them stay names, which a file
   * that uses this one may override.
   */
  readonly unused: readonly Located[];
}

type Define = Extract<SourceDeclaration, { kind: 'define' }>;

/** One use of a `define`. */
interface Frame {
  /** The name in this file that led here, while the text is a used file's. */
  readonly use?: Span;
  readonly given?: ReadonlyMap<string, readonly [SourceNode, Frame]>;
}

export function locatedRoots({ source, declarations, trees }: TreeDocument): LocatedRoots {
  const defines = declarations.filter((each) => each.kind === 'define');
  const byName = new Map<string, Define>();
  for (const define of defines) {
    // One name for another adds no node, so a long chain of them must not be followed at each use.
    const { body } = define;
    const isAlias = !define.slots && body.kind === 'reference' && !body.slots;
    byName.set(define.name, (isAlias ? byName.get(body.name) : undefined) ?? define);
  }
  const used = new Set<Define>();

  function resolve(written: SourceNode, outer: Frame): readonly [SourceNode, Frame] {
    for (let [node, frame] = [written, outer]; ;) {
      if (node.kind === 'lock') node = required(node.children[0]);
      else if (node.kind !== 'reference') return [node, frame];
      else if (node.to === 'argument') {
        const given = frame.given?.get(node.name);
        if (!given) return [node, frame];
        [node, frame] = given;
      } else {
        const define = byName.get(node.name);
        if (!define) return [node, frame];
        used.add(define);
        const { children, head } = node;
        const caller = frame;
        const given = new Map(
          define.slots?.map(({ label }, at) => [label, [required(children[at]), caller] as const]),
        );
        frame = { given, use: define.source === source ? undefined : (caller.use ?? head) };
        node = define.body;
      }
    }
  }

  function locate(written: SourceNode, outer: Frame = {}): Located {
    const [node, frame] = resolve(written, outer);
    const location = {
      word: frame.use ? undefined : node.head,
      written: outer.use ? undefined : written.head,
      nearest: frame.use ?? node.head,
    };
    // Nothing in a branch that is off runs.
    const children =
      node.kind === 'off'
        ? [{ ...hole(node.type), ...location, children: [] }]
        : node.children.map((child) => locate(child, frame));
    return { ...node, ...location, children };
  }

  const located = trees.map((tree) => locate(tree));
  byName.clear();
  const unused = defines.filter((define) => define.source === source && !used.has(define));
  return { trees: located, unused: unused.map(({ body }) => locate(body)) };
}
