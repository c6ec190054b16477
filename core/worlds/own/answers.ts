import { getOrInsert } from '../../collections';
import { InputError } from '../../errors';
import { builtinOf } from '../../language/vocabulary/builtins';
import type { FunctionSpec, Vocabulary } from '../../language/vocabulary/vocabulary';
import type { Restorer } from '../../tracing/checkpoints';
import { numberText } from '../../tracing/trace';
import { capitalised, shortened } from '../../wording';
import type { TaskHandle } from '../agents/engine';
import { isNothing } from '../agents/values';

/*
 * A tree's course follows from its seed and from what its agent answers. So a recording keeps those
 * answers, and a replay ticks the tree against them, with none of the user's code.
 */

/** A value as JSON. One of the game's own types keeps only its identity and a few words. */
type Noted = null | boolean | number | string | { readonly number: string } | NotedThing;

export interface NotedThing {
  readonly id: number;
  readonly text: string;
}

/** What one call returned, after whatever outputs it set. */
export type Answer =
  Noted | { readonly outputs: readonly (readonly [string, Noted])[]; readonly value: Noted };

/** One agent's answers, by method, in the order of the calls. An action's are never looked at. */
export type Answers = readonly (readonly [method: string, answers: readonly Answer[]])[];

/** One of the methods that an agent may have. */
export interface AgentMethod {
  readonly name: string;
  /** The function that it is, or that it asks about or halts. */
  readonly fn: FunctionSpec;
  readonly role: 'reading' | 'action' | 'task' | 'can' | 'halt';
}

export function agentMethodsOf({ functions }: Vocabulary): AgentMethod[] {
  return functions
    .filter((fn) => fn.origin === 'added' && !builtinOf(fn))
    .flatMap((fn): AgentMethod[] => {
      const { name, type, canBeMissing } = fn;
      if (type !== 'action' && type !== 'task') return [{ name, fn, role: 'reading' }];
      const role = type === 'task' ? 'halt' : 'can';
      const companion = { name: `${role}${capitalised(name)}`, fn, role } as const;
      return [{ name, fn, role: type }, ...(type === 'task' || canBeMissing ? [companion] : [])];
    });
}

/** The numbers and conditions that take no arguments, and so can be read without a tree. */
export function plainReadingsOf(vocabulary: Vocabulary): AgentMethod[] {
  return agentMethodsOf(vocabulary).filter(
    ({ fn }) => fn.slots.length === 0 && (fn.type === 'number' || fn.type === 'condition'),
  );
}

const takesHandle = ({ role }: AgentMethod): boolean => role === 'task' || role === 'halt';

/** Notes what one agent answers. */
export class AnswerRecorder {
  private readonly byMethod = new Map<string, Answer[]>();
  private readonly ids = new Map<unknown, number>();

  get answers(): Answers {
    return [...this.byMethod];
  }

  /** An object with the agent's methods, which passes each call on. */
  standInFor(agent: object, methods: readonly AgentMethod[]): object {
    const entries = methods.flatMap((method) => {
      const real: unknown = Reflect.get(agent, method.name);
      if (typeof real !== 'function') return [];
      const call = (...given: unknown[]): unknown => Reflect.apply(real, agent, given);
      return [[method.name, method.role === 'action' ? call : this.noting(method, call)] as const];
    });
    return Object.fromEntries(entries);
  }

  private noting(method: AgentMethod, call: (...given: unknown[]) => unknown): typeof call {
    const answers = getOrInsert(this.byMethod, method.name, () => []);
    return (...given) => {
      const outputs: [string, Noted][] = [];
      const handle = takesHandle(method) ? (given.at(-1) as TaskHandle) : undefined;
      // The agent may key its state by the handle, so that is lent another `set` and not replaced.
      const set = handle?.set.bind(handle);
      if (handle && set) {
        handle.set = (port, value) => {
          set(port, value);
          outputs.push([port, this.noted(value)]);
        };
      }
      const answer = call(...given);
      if (handle && set) handle.set = set;
      const value = this.noted(answer);
      answers.push(outputs.length > 0 ? { outputs, value } : value);
      return answer;
    };
  }

  private noted(value: unknown): Noted {
    if (isNothing(value)) return null;
    if (typeof value === 'number')
      return Number.isFinite(value) ? value : { number: String(value) };
    if (typeof value === 'string' || typeof value === 'boolean') return value;
    return {
      id: getOrInsert(this.ids, value, () => this.ids.size),
      text: shortened(wordsFor(value)),
    };
  }
}

