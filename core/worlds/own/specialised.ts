import type { Node } from '../../language/program/node';
import { type Builtin, builtinOf } from '../../language/vocabulary/builtins';
import { UNTYPED } from '../../language/vocabulary/vocabulary';
import { capitalised } from '../../wording';
import { purposeOfChance } from '../controllers/control';
import { fractionOf } from '../controllers/random-streams';
import type { AgentDriver } from '../agents/driver';
import { assertAnswer, permissionOf } from '../agents/engine';
import { methodOf } from '../agents/methods';
import { isOwnType } from '../agents/values';
import { isOver, type Simulation } from './simulation';

/*
 * A whole episode of one action tree as one JavaScript function, into which the engine can inline a simulator.
 * It plays just as `AgentDriver` does. The source holds only numbers and our own words: the user's
 * names reach it as arguments.
 *
 * A condition is 1, 0, or -1 if it is missing. A missing number is NaN, and a missing thing undefined.
 */

/** Makes a function of this parameter and this body. The core cannot, and a page may not. */
export type FunctionMaker = (parameter: string, body: string) => (given: object) => unknown;

/** Plays up to `turns` for a driver that has begun, keeping the turn in `turn[0]`. It says whether the episode ended. */
export type Specialised = (
  driver: AgentDriver,
  simulation: Simulation,
  turns: number,
  turn: Uint32Array,
) => boolean;

/** The engine would not optimise a much larger function, and closures are then quicker. */
const MOST_NODES = 300;

class Unsupported extends Error {}

class Writer {
  readonly nodes: Node[] = [];
  /** Methods' names, as `k0`, `k1` and so on. The method that the agent had at the start is `m0`. */
  readonly names: string[] = [];
  /** What each step does, by its number from 1. Step 0 waits. */
  readonly steps: string[] = [];
  locals = 0;
  private size = 0;

  expressionOf(node: Node): string {
    if (++this.size > MOST_NODES || node.type === 'text' || node.type === UNTYPED)
      throw new Unsupported();
    if (node.kind === 'literal')
      return `(${Object.is(node.value, -0) ? '-0' : Number(node.value)})`;
    if (node.kind === 'off' && node.type === 'action') return 'false';
    if (node.kind !== 'call') throw new Unsupported();
    const builtin = builtinOf(node.fn);
    const children = node.children.map((child) => this.expressionOf(child));
    if (builtin) return this.builtin(builtin, node, children);

    const { name, type, canBeMissing } = node.fn;
    const place = this.nodes.push(node) - 1;
    // Each node has variables of its own, so a planned step keeps its arguments.
    const given = children.map(() => this.local());
    const taken = node.children.map((child, at) => `${given[at]} = ${children[at]}, `).join('');
    const present = [
      'true',
      ...node.children.map((child, at) => isPresent(child, given[at]!)),
    ].join(' && ');
    const passed = node.children.map((child, at) =>
      child.type === 'condition' ? `${given[at]} === 1` : given[at]!,
    );
    if (type === 'action') {
      const can = `can${capitalised(name)}`;
      const allowed = canBeMissing
        ? ` && (!m${this.numberOf(can)} || permitted(${place}, ${this.call(can, passed)}))`
        : '';
      const step = this.steps.push(this.call(name, passed));
      return `(${taken}${present}${allowed} && (${planning(step)}, true))`;
    }
    const answer = this.local();
    const asked = `${taken}${answer} = ${present} ? ${this.call(name, passed)} : undefined`;
    if (isOwnType(type)) return `(${asked}, ${answer} ?? undefined)`;
    const absent = `(checked(${place}, ${answer}), ${type === 'number' ? 'NaN' : '-1'})`;
    if (type === 'number')
      return `(${asked}, typeof ${answer} === 'number' ? ${answer} : ${absent})`;
    return `(${asked}, ${answer} === true ? 1 : ${answer} === false ? 0 : ${absent})`;
  }

