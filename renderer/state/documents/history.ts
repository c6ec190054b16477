import { applyChange, difference, type TextEdit } from '#core/language/edits/text-edit';

/** One gesture, as the edit that takes it back. */
interface Step {
  readonly reverse: TextEdit;
  readonly selection: number | undefined;
  /** Steps that follow each other with the same key are one: a burst of typing, a slider's drag. */
  readonly mergeKey: string | undefined;
  readonly group?: Group;
}

/** A gesture that changed several files of a project, which are undone and redone together. */
export interface Group {
  /** By its path, the text in which an undo and a redo leave each file. */
  readonly texts: ReadonlyMap<string, Readonly<Record<'undo' | 'redo', string>>>;
  /** The way in which it was last travelled. */
  way: 'undo' | 'redo';
}

/** The one undo history of a document, whether the graph, the text or a tool changed it. */
export interface History {
  readonly undo: readonly Step[];
  readonly redo: readonly Step[];
}

interface Snapshot {
  readonly text: string;
  readonly selection: number | undefined;
}

export const NO_HISTORY: History = { undo: [], redo: [] };

const MOST_STEPS = 1000;

export function recorded(
  history: History,
  before: Snapshot,
  after: string,
  { mergeKey, group }: Partial<Pick<Step, 'mergeKey' | 'group'>> = {},
): History {
  const last = history.undo.at(-1);
  const merges = last !== undefined && mergeKey !== undefined && last.mergeKey === mergeKey;
  const origin = merges ? applyChange(before.text, [last.reverse]) : before.text;
  const step = {
    reverse: difference(after, origin),
    selection: merges ? last.selection : before.selection,
    mergeKey,
    group,
  };
  return { undo: [...history.undo.slice(-MOST_STEPS, merges ? -1 : undefined), step], redo: [] };
}

/** The history of a file that has lost a group's step, as one does that is closed, with that step next. */
export function rejoined({ undo, redo }: History, group: Group, from: string, to: string): History {
  const step = { reverse: difference(from, to), selection: undefined, mergeKey: undefined, group };
  return group.way === 'undo' ? { undo: [...undo, step], redo } : { undo, redo: [step] };
}

/** The snapshot one step back or forward, if there is one, and the history from there. */
export function travelled(
  history: History,
  way: 'undo' | 'redo',
  now: Snapshot,
): (Snapshot & { history: History; edit: TextEdit }) | undefined {
  const step = history[way].at(-1);
  if (!step) return undefined;
  const text = applyChange(now.text, [step.reverse]);
  const back = {
    reverse: difference(text, now.text),
    selection: now.selection,
    mergeKey: undefined,
    group: step.group,
  };
  const [left, passed] = [
    history[way].slice(0, -1),
    [...history[way === 'undo' ? 'redo' : 'undo'], back],
  ];
  return {
    text,
    selection: step.selection,
    edit: step.reverse,
    history: way === 'undo' ? { undo: left, redo: passed } : { undo: passed, redo: left },
  };
}
