import { InputError, required } from '../errors';
import { type Node, slotIn } from '../language/program/node';
import { labelOf } from '../language/program/print';
import { expand, type Program } from '../language/program/program';
import { builtinOf } from '../language/vocabulary/builtins';
import { type FunctionSpec, type TypeName, UNTYPED } from '../language/vocabulary/vocabulary';
import { fold } from '../random';
import { Blackboard } from '../tasks/blackboard';
import type { Host, Reader } from '../tasks/ports';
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
import { type Answer, type Answers, isReading, SUCCEEDS } from './stubs';

export interface StubCall {
  readonly node: Node;
  readonly name: string;
  /** A letter, a reading's value, or `halt`. */
  readonly answer: string;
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

const CONTROL = controlFunctions<Actor>();
const STATUSES = { S: SUCCESS, F: FAILURE, M: FAILURE, R: RUNNING } as const;
const TRUTHS = { S: TRUE, F: FALSE, M: MISSING, R: TRUE } as const;
/** A planned step that is a stub which is still running. Its target is its place in `running`. */
const STUB_STEP = 1;

/** Ticks a tree with no world. Stubs stand in for the world's functions, and no action takes a turn. */
export class Bench implements Actor, Host, Engine<Actor> {
  readonly board: Blackboard;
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
    probe?.observe?.(root, this.board);
    this.compiler = new Compiler(this, probe);
    this.tree = new TaskTree(root, this.board, this);
    probe?.attach?.(this.tree, this.board, () => this);
  }

  /** Gives a function the answers to its next calls, from the first. */
  stub(name: string, answers: Answers): void {
    this.stubs.set(name, { answers, given: 0 });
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

  random(): number {
    return fractionOf(fold(this.roll(TASK_ROLL), this.draws++));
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
        const readArguments = this.argumentsOf(call);
        const node = call.node as CallNode;
        const outputs = node.fn.slots.flatMap(({ direction, label }, index) =>
          direction
            ? [{ label, entry: call.board.entry(labelOf(required(node.children[index]))) }]
            : [],
        );
        return (_me, { status }) => {
          if (status !== RUNNING && !readArguments()) return FAILURE;
          const { letter } = this.ask(node);
          // What follows a task that has succeeded can count on its outputs. A value that the user set stays.
          for (const { label, entry } of letter === 'S' ? outputs : [])
            entry.write(entry.value ?? standIn(entry.type, `${node.fn.name}.${label}`, []));
          return STATUSES[letter];
        };
      },
    };
  }

  private evaluatorOf(call: Call<Actor>): Evaluator<Actor> {
    const node = call.node as CallNode;
    const { name, type } = node.fn;
    const readArguments = this.argumentsOf(call);
    const codec = call.vars.codecOf(type);
    return () => {
      const given = readArguments();
      if (!given) return type === 'action' ? FALSE : codec.encode(this, undefined);
      const { letter, value } = this.ask(node);
      if (letter === 'R') this.plan.add(STUB_STEP, this.running.push(node) - 1);
      if (!isReading(node.fn)) return TRUTHS[letter];
      return codec.encode(this, letter === 'S' ? (value ?? standIn(type, name, given)) : undefined);
    };
  }

  /** The values of a stub's inputs, unless one that it cannot do without is missing. */
  private argumentsOf({ node, children, vars }: Call<Actor>): () => Value[] | undefined {
    const { fn } = node as CallNode;
    const inputs = children.flatMap((evaluate, index) => {
      const { type, label, direction } = required(slotIn(node, index));
      const codec = vars.codecOf(type === UNTYPED ? required(node.children[index]).type : type);
      const isNeeded = !fn.ports?.some((port) => port.label === label);
      return isNeeded && !direction ? [() => codec.decode(this, evaluate(this))] : [];
    });
    return () => {
      const values = inputs.map((read) => read());
      return values.every((value) => value !== undefined) ? values : undefined;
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

  private ask(node: CallNode): Answer {
    const stub = this.stubs.get(node.fn.name);
    const answer = stub?.answers[stub.given++ % stub.answers.length] ?? SUCCEEDS[0];
    const { letter, value } = answer;
    if (stub || !isReading(node.fn))
      this.note(node, value === undefined ? letter : String(plainValueOf(value)));
    return answer;
  }

  private note(node: CallNode, answer: string): void {
    this.calls.push({ node, name: node.fn.name, answer });
  }
}

/** The value of a reading or an output that has been given none: 0, true, or a thing that is named after the call. */
function standIn(type: TypeName, name: string, given: readonly Value[]): Value {
  if (type === 'number') return 0;
  if (type === 'condition') return true;
  const id = given.length > 0 ? `${name}(${given.map(plainValueOf).join(', ')})` : name;
  return type === 'text' || type === UNTYPED ? id : { type, id: id.slice(0, LONGEST_NAME) };
}

/** A name that is made from its own last value would otherwise grow with every tick. */
const LONGEST_NAME = 200;
