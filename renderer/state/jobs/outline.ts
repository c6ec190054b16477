import type { SectionDiff } from '#core/analysis/diff/programs';
import type { DiffKind, NodeDiff } from '#core/analysis/diff/trees';
import { required } from '#core/errors';
import { type Node, sizeOf, slotIn, walk } from '#core/language/program/node';
import { labelIn } from '#core/language/program/print';
import { portWord } from '#core/language/vocabulary/variants';
import { isBehaviourType, type Slot } from '#core/language/vocabulary/vocabulary';

/** A node's label, or with no type what stands between labels. */
export interface Word {
  readonly text: string;
  readonly type?: Node['type'];
}

/** A line of the structural diff: a heading, one node, or a whole subtree. */
export type OutlineRow =
  | { readonly title: string }
  | {
      readonly kind: DiffKind;
      readonly depth: number;
      /** The slot that it fills, where that says more than its order does. */
      readonly slot?: string;
      readonly words: readonly Word[];
      /** What a changed node was. */
      readonly was?: Word;
      readonly moved: boolean;
      /** In nodes, of a subtree that is cut short. */
      readonly size?: number;
    };

/** A subtree of up to this many nodes, with no branch in it, reads better on one line. */
const MOST_ON_A_LINE = 8;
const MOST_WORDS = 12;

function fitsALine(node: Node): boolean {
  if (sizeOf(node) > MOST_ON_A_LINE) return false;
  let actions = 0;
  walk(node, ({ type }) => (actions += Number(isBehaviourType(type))));
  return actions <= 2;
}

export function outlineOf(sections: readonly SectionDiff[], foldSame: boolean): OutlineRow[] {
  const rows: OutlineRow[] = [];
  const add = (entry: NodeDiff, depth: number, slot?: Slot): void => {
    const { kind, before, after, moved, uniform, children } = entry;
    const node = required(after ?? before);
    const whole =
      uniform && (kind === 'same' && foldSame ? true : kind !== 'changed' && fitsALine(node));
    const size = whole ? sizeOf(node) : 1;
    rows.push({
      kind,
      depth,
      slot: slot?.named ? portWord(slot) : slot?.label,
      words: whole ? wordsOf(node, slot, { left: MOST_WORDS }) : [wordOf(node, slot)],
      was: kind === 'changed' && before ? wordOf(before, slot) : undefined,
      moved,
      size: size > MOST_WORDS ? size : undefined,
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
function slotOf(parent: Node | undefined, place: number): Slot | undefined {
  const slot = parent && slotIn(parent, place);
  if (!parent || slot?.named || slot?.unit) return slot;
  const isList = parent.kind === 'call' && parent.fn.repeats !== undefined;
  return isList || parent.children.length < 2 ? undefined : slot;
}

function wordOf(node: Node, slot?: Slot): Word {
  return { text: labelIn(node, slot), type: node.type };
}

/** A subtree as text, cut short when `budget` runs out. */
function wordsOf(node: Node, own: Slot | undefined, budget: { left: number }): Word[] {
  budget.left--;
  if (node.children.length === 0) return [wordOf(node, own)];
  const words = [{ text: '(' }, wordOf(node)];
  for (const [place, child] of node.children.entries()) {
    if (budget.left <= 0) return [...words, { text: ' …)' }];
    const slot = slotIn(node, place);
    words.push(
      { text: slot?.named ? ` ${portWord(slot)} ` : ' ' },
      ...wordsOf(child, slot, budget),
    );
  }
  return [...words, { text: ')' }];
}
