import { required } from '#core/errors';
import { canFail } from '#core/formats/functions';
import { call, type Node } from '#core/language/program/node';
import { expand, type Program } from '#core/language/program/program';
import {
  type FunctionSpec,
  listedPorts,
  type TypeName,
  UNTYPED,
} from '#core/language/vocabulary/vocabulary';
import { STATUS_NAMES, TickError } from '#core/tasks/task';
import { asType } from '#core/tasks/values';
import { capitalised } from '#core/wording';
import { AgentDriver } from '#core/worlds/agents/driver';
import type { TaskHandle } from '#core/worlds/agents/engine';
import { SharedTree } from '#core/worlds/agents/shared-tree';
import { toGame } from '#core/worlds/agents/values';

/* Plays a tree with our engine on the made-up agent of `Player.cs`, and gives the lines that that prints. */

export interface Run {
  readonly seed: number;
  readonly member: number;
  readonly turns: number;
  /** Whether the game changes the params, gives its own times, and halts the tree now and then. */
  readonly meddles: boolean;
}

const TEXTS = ['calm', 'wary', '2', '1;2', 'true', ' 0.5 ', ''];
const SPOTS = [0, 1, 2].map((id) => ({ id }));

const plain = (name: string): string => name.replaceAll(/_\d+$|[^a-z\d]/gi, '').toLowerCase();

function shown(value: unknown): string {
  if (value === undefined || Number.isNaN(value)) return '?';
  if (typeof value === 'boolean') return String(value);
  if (typeof value === 'string')
    return `'${value.replaceAll(/[^ -~]/g, (unit) => `<${unit.charCodeAt(0)}>`)}'`;
  if (typeof value !== 'number') return `#${SPOTS.findIndex((spot) => spot === value)}`;
  const bits = Buffer.alloc(8);
  bits.writeDoubleBE(value + 0);
  return bits.toString('hex');
}

function agentFor(functions: readonly FunctionSpec[], state: number, calls: string[]): object {
  const draw = (count: number): number =>
    ((state = (Math.imul(state, 1664525) + 1013904223) | 0) >>> 16) % count;
  const answer = (wanted: TypeName, canBeMissing = false): unknown => {
    if ((canBeMissing || wanted === 'text' || wanted === UNTYPED) && draw(5) === 0)
      return undefined;
    const type = wanted === UNTYPED ? ['number', 'condition', 'text', 'spot'][draw(4)] : wanted;
    if (type === 'number') return draw(12) / 2 - 1;
    if (type === 'condition') return draw(2) === 0;
    return type === 'text' ? TEXTS[draw(TEXTS.length)] : SPOTS[draw(3)];
  };
  const log = (name: string, given: readonly unknown[]): void =>
    void calls.push(`${plain(name)}(${given.map(shown).join()})`);
  const methodsOf = (fn: FunctionSpec): [string, (...given: unknown[]) => unknown][] => {
    const { name, type } = fn;
    const method = (called: string, result: () => unknown): ReturnType<typeof methodsOf>[0] => [
      called,
      (...given) => (log(called, given), result()),
    ];
    if (type === 'action')
      return [method(name, () => {}), method(`can${capitalised(name)}`, () => answer('condition'))];
    if (type !== 'task') return [method(name, () => answer(type, canFail(fn)))];
    const tick = (...given: unknown[]): unknown => {
      const handle = given.pop() as TaskHandle;
      log(name, [handle.isStarting, ...given]);
      for (const port of listedPorts(fn))
        if (port.direction && draw(2) === 0) handle.set(port.label, answer(port.type, true));
      return ['RUNNING', 'RUNNING', 'SUCCESS', 'SUCCESS', 'FAILURE'][draw(5)];
    };
    return [
      [name, tick],
      [`halt${capitalised(name)}`, () => log(`halt${name}`, [])],
    ];
  };
  return Object.fromEntries(functions.flatMap(methodsOf));
}

/** A copy in which an action that takes only some sort of argument is asked, as in every export. */
function asShipped(node: Node): Node {
  const children = node.children.map(asShipped);
  if (node.kind !== 'call' || !node.fn.facts?.accepts) return { ...node, children };
  return call({ ...node.fn, canBeMissing: canFail(node.fn) }, children);
}

export function play(written: Program, { seed, member, turns, meddles }: Run): string[] {
  const declarations = written.declarations.map((each) =>
    meddles && each.kind === 'param' ? { ...each, value: each.value + 1 } : each,
  );
  const program = { ...written, declarations };
  const { functions, turnMs } = program.vocabulary;
  const calls: string[] = [];
  const tree = asShipped(required(expand(program)[member]));
  const driver = new AgentDriver(new SharedTree(tree, program), agentFor(functions, seed, calls));
  driver.begin(seed, member);
  let now = 0;
  return Array.from({ length: turns }, (_, turn) => {
    let result: string;
    calls.length = 0;
    try {
      if (meddles && turn % 7 === 6) driver.halt(now);
      now = meddles ? turn * 700 : driver.episode.turn * turnMs;
      result = STATUS_NAMES[driver.play(now)];
    } catch (error) {
      if (!(error instanceof TickError)) throw error;
      // An error in a halt belongs to no turn.
      result = shown(meddles ? error.message.replace(/^On turn \d+: /, '') : error.message);
    }
    const held = [...driver.board.entries.values()]
      .map(({ name, value, type }) => {
        const typed = value === undefined ? undefined : asType(value, type);
        return `${plain(name)}=${shown(toGame(typed))}`;
      })
      .filter((entry) => !entry.endsWith('=?'));
    return `${result} | ${calls.join(' ')} | ${held.toSorted().join(' ')}`;
  });
}
