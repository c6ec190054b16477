import { Bench, type BenchOptions } from '#core/bench/bench';
import { parseAnswers, stubbedIn, stubNamed } from '#core/bench/stubs';
import { runnable } from '#core/language/checking/document';
import { parseDocument } from '#core/language/checking/parse';
import type { Program } from '#core/language/program/program';
import type { FunctionSpec } from '#core/language/vocabulary/vocabulary';
import { STATUS_NAMES } from '#core/tasks/task';
import { plainValueOf } from '#core/tasks/values';
import { parseTreeFile, VOCABULARIES } from '#core/worlds/registry';

export type Stubs = Record<string, string>;

const leaves = (names: string, type: string) =>
  names
    .split(' ')
    .map((name): FunctionSpec => ({ name, type, slots: [], help: '', origin: 'added' }));

/** Tasks `A` to `E`, and conditions `P` to `R`, which every tree of `taskProgram` may call. */
export const TEST_LEAVES = [...leaves('A B C D E', 'task'), ...leaves('P Q R', 'condition')];

export function taskDocument(text: string) {
  return parseDocument({ file: 'a.bt', text }, VOCABULARIES, undefined, { extras: TEST_LEAVES });
}

/** Of a tree file, a whole XML file, or the one element of an XML tree. */
export function taskProgram(text: string): Program {
  if (!text.startsWith('<')) return runnable(taskDocument(text));
  const whole = text.startsWith('<root')
    ? text
    : `<root BTCPP_format="4"><BehaviorTree ID="Main">${text}</BehaviorTree></root>`;
  return runnable(parseTreeFile({ file: 'a.xml', text: whole }));
}

/** What `espalier tick` reports, with each tick's calls joined by spaces. Stubs that the tree lacks are left out. */
export function ticksOf(
  tree: string | Program,
  stubs: Stubs,
  count: number,
  options?: BenchOptions,
) {
  const program = typeof tree === 'string' ? taskProgram(tree) : tree;
  const bench = new Bench(program, options);
  const functions = stubbedIn(program);
  for (const { name } of functions) {
    const answers = stubs[name];
    if (answers) bench.stub(name, parseAnswers(answers, stubNamed(name, functions)));
  }
  return Array.from({ length: count }, () => {
    const { status, calls } = bench.tick();
    const held = [...bench.board.entries].flatMap(([key, { value }]) =>
      value === undefined ? [] : [[key, plainValueOf(value)]],
    );
    return {
      status: STATUS_NAMES[status],
      calls: calls.map(({ name, answer }) => `${name}:${answer}`).join(' '),
      blackboard: Object.fromEntries(held),
    };
  });
}

/** Each tick as its status and its calls, such as `RUNNING P:S A:R`. */
export function linesOf(...given: Parameters<typeof ticksOf>): string[] {
  return ticksOf(...given).map(({ status, calls }) => `${status} ${calls}`.trim());
}