  private builtin(builtin: Builtin, node: Node, children: readonly string[]): string {
    const [a, b, c] = children;
    const [x, y] = [this.local(), this.local()];
    const compared = (operator: string): string =>
      `(${x} = ${a}, ${y} = ${b}, ${x} !== ${x} || ${y} !== ${y} ? -1 : +(${x} ${operator} ${y}))`;
    const junction = (decisive: number): string => {
      const tests = children.map(
        (child) => `(${x} = ${child}) === ${decisive} || (${x} < 0 && (${y} = -1), false)`,
      );
      return `(${y} = ${1 - decisive}, ${tests.join(' || ')} ? ${decisive} : ${y})`;
    };
    switch (builtin) {
      case 'IfElse':
        return `((${x} = ${a}) === 1 ? ${b} : ${x} === 0 && ${c})`;
      case 'Select':
        return `(${children.join(' || ')})`;
      case 'When':
        return `(${a} === 1 && ${b})`;
      case 'Do':
        return `(${children.map((child) => `${child} || (${planning(0)}), `).join('')}true)`;
      case 'Wait':
        return `(${planning(0)}, true)`;
      case 'Not':
        return `((${x} = ${a}) < 0 ? -1 : 1 - ${x})`;
      case 'And':
        return junction(0);
      case 'Or':
        return junction(1);
      case 'Greater':
        return compared('>');
      case 'Equal':
        if (node.children[0]?.type !== 'number') throw new Unsupported();
        return compared('===');
      case 'Known':
        return `(${x} = ${a}, +(${isPresent(node.children[0]!, x)}))`;
      case 'Chance':
        return `(${x} = ${a}, ${x} !== ${x} ? -1 : +(100 * draw(driver, turn, ${purposeOfChance(node)}) < ${x}))`;
      case 'Add':
        return `(${a} + ${b})`;
      case 'Subtract':
        return `(${a} - ${b})`;
      case 'Turn':
        return 'turn';
      case 'Set':
      case 'Forget':
        throw new Unsupported();
    }
  }

  private local(): string {
    return `v${this.locals++}`;
  }

  private numberOf(name: string): number {
    return this.names.includes(name) ? this.names.indexOf(name) : this.names.push(name) - 1;
  }

  /** Only a call through the agent can be inlined, and only one of the method that it began with is right. */
  private call(name: string, passed: readonly string[]): string {
    const at = this.numberOf(name);
    return `(agent[k${at}] === m${at} ? agent[k${at}](${passed.join()}) : m${at}.call(${['agent', ...passed].join()}))`;
  }
}

/** Most plans have one step, and that one stays out of memory. */
const planning = (step: number): string =>
  `length++ === 0 ? (step = ${step}) : (plan[length - 1] = ${step})`;

function isPresent({ type }: Node, value: string): string {
  if (type === 'number') return `${value} === ${value}`;
  return type === 'condition' ? `${value} >= 0` : `${value} !== undefined`;
}

function draw(driver: AgentDriver, turn: number, purpose: number): number {
  driver.episode.turn = turn;
  return fractionOf(driver.roll(purpose));
}

/** Nothing for a task tree, a large one, or one with `var`s or texts. */
export function specialise(root: Node, makeFunction: FunctionMaker): Specialised | undefined {
  const writer = new Writer();
  let decision: string;
  try {
    if (root.type !== 'action') return undefined;
    decision = writer.expressionOf(root);
  } catch (error) {
    if (error instanceof Unsupported) return undefined;
    throw error;
  }
  const { nodes, names, steps, locals } = writer;
  const given = {
    methodOf,
    isOver,
    draw,
    checked: (place: number, answer: unknown) => assertAnswer(nodes[place]!, answer),
    permitted: (place: number, answer: unknown) => permissionOf(nodes[place]!, answer),
    ...Object.fromEntries(names.map((name, at) => [`k${at}`, name])),
  };
  const body = `'use strict';
    const { ${Object.keys(given).join()} } = given;
    const plan = new Int32Array(${MOST_NODES});
    return (driver, simulation, turns, progress) => {
      const { agent } = driver;
      ${names.map((_, at) => `const m${at} = methodOf(agent, k${at});`).join(' ')}
      ${Array.from({ length: locals }, (_, at) => `let v${at};`).join(' ')}
      for (let turn = 1, length = 0, done = 0; turn <= turns; turn++) {
        progress[0] = turn;
        let step = 0;
        if (++done < length) step = plan[done];
        else {
          done = length = 0;
          ${decision};
        }
        switch (step) { ${steps.map((step, at) => `case ${at + 1}: ${step}; break;`).join(' ')} }
        const answer = simulation.endTurn();
        if (answer !== false && isOver(answer)) return true;
      }
      return false;
    };`;
  return makeFunction('given', body)(given) as Specialised;
}
