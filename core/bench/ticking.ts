import { InputError } from '../errors';
import { isXml, refusalAt, runnable, type TreeDocument } from '../language/checking/document';
import { parseDocument } from '../language/checking/parse';
import type { UsedFileReader } from '../language/checking/scope';
import { reference } from '../language/program/node';
import type { Program } from '../language/program/program';
import type { SourceFile } from '../language/syntax/diagnostics';
import { nameProblem } from '../language/syntax/forms';
import type { FunctionSpec } from '../language/vocabulary/vocabulary';
import { parseXmlDocument } from '../language/xml/document';
import type { Blackboard } from '../tasks/blackboard';
import { UnsetKeyError } from '../tasks/ports';
import { STATUS_NAMES, TickError } from '../tasks/task';
import { plainValueOf } from '../tasks/values';
import { listed, shortened } from '../wording';
import { VOCABULARIES } from '../worlds/registry';
import { Bench, type BenchTick, ON_BENCH } from './bench';
import type { Given } from './given';
import { shellWord } from './inputs';
import { entriesNamed } from './keys';
import { isQuestion, isReading, parseAnswers, parseValue, stubbedIn, stubNamed } from './stubs';

type Pairs = readonly (readonly [name: string, text: string])[];

/** What a command or a script asks of the bench. */
export interface TickChoices {
  readonly ticks: number;
  readonly stub?: Pairs;
  readonly set?: Pairs;
  /** In seconds. */
  readonly period?: number;
  readonly member?: number;
  /** The ID of an XML file's tree. */
  readonly tree?: string;
  readonly seed: number;
}

/** One tick. It is plain JSON. */
export interface TickRow {
  readonly status: string;
  readonly calls: readonly string[];
  readonly blackboard: Readonly<Record<string, unknown>>;
  /** Of each call that had any. `call` is its index in `calls`. */
  readonly inputs?: readonly { call: number; name: string; ports: Given }[];
}

export interface Ticking {
  /** The leaves that have no stub, and so always succeed. */
  readonly unstubbed: readonly string[];
  readonly assumptions: readonly string[];
  /** Each is made as it is asked for. */
  readonly ticks: Iterable<{ readonly row: TickRow; readonly calls: BenchTick['calls'] }>;
}

export function parseForBench(
  source: SourceFile,
  { stub = [] }: TickChoices,
  readUsed: UsedFileReader,
): TreeDocument {
  return isXml({ source })
    ? parseXmlDocument(source, readUsed)
    : parseDocument(source, VOCABULARIES, readUsed, { extras: stub.flatMap(leafFor) });
}

export function startTicking(document: TreeDocument, choices: TickChoices): Ticking {
  const { stub: stubs = [], set: values = [], period, seed } = choices;
  const { program, member } = chosenIn(document, choices);
  const periodMs = period === undefined ? undefined : 1000 * period;
  const bench = new Bench(program, { periodMs, seed, member });
  const functions = stubbedIn(program);
  const ticked = stubbedIn({ ...program, trees: program.trees.slice(member, member + 1) });
  const unstubbed = new Set(ticked.filter((fn) => !isReading(fn) && !isQuestion(fn)));
  for (const [stub, answers] of stubs) {
    const fn = stubNamed(stub, functions);
    bench.stub(fn.name, parseAnswers(answers, fn));
    unstubbed.delete(fn);
  }
  for (const [key, text] of values) {
    for (const entry of entriesNamed(key, bench.board))
      entry.give(parseValue(text, entry.type, entry.name));
  }
  function* ticks(): Ticking['ticks'] {
    for (let number = 1; number <= choices.ticks; number++) {
      let made: BenchTick;
      try {
        made = bench.tick();
      } catch (error) {
        if (!(error instanceof TickError)) throw error;
        const message = `On tick ${number}: ${error.message}${adviceOn(error, bench)}`;
        throw refusalAt(document, error.node, message);
      }
      yield { row: rowOf(made, bench.board), calls: made.calls };
    }
  }
  const names = [...unstubbed].map((fn) => fn.name);
  return { unstubbed: names, assumptions: bench.assumptions(), ticks: ticks() };
}

/** It names every such key at once, or the user would learn of them one run at a time. */
function adviceOn(error: TickError, { keys }: Bench): string {
  if (!(error instanceof UnsetKeyError) || error.entry.isDeclared) return '';
  const name = keys.nameOf(error.entry);
  const others = listed(keys.unset().filter((each) => each !== name));
  const more = others && ` The tree also reads, and never sets, ${shortened(others, 600)}.`;
  return `\nIf your program sets that key, give it a value with --set ${shellWord(`${name}=VALUE`)}.${more}`;
}

/** The program, and the place among its trees of the one that is to be ticked. */
function chosenIn(
  document: TreeDocument,
  { member, tree }: TickChoices,
): { program: Program; member: number } {
  const { xml, source } = document;
  const program = runnable(document, ON_BENCH);
  if (tree === undefined && (!xml || xml.hasMain || member))
    return { program, member: (member ?? 1) - 1 };
  if (!xml) throw new InputError('Only XML trees have IDs. Choose one of a team with --member.');
  const ids = xml.entries.map(({ id }) => id);
  if (tree !== undefined && ids.includes(tree)) return { program, member: ids.indexOf(tree) };
  const subtrees = program.declarations.map(({ name }) => name);
  if (tree !== undefined && subtrees.includes(tree))
    return { program: { ...program, trees: [reference(tree, 'define', 'task')] }, member: 0 };
  const choices = `Give --tree ${shortened(listed(ids, 'or'), 600)}.`;
  throw new InputError(
    tree === undefined
      ? `${source.file} has several trees, and no main_tree_to_execute. ${choices}`
      : `${source.file} has no tree "${shortened(tree)}" to start from. ${choices}`,
  );
}

/** A stub is all that a leaf needs, so a tree can be tried before it has a world. */
function leafFor([name, answers]: Pairs[number]): FunctionSpec[] {
  const type = /r/i.test(answers) ? 'action' : 'condition';
  return nameProblem(name) ? [] : [{ name, type, slots: [], help: '', origin: 'added' }];
}

function rowOf({ status, calls }: BenchTick, { entries }: Blackboard): TickRow {
  const held = [...entries].flatMap(([key, { value }]) =>
    value === undefined ? [] : [[key, plainValueOf(value)] as const],
  );
  const inputs = calls.flatMap(({ name, given }, call) =>
    given ? [{ call, name, ports: given }] : [],
  );
  return {
    status: STATUS_NAMES[status],
    calls: calls.map(({ name, answer }) => `${name}:${answer}`),
    blackboard: Object.fromEntries(held),
    ...(inputs.length > 0 && { inputs }),
  };
}
