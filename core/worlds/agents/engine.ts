import { childLabelled, type Node, slotIn } from '../../language/program/node';
import { labelOf } from '../../language/program/print';
import { builtinOf } from '../../language/vocabulary/builtins';
import {
  type FunctionSpec,
  listedPorts,
  type Port,
  UNTYPED,
} from '../../language/vocabulary/vocabulary';
import { FAILURE, RUNNING, SUCCESS, type Task, TickError } from '../../tasks/task';
import { capitalised, listed } from '../../wording';
import type { Engine } from '../controllers/compiler';
import { controlFunctions } from '../controllers/control';
import {
  type Actor,
  type Call,
  type Evaluator,
  FALSE,
  MISSING,
  type TaskStep,
  TRUE,
} from '../controllers/evaluator';
import { purposeOf } from '../controllers/random-streams';
import { type Identities, Numbering } from '../controllers/vars';
import { type Methods, MethodTable } from './methods';
import { Steps } from './steps';
import { fromGame, isNothing, isOfType, isOwnType, shownGiven, toGame, wanted } from './values';

/** One agent's state, which is kept apart from compiled code so that agents can share that. */
export interface GameActor extends Actor {
  readonly agent: object;
  readonly methods: Methods;
  /** The game's own values that this turn has met. An evaluator passes one as its index here. */
  readonly things: unknown[];
  thingCount: number;
  /** By the place of their task. */
  readonly handles: (TaskHandle | undefined)[];
  /** Made when the first is planned. */
  steps: Steps | undefined;
  isBusy: boolean;
}

/** The last argument of a task's method and the only one of its halt. It is one object for each place in a tree. */
export interface TaskHandle {
  isStarting: boolean;
  set(port: string, value: unknown): void;
}

type Input = (me: GameActor) => unknown;
type GameCall = Call<GameActor> & { readonly node: { readonly fn: FunctionSpec } };

/** The action of a planned step that calls a method. Its target is its number among the `Steps`. */
export const GAME_STEP = 1;
/** That of one which has no arguments to keep. Its target is its method's number. */
export const BARE_STEP = 2;

const CONTROL = controlFunctions<GameActor>();

const IDENTITIES: Identities<GameActor> = {
  needs: 0,
  idOf: (me, number) => me.things[number],
  find: numberOf,
};

/** Runs the functions of one tree as the methods of agent objects. */
export class AgentEngine implements Engine<GameActor> {
  readonly methods = new MethodTable();
  private readonly actions = new Numbering<Node>();
  private readonly tasks = new Numbering<Node>();

  implementationOf(fn: FunctionSpec): ReturnType<Engine<GameActor>['implementationOf']> {
    const [builtin, purpose] = [builtinOf(fn), purposeOf(fn.name)];
    if (builtin) return { implementation: CONTROL[builtin], purpose };
    const compileTask = (call: Call<GameActor>): TaskStep<GameActor> =>
      this.taskOf(call as GameCall);
    const compile = (call: Call<GameActor>): Evaluator<GameActor> =>
      fn.type === 'action' ? this.actionOf(call as GameCall) : this.readingOf(call as GameCall);
    const implementation = fn.type === 'task' ? { needs: 0, compileTask } : { needs: 0, compile };
    return { implementation, purpose };
  }

  identitiesOf(): Identities<GameActor> {
    return IDENTITIES;
  }

  /** What a child gives, as the game has it. */
  private inputAt({ node, children, vars }: GameCall, index: number): Input {
    const slot = slotIn(node, index)!;
    const type = slot.type === UNTYPED ? node.children[index]!.type : slot.type;
    const evaluate = children[index]!;
    if (isOwnType(type)) {
      return (me) => {
        const number = evaluate(me);
        return number === MISSING ? undefined : me.things[number];
      };
    }
    const codec = vars.codecOf(type);
    return (me) => toGame(codec.decode(me, evaluate(me)));
  }