/** Its name, if it has one, or else its simple fields. */
function wordsFor(value: unknown): string {
  const isSimple = (part: unknown): boolean =>
    typeof part !== 'object' && typeof part !== 'function';
  const shown = (part: unknown): string =>
    String(typeof part === 'number' ? Number(part.toPrecision(4)) : part);
  if (typeof value !== 'object' || value === null)
    return isSimple(value) ? shown(value) : 'a function';
  if (Array.isArray(value)) return `(${value.slice(0, 8).filter(isSimple).map(shown).join(', ')})`;
  const name: unknown = Reflect.get(value, 'name');
  if (typeof name === 'string') return name;
  const fields = Object.entries(value).filter(([, part]) => isSimple(part));
  if (fields.length === 0) return 'an object';
  const isPoint = /^x,y(?:,z)?$/.test(fields.map(([key]) => key).join());
  return `(${fields.map(([key, part]) => (isPoint ? shown(part) : `${key} ${shown(part)}`)).join(', ')})`;
}

/** A call of an action or a task, which is how a tree changes its world. */
export interface Act {
  readonly name: string;
  /** With its arguments, such as `Walk bush 3`. */
  readonly text: string;
  /** Its first argument that is a number. */
  readonly amount: number | undefined;
}

/** A value that an answering agent gave, or that a tree made, in words. */
export function notedText(value: unknown): string {
  if (isNothing(value)) return 'missing';
  if (typeof value === 'number') return numberText(value);
  if (typeof value === 'string' || typeof value === 'boolean') return String(value);
  return (value as NotedThing).text;
}

function actOf(name: string, given: readonly unknown[]): Act {
  const amount = given.find((each) => typeof each === 'number');
  return { name, text: [name, ...given.map(notedText)].join(' '), amount };
}

export interface AnsweringAgent {
  /** Gives the answers again. Its things are `NotedThing`s, one object for each id. */
  readonly agent: object;
  /** Notes how far it has got. */
  save(): Restorer;
}

export function answeringAgent(
  answers: Answers,
  methods: readonly AgentMethod[],
  onAct?: (act: Act) => void,
): AnsweringAgent {
  const things = new Map<number, NotedThing>();
  /** The things whose words have changed, with their first. */
  const reworded = new Map<NotedThing, string>();
  /** By method, how many answers it has given. */
  const places = answers.map(() => 0);
  const valueOf = (noted: Noted): unknown => {
    if (typeof noted !== 'object' || noted === null) return noted;
    if ('number' in noted) return Number(noted.number);
    const thing = getOrInsert(things, noted.id, () => ({ ...noted }));
    if (thing.text !== noted.text && !reworded.has(thing)) reworded.set(thing, thing.text);
    return Object.assign(thing, noted);
  };
  const replying = (
    [name, given]: Answers[number],
    index: number,
  ): ((...given: unknown[]) => unknown) => {
    const isTask = methods.some((method) => method.name === name && method.role === 'task');
    return (...passed) => {
      if (isTask) onAct?.(actOf(name, passed.slice(0, -1)));
      const answer = given[places[index]!++];
      if (answer === undefined)
        throw new InputError(`The recording has no more answers of ${name}.`);
      if (typeof answer !== 'object' || answer === null || !('outputs' in answer))
        return valueOf(answer);
      for (const [port, value] of answer.outputs)
        (passed.at(-1) as TaskHandle).set(port, valueOf(value));
      return valueOf(answer.value);
    };
  };
  const agent: object = Object.fromEntries([
    ...methods
      .filter(({ role }) => role === 'action')
      .map(({ name }) => [name, (...passed: unknown[]) => onAct?.(actOf(name, passed))] as const),
    ...answers.map((each, index) => [each[0], replying(each, index)] as const),
  ]);
  const save = (): Restorer => {
    const savedPlaces = [...places];
    const texts = new Map(Array.from(reworded.keys(), (thing) => [thing, thing.text]));
    return () => {
      Object.assign(places, savedPlaces);
      for (const [thing, first] of reworded)
        Object.assign(thing, { text: texts.get(thing) ?? first });
    };
  };
  return { agent, save };
}
