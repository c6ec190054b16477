import { getOrInsert } from '#core/collections';
import { type Node, walk } from '#core/language/program/node';
import type { TaskHandle } from '#core/worlds/agents/engine';
import { isOwnType } from '#core/worlds/agents/values';
import { Numbering } from '#core/worlds/controllers/vars';
import { isJsonObject } from '#core/worlds/files/editing';
import type { AgentMethod } from '#core/worlds/own/answers';
import type { Team } from '#core/worlds/own/episode';

/** Which use of a task a call is for. */
export interface TaskCall {
  readonly place: number;
  readonly isStarting: boolean;
}

/** What a program says of one call. Only a task or a halt has more than a value. */
export interface Reply {
  readonly value?: unknown;
  readonly outputs?: unknown;
  readonly readings?: unknown;
}

/** How the agents of one episode reach its program. */
export interface Caller {
  /** Those of the member whose turn it is, unless a task may have changed them since they were sent. */
  readings: readonly unknown[] | undefined;
  /** That member's steps, which go with the message that ends its turn. */
  readonly steps: unknown[];
  call(method: AgentMethod, given: readonly unknown[], task?: TaskCall): Reply;
}

interface Seat {
  readonly caller: Caller;
  /** The episode's values of the world's own types, so that equal ones are one object. */
  readonly things: Map<unknown, object>;
  /** The place of each method among the `readings`, by its own among the vocabulary's. */
  readonly places: readonly number[];
  handles?: Numbering<TaskHandle>;
}

/** A symbol, since a user's function can have any name. */
const SEAT = Symbol('seat');

interface RemoteAgent {
  readonly [SEAT]: Seat;
}

/** What a tree's agent is sent before each of its turns. */
export interface Subscription extends Pick<Seat, 'places'> {
  readonly names: readonly string[];
  /** Whether the tree needs answers besides those. */
  readonly makesCalls: boolean;
}

const isSentAhead = ({ role, fn }: AgentMethod): boolean =>
  (role === 'reading' || role === 'can') && fn.slots.length === 0;

function thingIn({ things }: Seat, value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const id = isJsonObject(value) ? (value['id'] ?? value) : value;
  const key = typeof id === 'number' ? id : JSON.stringify(id);
  const known = things.get(key);
  if (known) return Object.assign(known, value);
  // A copy, since an answer must stay as it came for a turn that is played again.
  const thing = Array.isArray(value) ? value.slice() : { ...value };
  things.set(key, thing);
  return thing;
}

type Method = (this: RemoteAgent, ...given: unknown[]) => unknown;

function methodFor(method: AgentMethod, index: number): Method {
  const { name, role, fn } = method;
  if (role === 'action') {
    return function (...given) {
      this[SEAT].caller.steps.push(given.length > 0 ? [name, ...given] : name);
    };
  }
  if (role === 'task' || role === 'halt') {
    return function (...given) {
      const seat = this[SEAT];
      const handle = given.pop() as TaskHandle;
      const place = (seat.handles ??= new Numbering()).numberOf(handle);
      const task = { place, isStarting: handle.isStarting };
      const { value, outputs } = seat.caller.call(method, given, task);
      if (isJsonObject(outputs))
        for (const [port, output] of Object.entries(outputs))
          handle.set(port, thingIn(seat, output));
      return value;
    };
  }
  const ask: Method = isSentAhead(method)
    ? function () {
        const { caller, places } = this[SEAT];
        const { readings } = caller;
        const place = places[index] ?? -1;
        return readings && place >= 0 ? readings[place] : caller.call(method, []).value;
      }
    : function (...given) {
        return this[SEAT].caller.call(method, given).value;
      };
  if (role === 'can') {
    return function (...given) {
      return ask.apply(this, given) ?? true;
    };
  }
  if (!isOwnType(fn.type) && fn.type !== 'value') return ask;
  return function (...given) {
    return thingIn(this[SEAT], ask.apply(this, given));
  };
}

/** Makes the objects that stand for a program's agents. */
export class RemoteAgents {
  /** One for all, so that their methods are the same functions. */
  private readonly prototype: object;
  private readonly subscriptions = new WeakMap<Node, Subscription>();

  constructor(private readonly methods: readonly AgentMethod[]) {
    this.prototype = Object.fromEntries(
      methods.map((method, index) => [method.name, methodFor(method, index)]),
    );
  }

  subscriptionOf(root: Node): Subscription {
    return getOrInsert(this.subscriptions, root, () => {
      const called = new Set<string>();
      walk(root, (node) => node.kind === 'call' && called.add(node.fn.name));
      const asked = this.methods.filter(({ role, fn }) => role !== 'action' && called.has(fn.name));
      const names = asked.filter(isSentAhead).map(({ name }) => name);
      const places = this.methods.map(({ name }) => names.indexOf(name));
      return { names, places, makesCalls: names.length < asked.length };
    });
  }

  makesCalls({ roots }: Team): boolean {
    return roots.some((root) => this.subscriptionOf(root).makesCalls);
  }

  /** The agents of one episode, one for each of these trees. They may call for readings that others are sent. */
  agentsFor(caller: Caller, roots: readonly Node[], callsForAll: boolean): object[] {
    const things = new Map<unknown, object>();
    return roots.map((root) => {
      const places = callsForAll ? [] : this.subscriptionOf(root).places;
      const fields: RemoteAgent = { [SEAT]: { caller, things, places } };
      return Object.assign(Object.create(this.prototype) as object, fields);
    });
  }
}