  /** Works out all of a call's arguments, and gives them unless one is missing. */
  private argumentsOf(call: GameCall): (me: GameActor) => unknown[] | undefined {
    const inputs = call.children.map((_, index) => this.inputAt(call, index));
    return (me) => {
      const given = inputs.map((input) => input(me));
      return given.includes(undefined) ? undefined : given;
    };
  }

  /** In the vocabulary's order, however the call names them. */
  private portsOf(call: GameCall): { read: Input; isRequired: boolean }[] {
    return inputsOf(call.node.fn).map(({ port, index, isRequired }) => {
      const read: Input = index < 0 ? () => port.default : this.inputAt(call, index);
      return { read, isRequired };
    });
  }

  /** Calls a reading's method. The usual numbers of arguments need no array. */
  private askerOf(call: GameCall): Input {
    const method = this.methods.required(call.node.fn.name);
    if (call.node.fn.ports?.length) {
      const inputs = this.portsOf(call);
      return (me) => me.methods[method]!.call(me.agent, ...inputs.map(({ read }) => read(me)));
    }
    if (call.children.length === 0) return (me) => me.methods[method]!.call(me.agent);
    if (call.children.length === 1) {
      const input = this.inputAt(call, 0);
      return (me) => {
        const given = input(me);
        return given === undefined ? undefined : me.methods[method]!.call(me.agent, given);
      };
    }
    const readArguments = this.argumentsOf(call);
    return (me) => {
      const given = readArguments(me);
      return given && me.methods[method]!.apply(me.agent, given);
    };
  }

  private readingOf(call: GameCall): Evaluator<GameActor> {
    const { node, vars } = call;
    const { name, type } = node.fn;
    const [ask, codec] = [this.askerOf(call), vars.codecOf(type)];
    const encode = (me: GameActor, answer: unknown): number => {
      assertAnswer(node, answer);
      return codec.encode(me, fromGame(answer, type));
    };
    // These do what `encode` would, without its detours.
    const bare =
      listedPorts(node.fn).length + call.children.length === 0 ? this.methods.required(name) : -1;
    if (type === 'condition') {
      return (me) => {
        const answer = bare < 0 ? ask(me) : me.methods[bare]!.call(me.agent);
        if (answer === true) return TRUE;
        return answer === false ? FALSE : encode(me, answer);
      };
    }
    if (type === 'number') {
      return (me) => {
        const answer = bare < 0 ? ask(me) : me.methods[bare]!.call(me.agent);
        return typeof answer === 'number' ? answer : encode(me, answer);
      };
    }
    if (!isOwnType(type)) return (me) => encode(me, ask(me));
    return (me) => {
      const answer = ask(me);
      return isNothing(answer) ? MISSING : numberOf(me, answer);
    };
  }

  private actionOf(call: GameCall): Evaluator<GameActor> {
    const { node } = call;
    const { name, canBeMissing } = node.fn;
    const [method, question] = [this.methods.required(name), `can${capitalised(name)}`];
    const asked = canBeMissing ? this.methods.optional(question) : undefined;
    const place = this.actions.numberOf(node);
    const readArguments = this.argumentsOf(call);
    if (call.children.length === 0) {
      return (me) => {
        const can = asked === undefined ? undefined : me.methods[asked];
        if (can && !permissionOf(node, can.call(me.agent))) return FALSE;
        me.plan.add(BARE_STEP, method);
        return TRUE;
      };
    }
    return (me) => {
      const given = readArguments(me);
      const { agent, methods } = me;
      const can = asked === undefined ? undefined : methods[asked];
      if (!given || (can && !permissionOf(node, can.apply(agent, given)))) return FALSE;
      me.steps ??= new Steps();
      me.plan.add(
        GAME_STEP,
        me.steps.add(place, () => methods[method]!.apply(agent, given)),
      );
      return TRUE;
    };
  }

