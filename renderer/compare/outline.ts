import type { SectionDiff } from '#core/analysis/diff/programs';
import type { DiffKind, NodeDiff } from '#core/analysis/diff/trees';
import { required } from '#core/errors';
import { type Node, sizeOf, walk } from '#core/language/program/node';
import { slotAt } from '#core/language/vocabulary/vocabulary';

/** A line of the structural diff: a heading, one node, or a whole subtree. */
export type OutlineRow =
  | { readonly title: string }
  | {
      readonly kind: DiffKind;
      readonly depth: number;
      /** The label of the slot that it fills. */
      readonly slot?: string;
      readonly node: Node;
      /** What a changed node was. */
      readonly was?: Node;
      readonly moved: boolean;
      /** Its descendants are on this line too. */
      readonly whole: boolean;
    };

/** A subtree of up to this many nodes, with no branch in it, reads better on one line. */
const MOST_ON_A_LINE = 8;

function fitsALine(node: Node): boolean {
  if (sizeOf(node) > MOST_ON_A_LINE) return false;
  let actions = 0;
  walk(node, ({ type }) => (actions += Number(type === 'action')));
  return actions <= 2;
}

export function outlineOf(sections: readonly SectionDiff[], foldSame: boolean): OutlineRow[] {
  const rows: OutlineRow[] = [];
  const add = (entry: NodeDiff, depth: number, slot?: string): void => {
    const { kind, before, after, moved, uniform, children } = entry;
    const node = required(after ?? before);
    const whole =
      uniform && (kind === 'same' && foldSame ? true : kind !== 'changed' && fitsALine(node));
    rows.push({
      kind,
      depth,
      slot,
      node,
      was: kind === 'changed' ? before : undefined,
      moved,
      whole,
    });
    if (whole) return;
    const places = { before: 0, after: 0 };
    for (const child of children) {
      const [old, fresh] = (['before', 'after'] as const).map((side) =>
        holds(child, side) ? slotOf(entry[side], places[side]++) : undefined,
      );
      add(child, depth + 1, child.after ? (fresh ?? old) : (old ?? fresh));
    }
  };
  for (const { title, roots } of sections) {
    if (sections.length > 1) rows.push({ title });
    for (const root of roots) add(root, 0);
  }
  return rows;
}

/** Whether one side has a node here, or lower down where the other side wraps it. */
function holds(entry: NodeDiff, side: 'before' | 'after'): boolean {
  return entry[side] !== undefined || !entry.uniform;
}

/** The slots of a list say nothing that their order does not. */
function slotOf(parent: Node | undefined, place: number): string | undefined {
  if (parent?.kind !== 'call' || parent.fn.repeats || parent.children.length < 2) return undefined;
  return slotAt(parent.fn, place)?.label;
}
