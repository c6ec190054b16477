import { groupBy } from '../collections';
import { InputError } from '../errors';
import { type Node, taskNameAt } from '../language/program/node';
import { type TypeName, UNTYPED } from '../language/vocabulary/vocabulary';
import { type Blackboard, type Entry, namedEntriesOf } from '../tasks/blackboard';
import { type KeyUse, keyUsesAt } from '../tasks/key-uses';
import { isOwnNode, ownNodeOf } from '../tasks/own/own-nodes';
import { plainValueOf, shownValue, type Value } from '../tasks/values';
import { didYouMean, listed, shortened } from '../wording';

/** A name that is made from its own last value would otherwise grow with every tick. */
const LONGEST_NAME = 200;

/** The value of a reading or an output that has been given none: 0, true, or a thing that is named after the call. */
export function standIn(type: TypeName, name: string, given: readonly Value[]): Value {
  if (type === 'number') return 0;
  if (type === 'condition') return true;
  const id = given.length > 0 ? `${name}(${given.map(plainValueOf).join(', ')})` : name;
  return type === 'text' || type === UNTYPED ? id : { type, id: id.slice(0, LONGEST_NAME) };
}

/** Whether the tree's own course depends on the value, as it does not on what a stub is given. */
function isNeeded({ does, owner, slot }: KeyUse): boolean {
  if (does === 'writes' || does === 'erases') return false;
  const task = taskNameAt(owner);
  if (task)
    return task !== 'SetBlackboard' && task !== 'WasEntryUpdated' && slot?.written !== 'var';
  const own = owner.kind === 'call' ? ownNodeOf(owner.fn) : undefined;
  return own?.reads?.includes(slot?.label ?? '') === true;
}

/** A value that a use could not refuse, unless any text would do. */
function valueFor({ owner, slot, child, mention }: KeyUse): Value | undefined {
  if (mention && child.kind === 'text') {
    const [before, after] = [child.value.slice(0, mention.at), child.value.slice(mention.at)];
    const meetsText =
      /['"]\s*(?:[=!]=|\.\.|\+)\s*$/.test(before) ||
      /^[@\w]+\s*(?:[=!+]?=|\.\.|\+)\s*['"]/.test(after);
    return meetsText ? undefined : 0;
  }
  // With a count of 0, a loop would pass its child by.
  if (slot?.type === 'number' || slot?.label === 'queue' || !taskNameAt(owner)) return 1n;
  return slot?.type === 'condition' ? true : slot?.options?.[0];
}

/** What a tree on the bench does with the keys that nothing declares, whose types only their uses show. */
export class BenchKeys {
  private readonly nodes: [Node, Blackboard][] = [];
  private byEntry: ReadonlyMap<Entry, readonly KeyUse[]> | undefined;

  constructor(private readonly root: Blackboard) {}

  /** Is told of each node as the tree is built. As in the library, a key in any port exists from the start. */
  meet(node: Node, board: Blackboard): void {
    this.nodes.push([node, board]);
    if (!taskNameAt(node)) for (const { entry } of keyUsesAt(node, board)) entry.namedInOwnPort();
  }

  /** What a stub that succeeds leaves in an entry which has no value. `port` names it. */
  outputFor(entry: Entry, port: string): Value {
    return this.demandOn(entry) ?? standIn(entry.type, port, []);
  }

  /** The names of the keys that the tree needs and gives no value, so that only a program could have. */
  unset(): string[] {
    return namedEntriesOf(this.root).flatMap(([name, entry]) => {
      const uses = this.usesOf(entry);
      const isMade = uses.some(
        ({ does, owner }) =>
          (does === 'assigns' && entry.exists) || (does === 'writes' && !isGuessed(owner)),
      );
      return entry.value === undefined && !isMade && uses.some(isNeeded) ? [name] : [];
    });
  }

  /** A sentence for each value that a stub makes up, and that decides something. */
  assumptions(): string[] {
    return namedEntriesOf(this.root).flatMap(([name, entry]) => {
      const value = entry.value === undefined ? this.demandOn(entry) : undefined;
      const { owner } =
        this.usesOf(entry).find((use) => use.does === 'writes' && isStub(use.owner)) ?? {};
      if (value === undefined || owner?.kind !== 'call') return [];
      return `${owner.fn.name} writes ${shownValue(value)} to ${name} when it succeeds, unless that has a value.`;
    });
  }

  nameOf(entry: Entry): string {
    return namedEntriesOf(this.root).find(([, each]) => each === entry)?.[0] ?? entry.name;
  }

  private demandOn(entry: Entry): Value | undefined {
    const [first] = this.usesOf(entry).filter(isNeeded);
    return first && valueFor(first);
  }

  private usesOf(entry: Entry): readonly KeyUse[] {
    if (entry.isDeclared) return [];
    this.byEntry ??= groupBy(
      this.nodes.flatMap(([node, board]) => keyUsesAt(node, board)),
      (use) => use.entry,
    );
    return this.byEntry.get(entry) ?? [];
  }
}

const isStub = (node: Node): boolean =>
  node.kind === 'call' && !taskNameAt(node) && !isOwnNode(node.fn);

const isGuessed = (node: Node): boolean =>
  node.kind === 'call' && ownNodeOf(node.fn)?.isGuess === true;

/** The entries that a user means: one by its full name, or else those of that name in every SubTree. */
export function entriesNamed(key: string, root: Blackboard): Entry[] {
  const named = namedEntriesOf(root);
  const lower = key.toLowerCase();
  const found = [
    named.filter(([name]) => name === key),
    named.filter(([name]) => name.toLowerCase() === lower),
    named.filter(([, { name }]) => name === key),
  ].find(({ length }) => length > 0);
  if (found) return found.map(([, entry]) => entry);
  const names = [...new Set(named.map(([, { name }]) => name))];
  const advice = didYouMean(key, names) ?? `It has ${shortened(listed(names), 200) || 'none'}.`;
  throw new InputError(`The tree has no var called "${shortened(key)}" to set. ${advice}`);
}