  private taskOf(call: GameCall): TaskStep<GameActor> {
    const { node } = call;
    const { name } = node.fn;
    const method = this.methods.required(name);
    const onHalt = this.methods.optional(`halt${capitalised(name)}`);
    const [place, set] = [this.tasks.numberOf(node), outputsOf(call)];
    const handleOf = (me: GameActor): TaskHandle =>
      (me.handles[place] ??= { isStarting: true, set });
    const inputs = this.portsOf(call);
    const only = inputs.length === 1 ? inputs[0] : undefined;
    const halt = (me: GameActor, { status }: Task): void => {
      if (status === RUNNING) me.methods[onHalt]?.call(me.agent, handleOf(me));
    };
    const step: TaskStep<GameActor> = (me, task) => {
      const handle = handleOf(me);
      let answer: unknown;
      handle.isStarting = task.status !== RUNNING;
      if (inputs.length === 0) answer = me.methods[method]!.call(me.agent, handle);
      else if (only) {
        const given = only.read(me);
        if (given === undefined && only.isRequired) return task.giveUp();
        answer = me.methods[method]!.call(me.agent, given, handle);
      } else {
        const given = inputs.map(({ read }) => read(me));
        if (inputs.some(({ isRequired }, index) => isRequired && given[index] === undefined))
          return task.giveUp();
        answer = me.methods[method]!.call(me.agent, ...given, handle);
      }
      if (answer === 'SUCCESS') return SUCCESS;
      if (answer === 'FAILURE') return FAILURE;
      if (answer !== 'RUNNING') throw notAStatus(node, answer);
      me.isBusy = true;
      return RUNNING;
    };
    return Object.assign(step, { halt });
  }
}

function numberOf(me: GameActor, thing: unknown): number {
  me.things[me.thingCount] = thing;
  return me.thingCount++;
}

/** What a task's method takes before its handle. `index` is that of the child, or -1 if the call gives none. */
export function inputsOf(fn: FunctionSpec): { port: Port; index: number; isRequired: boolean }[] {
  return listedPorts(fn)
    .filter(({ direction }) => direction !== 'output')
    .map((port) => ({
      port,
      index: fn.slots.findIndex(({ label }) => label === port.label),
      // A task may be the first to write a var that it also reads.
      isRequired: !port.direction && !fn.ports?.some(({ label }) => label === port.label),
    }));
}

export function outputsOf({ node, board }: Pick<GameCall, 'node' | 'board'>): TaskHandle['set'] {
  const { name } = node.fn;
  const outputOf = ({ label, type }: Port): ((value: unknown) => void) => {
    const child = childLabelled(node, label);
    const entry = child?.kind === 'reference' ? board.entry(child.name) : undefined;
    const held = type === UNTYPED ? (entry?.type ?? type) : type;
    return (value) => {
      if (isOfType(value, held)) return entry?.write(fromGame(value, held));
      const problem = `set ${label} to ${shownGiven(value)}, but it must be ${wanted(held)}`;
      throw new TickError(node, `The agent's ${name} ${problem}.`, name);
    };
  };
  const written = listedPorts(node.fn).filter(({ direction }) => direction);
  const outputs = new Map(written.map((port) => [port.label, outputOf(port)]));
  return (port, value) => {
    const write = outputs.get(port);
    if (write) return write(value);
    const has = listed([...outputs.keys()]) || 'none';
    throw new TickError(node, `${name} has no output called ${port}. It has ${has}.`, name);
  };
}

/** Refuses what a reading gave, unless it is of its type or missing. */
export function assertAnswer(node: Node, answer: unknown): void {
  if (!isOfType(answer, node.type))
    throw misanswered(
      node,
      labelOf(node),
      answer,
      `${wanted(node.type)}, or nothing if that is missing`,
    );
}

/** What an action's `can` method gave. */
export function permissionOf(node: Node, answer: unknown): boolean {
  if (typeof answer === 'boolean') return answer;
  throw misanswered(node, `can${capitalised(labelOf(node))}`, answer, 'true or false');
}

export function notAStatus(node: Node, answer: unknown): TickError {
  return misanswered(node, labelOf(node), answer, "'SUCCESS', 'FAILURE' or 'RUNNING'");
}

function misanswered(node: Node, method: string, answer: unknown, due: string): TickError {
  const message = `The agent's ${method} returned ${shownGiven(answer)}, but must return ${due}.`;
  return new TickError(node, message, method);
}
