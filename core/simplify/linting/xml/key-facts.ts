import { groupBy } from '../../../collections';
import { required } from '../../../errors';
import { taskNameAt } from '../../../language/program/node';
import type { Models } from '../../../language/xml/models';
import type { Entry } from '../../../tasks/blackboard';
import { nearestName } from '../../../wording';
import type { Access, Accesses } from '../accesses';
import { isOpaque } from './placeholders';
import { declaredPort } from './ports';

/** What a tree does with one entry. */
export interface Key {
  readonly entry: Entry;
  /** Of its name, in lower case, so that `goalPose` and `goal_pose` have the same. */
  readonly words: readonly string[];
  readonly letters: string;
  readonly uses: readonly Access[];
  /** The first use that surely needs a value. */
  readonly read: Access | undefined;
  readonly isWritten: boolean;
  /** It is in a port of unknown direction, or a subtree whose content is not known may write it. */
  readonly mayBeWritten: boolean;
}

export function keysOf({ uses, joints }: Accesses, models: Models): Key[] {
  const isUnknown = ({ owner, slot }: Access): boolean =>
    !taskNameAt(owner) && !declaredPort(owner, slot?.label, models);
  const opaque = [...joints].filter(([, { node }]) => isOpaque(required(node.children.at(-1))));
  const passed = new Set(
    opaque.flatMap(([board, { shared }]) => [...shared.keys()].map((name) => board.entry(name))),
  );
  const open = [
    ...new Set(opaque.flatMap(([, { sharesAll, outer }]) => (sharesAll ? [outer] : []))),
  ];
  return [...groupBy(uses, ({ entry }) => entry)].map(([entry, own]) => {
    const { name, board } = entry;
    const exists = board === board.root || own.some(({ mention }) => !mention);
    const writes = ({ does }: Access): boolean =>
      does === 'writes' || (does === 'assigns' && exists);
    const words = name.split(/_+|(?<=[a-z])(?=[A-Z])/).flatMap((word) => word.toLowerCase() || []);
    return {
      entry,
      words,
      letters: words.join(''),
      uses: own,
      read: own.find((use) => !writes(use) && use.does !== 'erases' && !isUnknown(use)),
      isWritten: entry.exists || own.some(writes),
      mayBeWritten:
        own.some(isUnknown) ||
        passed.has(entry) ||
        open.some((outer) => outer.entry(name) === entry),
    };
  });
}

const stemOf = (word: string): string => word.replace(/(?:s|\d+|[xyz])$/, '');

/** One word differs, by a slip. `pos_x` and `pos_y`, `goal` and `goals`, or `pose` and `pose2` are meant to. */
function isSlipFor({ words: ours }: Key, { words: theirs }: Key): boolean {
  const differs = (word: string, at: number): boolean => word !== theirs[at];
  const at = ours.findIndex(differs);
  if (ours.length !== theirs.length || at !== ours.findLastIndex(differs)) return false;
  const [a = '', b = ''] = [ours[at], theirs[at]];
  const isNear =
    a[0] === b[0] && Math.max(a.length, b.length) >= 4 && nearestName(a, [b]) !== undefined;
  return isNear && stemOf(a) !== stemOf(b);
}

/** The one of a blackboard's keys that a lone one was probably meant to be. */
export function meantBy(key: Key, keys: readonly Key[]): Key | undefined {
  const place = keys.indexOf(key);
  return keys.find((other, at) => {
    if (at === place) return false;
    const isSource =
      !key.isWritten && (other.isWritten || (other.mayBeWritten && !key.mayBeWritten));
    const surplus = other.uses.length - key.uses.length;
    if (other.letters !== key.letters) {
      const isRarer = !key.isWritten && key.uses.length === 1 && surplus > 0;
      return (isSource || isRarer) && isSlipFor(key, other);
    }
    // A leading underscore keeps a key from being shared, and is meant.
    if (key.entry.name.startsWith('_') !== other.entry.name.startsWith('_')) return false;
    if (isSource || key.isWritten !== other.isWritten) return isSource;
    return surplus > 0 || (surplus === 0 && at < place);
  });
}
