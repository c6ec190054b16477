import { InputError } from '../../errors';
import { listed } from '../../wording';
import { Numbering } from '../controllers/vars';

type Method = (this: object, ...given: unknown[]) => unknown;

/** An agent's methods, by their numbers in a `MethodTable`. Only an optional one can be absent. */
export type Methods = readonly (Method | undefined)[];

/** Numbers the methods that a tree calls as it is compiled, so that a tick looks up no name. */
export class MethodTable {
  private readonly numbering = new Numbering<string>();
  private readonly names: string[] = [];
  private readonly needed = new Set<string>();
  private latest: Methods | undefined;

  optional(name: string): number {
    const number = this.numbering.numberOf(name);
    this.names[number] = name;
    return number;
  }

  required(name: string): number {
    this.needed.add(name);
    return this.optional(name);
  }

  /** For once the tree is compiled. It names every method that the tree calls and the agent lacks. */
  of(agent: object): Methods {
    const { names, latest } = this;
    // Agents of one class have the same ones, and one list for all stays in the processor's cache.
    if (
      latest &&
      names.length === latest.length &&
      names.every((name, number) => Reflect.get(agent, name) === latest[number])
    )
      return latest;
    const lacking = [...this.needed].filter((name) => !methodOf(agent, name));
    if (lacking.length > 0) {
      const what = lacking.length === 1 ? 'the method' : 'the methods';
      throw new InputError(`The agent lacks ${what} ${listed(lacking)}, which the tree calls.`);
    }
    return (this.latest = names.map((name) => methodOf(agent, name)));
  }
}

export function methodOf(agent: object, name: string): Method | undefined {
  const method: unknown = Reflect.get(agent, name);
  // Every object has a `valueOf`, which is not the game's meaning of a function of that name.
  const isTheGames = typeof method === 'function' && method !== Reflect.get(Object.prototype, name);
  return isTheGames ? (method as Method) : undefined;
}
