import { type Node, remapsVar, slotIn } from '../language/program/node';
import type { Mention } from '../language/script/expression';
import { mentionsIn } from '../language/script/parse';
import type { Slot } from '../language/vocabulary/vocabulary';
import { originOf } from '../language/xml/origins';
import type { Blackboard, Entry } from './blackboard';

type Tree<N> = Node & { readonly children: readonly N[] };

/** One place where a node names an entry of its blackboard. */
export interface KeyUse<N = Node> {
  readonly entry: Entry;
  /** A script's `=` `assigns`, which needs the entry to exist, and its `+=` `updates`, which needs a value. */
  readonly does: 'reads' | 'writes' | 'assigns' | 'updates' | 'erases';
  readonly owner: N;
  readonly slot: Slot | undefined;
  /** The owner's child that names it, or that is the script which does. */
  readonly child: N;
  readonly mention?: Mention;
}

/** The key that a port writes to. Version 3 of BehaviorTree.CPP also takes one that has no braces. */
export function keyWrittenBy(child: Node): string | undefined {
  if (child.kind === 'reference') return child.name;
  const isBare = child.kind === 'text' && originOf(child)?.file.version === 3;
  return isBare ? child.value || undefined : undefined;
}

function actOf({ name, at, reads, writes }: Mention, script: string): KeyUse['does'] {
  if (!writes) return 'reads';
  if (reads) return 'updates';
  return /^\s*:=/.test(script.slice(at + name.length)) ? 'writes' : 'assigns';
}

/** The uses in one node's own ports and scripts. A SubTree's ports only join two blackboards, and are none. */
export function keyUsesAt<N extends Tree<N>>(owner: N, board: Blackboard): KeyUse<N>[] {
  const children: readonly N[] = owner.children;
  return children.flatMap((child, index): KeyUse<N>[] => {
    const slot = slotIn(owner, index);
    const site = { owner, slot, child };
    if (owner.kind === 'call' && slot && remapsVar(owner.fn, slot)) return [];
    if (child.kind === 'text' && child.type === 'script') {
      return mentionsIn(child.value).map((mention) => ({
        ...site,
        entry: board.entry(mention.name),
        does: actOf(mention, child.value),
        mention,
      }));
    }
    const read = child.kind === 'reference' && child.to === 'var' ? child.name : undefined;
    const key = slot?.direction ? keyWrittenBy(child) : read;
    if (!key) return [];
    const does = !slot?.direction ? 'reads' : slot.direction === 'erase' ? 'erases' : 'writes';
    return [{ ...site, entry: board.entry(key), does }];
  });
}
