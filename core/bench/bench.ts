import { InputError, required } from '../errors';
import type { HoleRule } from '../language/checking/document';
import { type Node, slotIn } from '../language/program/node';
import { expand, type Program } from '../language/program/program';
import { builtinOf } from '../language/vocabulary/builtins';
import { baseOf } from '../language/vocabulary/variants';
import { type FunctionSpec, UNTYPED } from '../language/vocabulary/vocabulary';
import { fold } from '../random';
import { Blackboard } from '../tasks/blackboard';
import { keyUsesAt } from '../tasks/key-uses';
import { ownNodeOf } from '../tasks/own/own-nodes';
import type { Host, Kind, Ports, Reader } from '../tasks/ports';
import { type Behaviour, FAILURE, RUNNING, type Status, SUCCESS } from '../tasks/task';
import { TaskTree } from '../tasks/task-tree';
import { plainValueOf, type Thing, type Value } from '../tasks/values';
import { Compiler, type Engine, type Probe } from '../worlds/controllers/compiler';
import { controlFunctions } from '../worlds/controllers/control';
import {
  type Actor,
  type Call,
  type Evaluator,
  FALSE,
  type Implementation,
  MISSING,
  type TaskImplementation,
  TRUE,
} from '../worlds/controllers/evaluator';
import { Plan, WAIT } from '../worlds/controllers/plan';
import {
  fractionOf,
  keyOf,
  purposeOf,
  TASK_ROLL,
  turnRoll,
} from '../worlds/controllers/random-streams';
import { type Identities, Numbering } from '../worlds/controllers/vars';
import { assumptionsIn } from './assumptions';
import { type Given, givenReader } from './given';
import { BenchKeys, standIn } from './keys';
import { type Answer, type Answers, isReading, SUCCEEDS } from './stubs';

export interface StubCall {
  readonly node: Node;
  readonly name: string;
  /** A letter, a reading's value, or `halt`. */
  readonly answer: string;
  /** What its inputs held, if it has any. */
  readonly given?: Given;
}

export interface BenchTick {
  readonly status: Status;
  /** The stubs that were ticked and halted, in order. A reading is listed only if it has been given answers. */
  readonly calls: readonly StubCall[];
}

export interface BenchOptions {
  /** The time between two ticks. It is a turn of the tree's world unless given. */
  readonly periodMs?: number;
  readonly seed?: number;
  /** Which of the file's trees to tick, from 0. */
  readonly member?: number;
  readonly probe?: Probe<Actor>;
}

type CallNode = Node & { readonly fn: FunctionSpec };

/** One place where a stub is called. */
interface Leaf {
  /** The values of the inputs that it cannot do without, unless one is missing. */
  readonly readArguments: () => Value[] | undefined;
  readonly answer: () => Answer;
}

export const ON_BENCH: HoleRule = { allowsEmptyPorts: true };

const CONTROL = controlFunctions<Actor>();
const STATUSES = { S: SUCCESS, F: FAILURE, M: FAILURE, R: RUNNING } as const;
const TRUTHS = { S: TRUE, F: FALSE, M: MISSING, R: TRUE } as const;
/** A planned step that is a stub which is still running. Its target is its place in `running`. */
const STUB_STEP = 1;

/** Ticks a tree with no world. Stubs stand in for the world's functions, and no action takes a turn. */
export class Bench implements Actor, Host, Engine<Actor> {
  readonly board: Blackboard;
  readonly keys: BenchKeys;
  readonly plan = new Plan();
  /** Its turn is the number of the latest tick. */
  readonly episode = { turn: 0 };
  private readonly tree: TaskTree;
  private readonly compiler: Compiler<Actor>;
  private readonly periodMs: number;
  private readonly key: number;
  private readonly stubs = new Map<string, { readonly answers: Answers; given: number }>();
  private readonly things = new Numbering<Thing['id']>();
  private calls: StubCall[] = [];
  /** The stubs that the action which is deciding has left running. */
  private running: CallNode[] = [];
  private draws = 0;

  constructor(program: Program, { periodMs, seed = 1, member = 0, probe }: BenchOptions = {}) {
    const root = (probe?.trees ?? expand(program))[member];
    if (!root) throw new InputError(`The file has no tree number ${member + 1}.`);
    this.periodMs = periodMs ?? program.vocabulary.turnMs;
    this.key = keyOf(seed, 0, member);
    this.board = Blackboard.of(program);
    this.keys = new BenchKeys(this.board);
    probe?.observe?.(root, this.board);
    this.compiler = new Compiler(this, probe);
    this.tree = new TaskTree(root, this.board, this);
    probe?.attach?.(this.tree, this.board, () => this);
  }

  /** Gives a function the answers to its next calls, from the first. */
  stub(name: string, answers: Answers): void {
    this.stubs.set(name, { answers, given: 0 });
  }

  /** What it takes for granted of the user's own code, given the stubs and values that it has so far. */
  assumptions(): string[] {
    const ofNodes = assumptionsIn(this.tree.root.node, (name) => this.stubs.has(name));
    return [...ofNodes, ...this.keys.assumptions()];
  }

  /** As BehaviorTree.CPP's `tickExactlyOnce`. */
  tick(): BenchTick {
    const calls: StubCall[] = (this.calls = []);
    this.draws = 0;
    return { status: this.tree.tick(this.episode.turn++ * this.periodMs), calls };
  }

  roll(purpose: number): number {
    return fold(turnRoll(this.key, this.episode.turn), purpose);
  }

  ownKindOf(fn: FunctionSpec): Kind | undefined {
    return ownNodeOf(fn)?.kind;
  }

