import { groupBy } from '../../collections';
import { type TaskName, taskNameOf } from '../vocabulary/tasks';
import type { TypeName } from '../vocabulary/vocabulary';
import type { Choice } from './choices';

/** The built-in tasks that most trees are made of, in the order in which they are offered. */
const EVERYDAY: readonly TaskName[] = [
  'Sequence',
  'Fallback',
  'ReactiveSequence',
  'ReactiveFallback',
  'SequenceWithMemory',
  'Parallel',
  'Inverter',
  'ForceSuccess',
  'Repeat',
  'RetryUntilSuccessful',
  'Timeout',
  'Cooldown',
  'While',
  'Sleep',
];

const placeOf = ({ fn }: Choice): number => {
  const name = fn && taskNameOf(fn);
  return name ? EVERYDAY.indexOf(name) : EVERYDAY.length;
};

/** Whether it is one of the many built-in tasks that few trees need. */
export function isRare(choice: Choice): boolean {
  return placeOf(choice) < 0;
}

/** A slot's usual values, the file's own names, the everyday tasks, then the other functions, and last the rare tasks. */
export function commonFirst(choices: readonly Choice[]): Choice[] {
  const rankOf = (choice: Choice): number => {
    if (choice.kind === 'literal' && choice.type !== 'condition') return -2;
    if (choice.kind !== 'function' && choice.kind !== 'literal') return -1;
    if (isRare(choice)) return 2 * EVERYDAY.length;
    return placeOf(choice) + Number(choice.type !== 'task') + Number(choice.type === 'condition');
  };
  return choices.toSorted((a, b) => rankOf(a) - rankOf(b));
}

export interface Group {
  /** In the plural, such as "decorators". */
  readonly heading: string;
  readonly choices: readonly Choice[];
}

const TASK_KINDS = ['control', 'decorator', 'task'];

/** Choices by their type, and tasks by their role. A tree of actions has the tasks last. */
export function groupsOf(
  choices: readonly Choice[],
  types: readonly TypeName[],
  tasksFirst: boolean,
): Group[] {
  const byKind = groupBy(commonFirst(choices), ({ fn, type }) =>
    fn?.role === 'attachment' ? 'decorator' : (fn?.role ?? type),
  );
  const others = [...new Set([...types, ...byKind.keys()])].filter(
    (kind) => !TASK_KINDS.includes(kind),
  );
  return (tasksFirst ? [...TASK_KINDS, ...others] : [...others, ...TASK_KINDS]).flatMap((kind) => {
    const members = byKind.get(kind);
    return members ? { heading: `${kind}s`, choices: members } : [];
  });
}
