import { contains, type RunningNode, type RunningTree } from './running-tree';
import { STATUS, type Status } from './transitions';

/** A node's new status, other than idle. */
export interface Result {
  readonly step: number;
  readonly node: RunningNode;
  readonly status: Status;
}

/** A leaf's result, where its last was another. */
interface ChangedResult extends Result {
  readonly before: Status;
}

/** The halt of a node and all that ran beneath it, with what the transitions tell of its cause. */
export interface SeenHalt {
  readonly step: number;
  readonly node: RunningNode;
  /** What another child of its parent had just done. */
  readonly after: Result | undefined;
  /** The first leaf in that child to give another result than before. */
  readonly change: ChangedResult | undefined;
}

/** Finds the halts among transitions. A slow halt can fall in the step after its cause. */
export class HaltFinder {
  /** In order. */
  halts: SeenHalt[] = [];
  /** By each node's index: its latest status other than idle, the step of that, and its latest child to have one. */
  private readonly statuses: Status[];
  private readonly steps: number[];
  private readonly latestChildren: (RunningNode | undefined)[];
  /** Those of the latest step to have any. */
  private changes: ChangedResult[] = [];

  constructor({ nodes }: RunningTree) {
    this.statuses = nodes.map(() => STATUS.idle);
    this.steps = nodes.map(() => 0);
    this.latestChildren = nodes.map(() => undefined);
  }

  addResult(step: number, node: RunningNode, status: Status): void {
    const { index, parent, children } = node;
    const before = this.statuses[index] ?? STATUS.idle;
    this.statuses[index] = status;
    this.steps[index] = step;
    if (parent) this.latestChildren[parent.index] = node;
    if (children.length > 0 || before === status || before === STATUS.idle) return;
    if (this.changes[0]?.step !== step) this.changes = [];
    this.changes.push({ step, node, status, before });
  }

  addHalt(step: number, node: RunningNode): void {
    const { halts } = this;
    // The library halts the innermost first.
    const isBeneath = (halt?: SeenHalt): boolean =>
      halt?.step === step && contains(node, halt.node);
    while (isBeneath(halts.at(-1))) halts.pop();
    const isRecent = (result: Result): boolean => result.step >= step - 1;
    const sibling = node.parent && this.latestChildren[node.parent.index];
    const result = sibling && sibling !== node ? this.resultOf(sibling) : undefined;
    const after = result && isRecent(result) ? result : undefined;
    const change =
      after && this.changes.find((each) => isRecent(each) && contains(after.node, each.node));
    halts.push({ step, node, after, change });
  }

  private resultOf(node: RunningNode): Result {
    const { index } = node;
    return { step: this.steps[index] ?? 0, node, status: this.statuses[index] ?? STATUS.idle };
  }
}