  random(): number {
    return fractionOf(fold(this.roll(TASK_ROLL), this.draws++));
  }

  met({ node, board }: Ports): void {
    this.keys.meet(node, board);
  }

  answerFor(node: CallNode): Value | undefined {
    if (!this.stubs.has(node.fn.name)) return undefined;
    const { letter, value } = this.ask(node);
    return value ?? (letter === 'S' || undefined);
  }

  readerOf(node: Node, board: Blackboard): Reader {
    return this.compiler.readerOf(node, board, () => this);
  }

  behaviourOf(node: Node, board: Blackboard): Behaviour {
    if (node.type === 'action') return this.actionOf(node, board);
    const step = this.compiler.stepOf(node, board);
    return {
      tick: (task) => step(this, task),
      halt: ({ status }) => {
        if (status === RUNNING) this.note(node as CallNode, 'halt');
      },
    };
  }

  implementationOf(fn: FunctionSpec): ReturnType<Engine<Actor>['implementationOf']> {
    const builtin = builtinOf(fn);
    const implementation = builtin ? CONTROL[builtin] : this.stubOf(fn);
    return { implementation, purpose: purposeOf(fn.name) };
  }

  identitiesOf(): Identities<Actor> {
    const { things } = this;
    return {
      needs: 0,
      idOf: (_me, number) => required(things.at(number)),
      find: (_me, id) => things.numberOf(id),
    };
  }

  private stubOf(fn: FunctionSpec): Implementation<Actor> | TaskImplementation<Actor> {
    if (fn.type !== 'task') return { needs: 0, compile: (call) => this.evaluatorOf(call) };
    return {
      needs: 0,
      compileTask: (call) => {
        const { readArguments, answer } = this.leafOf(call);
        return (_me, { status }) =>
          status === RUNNING || readArguments() ? STATUSES[answer().letter] : FAILURE;
      },
    };
  }

  private evaluatorOf(call: Call<Actor>): Evaluator<Actor> {
    const node = call.node as CallNode;
    const { name, type } = node.fn;
    const { readArguments, answer } = this.leafOf(call);
    const codec = call.vars.codecOf(type);
    return () => {
      const given = readArguments();
      if (!given) return type === 'action' ? FALSE : codec.encode(this, undefined);
      const { letter, value } = answer();
      if (letter === 'R') this.plan.add(STUB_STEP, this.running.push(node) - 1);
      if (!isReading(node.fn)) return TRUTHS[letter];
      return codec.encode(this, letter === 'S' ? (value ?? standIn(type, name, given)) : undefined);
    };
  }

  private leafOf({ node: written, children, vars, board }: Call<Actor>): Leaf {
    const node = written as CallNode;
    const { fn } = node;
    this.keys.meet(node, board);
    const needed = children.flatMap((evaluate, index) => {
      const { type, label, direction } = required(slotIn(node, index));
      const codec = vars.codecOf(type === UNTYPED ? required(node.children[index]).type : type);
      const isNeeded = !direction && baseOf(fn).slots.some((slot) => slot.label === label);
      return isNeeded ? [{ label, read: () => codec.decode(this, evaluate(this)) }] : [];
    });
    const outputs = keyUsesAt<Node>(node, board).filter(({ slot }) => slot?.direction);
    const readGiven = givenReader(node, board);
    const computed = new Map<string, Value | undefined>();
    return {
      readArguments() {
        const values = needed.map(({ read }) => read());
        for (const [index, { label }] of needed.entries()) computed.set(label, values[index]);
        return values.every((value) => value !== undefined) ? values : undefined;
      },
      answer: () => {
        const answer = this.ask(node, readGiven(computed));
        // What follows a leaf that has succeeded can count on its outputs. A value that the user set stays.
        for (const { entry, slot } of answer.letter === 'S' ? outputs : [])
          entry.write(entry.value ?? this.keys.outputFor(entry, `${fn.name}.${slot?.label}`));
        return answer;
      },
    };
  }

  /** Its steps are the stubs that answered `R` as it decided, and its `Wait`s, which last a tick each. */
  private actionOf(node: Node, board: Blackboard): Behaviour {
    const evaluate = this.compiler.evaluatorOf(node, board);
    let steps: (CallNode | undefined)[] = [];
    const halt = (): void => {
      for (const step of steps.splice(0)) if (step) this.note(step, 'halt');
    };
    return {
      tick: ({ status }) => {
        if (status === RUNNING) {
          const letter = steps[0] ? this.ask(steps[0]).letter : 'S';
          if (letter !== 'R') steps.shift();
          if (letter === 'F') {
            halt();
            return FAILURE;
          }
        } else {
          const { plan } = this;
          plan.clear();
          this.running = [];
          const result = evaluate(this);
          this.compiler.vars.endDecision();
          if (result === FALSE) return FAILURE;
          steps = Array.from({ length: plan.length }, (_, index) =>
            plan.actionAt(index) === WAIT ? undefined : this.running[plan.targetAt(index)],
          );
        }
        return steps.length > 0 ? RUNNING : SUCCESS;
      },
      halt,
    };
  }

  private ask(node: CallNode, given?: Given): Answer {
    const stub = this.stubs.get(node.fn.name);
    const answer = stub?.answers[stub.given++ % stub.answers.length] ?? SUCCEEDS[0];
    const { letter, value } = answer;
    if (stub || !isReading(node.fn))
      this.note(node, value === undefined ? letter : String(plainValueOf(value)), given);
    return answer;
  }

  private note(node: CallNode, answer: string, given?: Given): void {
    this.calls.push({ node, name: node.fn.name, answer, given });
  }
}
