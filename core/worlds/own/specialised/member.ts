import { getOrInsert } from '../../../collections';
import type { AgentDriver } from '../../agents/driver';
import { methodOf } from '../../agents/methods';
import type { Source } from './source';

/** The step of a turn that nothing has taken. */
export const NO_STEP = -1;
/** The step that waits. */
export const WAITING = 0;

/** Writes the code that reaches one agent: its methods, its rolls, and the step that it takes in a turn. */
export class Member {
  /** The variables that hold this turn's step, and that step's arguments if it has any. */
  readonly step: string;
  readonly stepArguments: string;
  private readonly driver: string;
  private readonly agent: string;
  private readonly methods = new Map<string, string>();
  /** What each step does, by its number from 1. */
  private readonly steps: string[] = [];

  constructor(
    readonly source: Source,
    place: number,
  ) {
    this.driver = source.variable(`drivers[${place}]`);
    this.agent = source.variable(`${this.driver}.agent`);
    this.step = source.variable(String(NO_STEP));
    this.stepArguments = source.variable('undefined');
  }

  /** The method that the agent had at the start, if any. */
  method(name: string): string {
    const { source } = this;
    return getOrInsert(this.methods, name, () =>
      source.variable(source.call(methodOf, this.agent, source.constant(name))),
    );
  }

  /** Only a call through the agent can be inlined, and only one of the method that it began with is right. */
  call(name: string, passed: readonly string[]): string {
    const [method, present] = [this.method(name), `${this.agent}[${this.source.constant(name)}]`];
    return `(${present} === ${method} ? ${present}(${passed.join()}) : ${method}.call(${[this.agent, ...passed].join()}))`;
  }

  roll(purpose: number): string {
    return this.source.call(rollOf, this.driver, 'turn', purpose);
  }

  /** Numbers a step that calls a method with so many arguments. */
  stepOf(name: string, count: number): number {
    const passed = Array.from({ length: count }, (_, at) => `${this.stepArguments}[${at}]`);
    return this.steps.push(this.call(name, passed));
  }

  /** A whole turn, for once every step has been numbered. */
  turnOf(decision: string): string {
    const cases = this.steps.map((step, at) => `case ${at + 1}: ${step}; break;`);
    return `${this.step} = ${NO_STEP}; ${decision} switch (${this.step}) { ${cases.join(' ')} }`;
  }
}

function rollOf(driver: AgentDriver, turn: number, purpose: number): number {
  driver.episode.turn = turn;
  return driver.roll(purpose);
}
