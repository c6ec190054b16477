import type { Batch, LiveTree, Orders, Report } from '#core/live/protocol';

const MOST_TREES = 64;
/** A browser lets a tab that is out of sight report once a second. */
const SILENT_MS = 4000;
const ANSWER_MS = 8000;

/** An agent of a linked tree. */
export interface Watched {
  readonly tree: string;
  readonly agent: number;
}

export type GameNews =
  { readonly trees: readonly LiveTree[] } | { readonly tree: string; readonly batch: Batch };

interface Edit {
  readonly id: number;
  readonly text: string;
  readonly settle: (refusal: string | undefined) => void;
  isSent: boolean;
}

interface Linked {
  tree: LiveTree;
  readonly silence: NodeJS.Timeout;
  /** In order. The game is given one at a time. */
  edits: Edit[];
}

/** The trees that games are reporting on, and what each is to be told next. */
export class Games {
  watched: Watched | undefined;
  private readonly linked = new Map<string, Linked>();
  private edits = 0;

  constructor(private readonly tell: (news: GameNews) => void) {}

  get trees(): LiveTree[] {
    return Array.from(this.linked.values(), ({ tree }) => tree);
  }

  answer({ batch, answer, agents, ...rest }: Report): Omit<Orders, 'version'> | undefined {
    const { id } = rest;
    const known = this.linked.get(id);
    const watch = this.watched?.tree === id ? this.watched.agent : undefined;
    if (batch && batch.agent === watch) this.tell({ tree: id, batch });
    if (!known && !agents) return { watch, wantsAgents: true };
    if (!known && this.linked.size >= MOST_TREES) return undefined;
    const tree = { ...rest, agents: agents ?? known?.tree.agents ?? [] };
    const hasChanged = agents || !isSame(tree, known?.tree);
    const linked = known ?? { tree, silence: this.silenceOf(id), edits: [] };
    this.linked.set(id, Object.assign(linked, { tree }));
    linked.silence.refresh();
    if (hasChanged) this.tell({ trees: this.trees });
    linked.edits.find((each) => each.id === answer?.edit)?.settle(answer?.refusal);
    const [edit] = linked.edits;
    if (!edit || edit.isSent) return { watch };
    edit.isSent = true;
    return { watch, edit: { id: edit.id, text: edit.text } };
  }

  /** Resolves to why the game did not take an export, if it did not. */
  send(tree: string, text: string): Promise<string | undefined> {
    const linked = this.linked.get(tree);
    if (!linked) return Promise.resolve('The game is no longer linked.');
    return new Promise((resolve) => {
      const timer = setTimeout(() => edit.settle('The game did not answer.'), ANSWER_MS);
      const settle = (refusal: string | undefined): void => {
        clearTimeout(timer);
        linked.edits = linked.edits.filter((each) => each !== edit);
        resolve(refusal);
      };
      const edit = { id: ++this.edits, text, settle, isSent: false };
      linked.edits.push(edit);
    });
  }

  clear(): void {
    for (const id of this.linked.keys()) this.drop(id);
  }

  private silenceOf(id: string): NodeJS.Timeout {
    return setTimeout(() => this.drop(id), SILENT_MS);
  }

  private drop(id: string): void {
    const { silence, edits = [] } = this.linked.get(id) ?? {};
    clearTimeout(silence);
    for (const edit of edits) edit.settle('The game stopped answering.');
    this.linked.delete(id);
    this.tell({ trees: this.trees });
  }
}

function isSame(tree: LiveTree, before: LiveTree | undefined): boolean {
  const fields = ['file', 'fingerprint', 'count', 'notice'] as const;
  return fields.every((field) => tree[field] === before?.[field]);
}
