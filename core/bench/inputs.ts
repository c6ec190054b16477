/** From a tick on, a leaf has other answers, or before that tick a `var` is given a value. */
export interface BenchChange {
  /** From 1. */
  readonly tick: number;
  readonly of: 'stub' | 'var';
  readonly name: string;
  /** As the user typed it, so that it still makes sense after an edit of the tree. */
  readonly text: string;
}

/** All that a user gives the bench. With a tree, it decides every tick. */
export interface BenchInputs {
  readonly ticks: number;
  /** It is a turn of the tree's world unless given. */
  readonly periodMs?: number;
  /** Which of the file's trees is ticked, from 0. */
  readonly member: number;
  /** In the order of their ticks. */
  readonly changes: readonly BenchChange[];
}

type Target = Pick<BenchChange, 'of' | 'name'>;

const isFor = (change: Target, { of, name }: Target): boolean =>
  change.of === of && change.name === name;

/** The latest change of a leaf or a `var`, up to a tick. */
export function changeInForce(
  { changes }: BenchInputs,
  target: Target,
  tick: number,
): BenchChange | undefined {
  return changes.findLast((change) => isFor(change, target) && change.tick <= tick);
}

export function withoutChange(inputs: BenchInputs, gone: Omit<BenchChange, 'text'>): BenchInputs {
  const changes = inputs.changes.filter((each) => each.tick !== gone.tick || !isFor(each, gone));
  return { ...inputs, changes };
}

/** It replaces any change of the same thing on the same tick. */
export function withChange(inputs: BenchInputs, change: BenchChange): BenchInputs {
  const changes = [...withoutChange(inputs, change).changes, change];
  return { ...inputs, changes: changes.toSorted((a, b) => a.tick - b.tick) };
}

/** Where two are of the same thing on the same tick, the later in the list stays. */
export function withChanges(inputs: BenchInputs, changes: readonly BenchChange[]): BenchInputs {
  return changes.reduce(withChange, { ...inputs, changes: [] });
}

/** As a POSIX shell reads it. */
export function shellWord(word: string): string {
  return /^[\w%+,./:@-][\w%+,./:=@-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The command that gives the same ticks. There is none if an input changes after the first. An XML tree goes by its `id`. */
export function tickCommandOf(path: string, inputs: BenchInputs, id?: string): string | undefined {
  const { ticks, periodMs, member, changes } = inputs;
  if (changes.some(({ tick }) => tick > 1)) return undefined;
  const words = [
    path.startsWith('-') ? `./${path}` : path,
    '--ticks',
    String(ticks),
    ...(periodMs === undefined ? [] : ['--period', `${periodMs}ms`]),
    ...(id === undefined ? [] : ['--tree', id]),
    ...(member === 0 || id !== undefined ? [] : ['--member', String(member + 1)]),
    ...changes.flatMap(({ of, name, text }) => [
      of === 'stub' ? '--stub' : '--set',
      `${name}=${text}`,
    ]),
  ];
  return `espalier tick ${words.map(shellWord).join(' ')}`;
}
