import { getOrInsert } from '#core/collections';
import { type Node, walk } from '#core/language/program/node';
import type { TaskHandle } from '#core/worlds/agents/engine';
import { isOwnType } from '#core/worlds/agents/values';
import { Numbering } from '#core/worlds/controllers/vars';
import { isJsonObject, type JsonObject } from '#core/worlds/files/editing';
import type { AgentMethod } from '#core/worlds/own/answers';

/** An episode in a program, as its agents see it. */
export interface RemoteEpisode {
  /** Those of the member whose turn it is, as the program last sent them. */
  readings: readonly unknown[];
  /** That member's steps, which go with the next turn's message. */
  readonly steps: unknown[];
  /** Has the program call one method now, and gives its answer. */
  call(request: JsonObject): JsonObject;
  /** The values of the world's own types, so that equal ones are one object. */
  things?: Map<string, object>;
}

interface Seat {
  readonly episode: RemoteEpisode;
  /** The place of each method among the episode's `readings`, by its own among the vocabulary's. */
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
}

const isSentAhead = ({ role, fn }: AgentMethod): boolean =>
  (role === 'reading' || role === 'can') && fn.slots.length === 0;

function thingIn(episode: RemoteEpisode, value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const key = JSON.stringify(isJsonObject(value) ? (value['id'] ?? value) : value);
  return Object.assign(
    getOrInsert((episode.things ??= new Map()), key, () => value),
    value,
  );
}

type Method = (this: RemoteAgent, ...given: unknown[]) => unknown;

function methodFor(method: AgentMethod, index: number): Method {
  const { name, role, fn } = method;
  if (role === 'action') {
    return function (...given) {
      this[SEAT].episode.steps.push(given.length > 0 ? [name, ...given] : name);
    };
  }
  if (role === 'task' || role === 'halt') {
    return function (...given) {
      const { episode } = this[SEAT];
      const handle = given.pop() as TaskHandle;
      const task = {
        place: (this[SEAT].handles ??= new Numbering()).numberOf(handle),
        isStarting: handle.isStarting,
      };
      const { value, outputs } = episode.call({ name, arguments: given, task });
      for (const [port, output] of Object.entries(isJsonObject(outputs) ? outputs : {}))
        handle.set(port, thingIn(episode, output));
      return value;
    };
  }
  const ask: Method = isSentAhead(method)
    ? function () {
        return this[SEAT].episode.readings[this[SEAT].places[index] ?? -1];
      }
    : function (...given) {
        return this[SEAT].episode.call({ name, arguments: given })['value'];
      };
  if (role === 'can') {
    return function (...given) {
      return ask.apply(this, given) ?? true;
    };
  }
  if (!isOwnType(fn.type) && fn.type !== 'value') return ask;
  return function (...given) {
    return thingIn(this[SEAT].episode, ask.apply(this, given));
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
      const names = this.methods
        .filter((each) => isSentAhead(each) && called.has(each.fn.name))
        .map(({ name }) => name);
      return { names, places: this.methods.map(({ name }) => names.indexOf(name)) };
    });
  }

  agentFor(episode: RemoteEpisode, root: Node): object {
    const fields: RemoteAgent = { [SEAT]: { episode, places: this.subscriptionOf(root).places } };
    return Object.assign(Object.create(this.prototype) as object, fields);
  }
}
