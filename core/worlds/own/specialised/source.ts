import { getOrInsert } from '../../../collections';

/** Makes a function of this parameter and this body. The core cannot, and a page may not. */
export type FunctionMaker = (parameter: string, body: string) => (given: object) => unknown;

/** The tree has something that only the general path can play. */
export class Unsupported extends Error {}

/** The engine does not optimise a huge function, and is slow to optimise a large one. */
const LONGEST_INLINE = 12_000;

/**
 * The JavaScript that is written for an episode. It holds only numbers and our own words: anything
 * of the user's, even a name, reaches it as a `constant`.
 *
 * Any of its code can read `turn`, and any statement can use `s` for a status.
 */
export class Source {
  private readonly constants = new Map<unknown, string>();
  private readonly variables = ['turn'];
  /** What runs as an episode starts, with its `drivers` at hand. */
  private readonly starts: string[] = [];
  private readonly functions: string[] = [];
  private readonly exports: string[] = [];
  private names = 0;

  constant(value: unknown): string {
    return getOrInsert(this.constants, value, () => `c${this.constants.size}`);
  }

  /** A call of a function of ours. */
  call(fn: (...given: never[]) => unknown, ...given: readonly (string | number)[]): string {
    return `${this.constant(fn)}(${given.join()})`;
  }

  /** A variable that lasts no longer than the function that uses it. */
  local(): string {
    return `v${this.names++}`;
  }

  label(): string {
    return `b${this.names++}`;
  }

  /** A variable that lasts an episode. */
  variable(initial: string): string {
    const name = `x${this.names++}`;
    this.variables.push(name);
    this.onStart(`${name} = ${initial}`);
    return name;
  }

  onStart(statement: string): void {
    this.starts.push(`${statement};`);
  }

  /** Statements that leave a status in `s`, in a function of their own if they are long. */
  outlinedIfLong(statements: string): string {
    if (statements.length <= LONGEST_INLINE) return statements;
    return `s = ${this.functionOf(`${statements} return s;`)}();`;
  }

  /** Makes a function that our own code can call, once the source is compiled. */
  exported<Result>(body: string): () => Result {
    const slot: { run?: () => Result } = {};
    this.exports.push(`${this.constant(slot)}.run = ${this.functionOf(body)};`);
    return () => slot.run!();
  }

  /** Gives a function with these parameters, which starts an episode and then runs the body. */
  compile(parameters: string, body: string, makeFunction: FunctionMaker): unknown {
    const variables = `var ${this.variables.join()};`;
    // Variables that no other function shares can stay in registers.
    const [shared, own] = this.functions.length > 0 ? [variables, ''] : ['', variables];
    const text = `'use strict';
      const [${[...this.constants.values()].join()}] = given;
      ${shared} ${this.functions.join('\n')} ${this.exports.join('\n')}
      return (${parameters}) => { ${own} ${this.starts.join('\n')} ${withLocals(body)} };`;
    return makeFunction('given', text)([...this.constants.keys()]);
  }

  private functionOf(body: string): string {
    const name = `f${this.names++}`;
    this.functions.push(`const ${name} = () => { ${withLocals(body)} };`);
    return name;
  }
}

function withLocals(body: string): string {
  return `let ${['s', ...new Set(body.match(/\bv\d+\b/g))].join()}; ${body}`;
}

/** A number as JavaScript writes it. */
export const numeral = (value: number): string =>
  `(${Object.is(value, -0) ? '-0' : Number(value)})`;
