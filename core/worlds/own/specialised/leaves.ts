import { constantIn, type Node } from '../../../language/program/node';
import type { FunctionSpec } from '../../../language/vocabulary/vocabulary';
import { fold } from '../../../random';
import type { Blackboard } from '../../../tasks/blackboard';
import type { Host, Ports, Reader } from '../../../tasks/ports';
import {
  type Behaviour,
  FAILURE,
  RUNNING,
  type Status,
  SUCCESS,
  type Task,
} from '../../../tasks/task';
import { capitalised } from '../../../wording';
import { inputsOf, notAStatus, outputsOf } from '../../agents/engine';
import { fractionOf, TASK_ROLL } from '../../controllers/random-streams';
import { Action } from './actions';
import { allPresent, Expressions } from './expressions';
import { type Member, NO_STEP } from './member';
import { Unsupported } from './source';

/** The host of one agent's `TaskTree`. It writes the leaves, and the values that built-in tasks read. */
export class Leaves implements Host {
  /** The variable that says whether a task of the user's has run on in this turn. */
  readonly isBusy: string;
  readonly random: () => number;
  /** By node, of which each must have only one place in the tree. */
  readonly ports = new Map<Node, Ports>();
  private readonly boards = new Map<Node, Blackboard>();
  private readonly handles = new Map<Node, string>();
  private readonly ticks = new Map<Node, () => Status>();

  constructor(readonly member: Member) {
    const { source } = member;
    this.isBusy = source.variable('false');
    const [drawnOn, draws] = [source.variable('0'), source.variable('0')];
    const roll = source.call(fold, member.roll(TASK_ROLL), `${draws}++`);
    this.random = source.exported(`if (${drawnOn} !== turn) ${drawnOn} = turn, ${draws} = 0;
      return ${source.call(fractionOf, roll)};`);
  }

  met(ports: Ports): void {
    this.ports.set(ports.node, ports);
  }

  readerOf(node: Node, board: Blackboard): Reader {
    this.boards.set(node, board);
    const constant = constantIn(node);
    if (constant !== undefined) return () => constant;
    return this.member.source.exported(`return ${this.expressionsAt(node).valueOf(node)};`);
  }

  behaviourOf(node: Node, board: Blackboard): Behaviour {
    this.boards.set(node, board);
    let run: (() => Status) | undefined;
    const tick = (): Status => (run ??= this.ticks.get(node)!)();
    if (node.type === 'action') return { tick };
    if (node.kind !== 'call') throw new Unsupported();
    const { member } = this;
    const set = member.source.constant(outputsOf({ node, board }));
    const handle = member.source.variable(`{ isStarting: true, set: ${set} }`);
    this.handles.set(node, handle);
    const name = `halt${capitalised(node.fn.name)}`;
    const halt = member.source.exported(
      `if (${member.method(name)}) ${member.call(name, [handle])};`,
    );
    return {
      tick,
      halt({ status }) {
        if (status === RUNNING) halt();
      },
    };
  }

  /** An expression that says whether a condition holds. */
  holds(node: Node): string {
    return `${this.expressionsAt(node).of(node)} === 1`;
  }

  /** Statements that leave a leaf's status in `s`. */
  tickOf(task: Task): string {
    const { node } = task;
    if (node.kind === 'off') return `s = ${FAILURE};`;
    if (node.type === 'condition') return `s = ${this.holds(node)} ? ${SUCCESS} : ${FAILURE};`;
    const self = this.member.source.constant(task);
    if (node.type === 'action') return this.action(node, self);
    if (node.kind !== 'call') throw new Unsupported();
    return this.own(node, node.fn, self);
  }

  /** Readies the leaves of a task that is to be ticked by its own behaviour. */
  exportWithin(task: Task): void {
    const { node, children } = task;
    for (const child of children) this.exportWithin(child);
    if (this.ports.has(node) || node.kind === 'off' || node.type === 'condition') return;
    this.ticks.set(node, this.member.source.exported(`${this.tickOf(task)} return s;`));
  }

  private expressionsAt(node: Node): Expressions {
    return new Expressions(this.member, this.boards.get(node)!);
  }

  private action(node: Node, self: string): string {
    const action = new Action(this.expressionsAt(node), node);
    return `if (${self}.status !== ${RUNNING}) {
        ${action.decision}
        s = !${action.hasSucceeded} ? ${FAILURE} : ${action.hasPlanned} ? ${RUNNING} : ${SUCCESS};
      } else if (${action.hasSteps}) {
        if (${this.member.step} === ${NO_STEP}) ${action.nextStep}
        s = ${RUNNING};
      } else s = ${SUCCESS};`;
  }

  private own(node: Node, fn: FunctionSpec, self: string): string {
    const { member } = this;
    const { source } = member;
    const [handle, answer] = [this.handles.get(node)!, source.local()];
    const inputs = inputsOf(fn).map((input) => ({
      ...input,
      operand: input.index < 0 ? undefined : this.expressionsAt(node).operandAt(node, input.index),
    }));
    const arePresent = allPresent(
      inputs.flatMap(({ operand }) => operand ?? []),
      inputs.flatMap(({ operand, isRequired }) => (isRequired && operand) || []),
    );
    const passed = inputs.map(({ operand, port }) =>
      operand ? operand.forGame : source.constant(port.default),
    );
    return `${handle}.isStarting = ${self}.status !== ${RUNNING};
      if (!${arePresent}) s = ${self}.status === ${RUNNING} ? ${self}.giveUp() : ${FAILURE};
      else if ((${answer} = ${member.call(fn.name, [...passed, handle])}) === 'RUNNING') s = ${RUNNING}, ${this.isBusy} = true;
      else if (${answer} === 'SUCCESS') s = ${SUCCESS};
      else if (${answer} === 'FAILURE') s = ${FAILURE};
      else throw ${source.call(notAStatus, source.constant(node), answer)};`;
  }
}
