import { Bench, type BenchTick, ON_BENCH } from '#core/bench/bench';
import { type Given, givenText } from '#core/bench/given';
import { shellWord } from '#core/bench/inputs';
import { entriesNamed } from '#core/bench/keys';
import {
  isQuestion,
  isReading,
  parseAnswers,
  parseValue,
  stubbedIn,
  stubNamed,
} from '#core/bench/stubs';
import { InputError } from '#core/errors';
import { isArchiveName } from '#core/evolution/archive-name';
import { isXml, refusalAt, runnable, type TreeDocument } from '#core/language/checking/document';
import { parseDocument } from '#core/language/checking/parse';
import { type Node, reference } from '#core/language/program/node';
import type { Program } from '#core/language/program/program';
import { describe, type SourceFile } from '#core/language/syntax/diagnostics';
import { nameProblem } from '#core/language/syntax/forms';
import type { FunctionSpec } from '#core/language/vocabulary/vocabulary';
import { parseXmlDocument } from '#core/language/xml/document';
import type { Blackboard } from '#core/tasks/blackboard';
import { UnsetKeyError } from '#core/tasks/ports';
import { STATUS_NAMES, TickError } from '#core/tasks/task';
import { plainValueOf } from '#core/tasks/values';
import { listed, shortened } from '#core/wording';
import { VOCABULARIES } from '#core/worlds/registry';

import type { HostFlags } from '../flags';
import { files, readTree } from '../io/inputs';
import { print, printLine } from '../io/output';

type Pairs = readonly (readonly [name: string, text: string])[];

export interface TickFlags extends HostFlags {
  readonly ticks: number;
  readonly stub?: Pairs;
  readonly set?: Pairs;
  /** In seconds. */
  readonly period?: number;
  readonly member?: number;
  /** The ID of an XML file's tree. */
  readonly tree?: string;
  readonly seed: number;
  readonly json?: boolean;
}

interface Row {
  readonly status: string;
  readonly calls: readonly string[];
  readonly blackboard: Readonly<Record<string, unknown>>;
  /** Of each call that had any. `call` is its index in `calls`. */
  readonly inputs?: readonly { call: number; name: string; ports: Given }[];
}

export async function tick(name: string, flags: TickFlags): Promise<void> {
  const { stub: stubs = [], set: values = [], period, seed } = flags;
  const document = await read(name, stubs, flags);
  const { program, member } = chosenIn(document, flags);
  if (document.xml) for (const problem of document.diagnostics) console.error(describe(problem));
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
  const assumptions = bench.assumptions();
  if (!flags.json) {
    const names = listed([...unstubbed].map((fn) => fn.name));
    if (names) console.error(`With no --stub, ${names} will always succeed.`);
    for (const assumption of assumptions) console.error(`Assumed: ${assumption}`);
  }

  // JSON is printed only when it is whole, so that an error leaves no half of it.
  const pieces: string[] = [];
  const printText = textPrinter(String(flags.ticks).length);
  for (let number = 1; number <= flags.ticks; number++) {
    let made: BenchTick;
    try {
      made = bench.tick();
    } catch (error) {
      if (!(error instanceof TickError)) throw error;
      const message = `On tick ${number}: ${error.message}${adviceOn(error, bench)}`;
      throw refusalAt(document, error.node, message);
    }
    const row = rowOf(made, bench.board);
    if (flags.json) pieces.push((number === 1 ? '' : ',') + JSON.stringify(row));
    else printText(number, row, made.calls);
  }
  const ending = assumptions.length > 0 ? `,"assumptions":${JSON.stringify(assumptions)}` : '';
  if (flags.json) ['{"ticks":[', ...pieces, `]${ending}}\n`].forEach(print);
}

/** It names every such key at once, or the user would learn of them one run at a time. */
function adviceOn(error: TickError, { keys }: Bench): string {
  if (!(error instanceof UnsetKeyError) || error.entry.isDeclared) return '';
  const name = keys.nameOf(error.entry);
  const others = listed(keys.unset().filter((each) => each !== name));
  const more = others && ` The tree also reads, and never sets, ${shortened(others, 600)}.`;
  return `\nIf your program sets that key, give it a value with --set ${shellWord(`${name}=VALUE`)}.${more}`;
}

async function read(name: string, stubs: Pairs, flags: HostFlags): Promise<TreeDocument> {
  const source: SourceFile = isArchiveName(name)
    ? (await readTree(name, flags)).document.source
    : files.read(name, 'tree');
  return isXml({ source })
    ? parseXmlDocument(source, files.readUsed)
    : parseDocument(source, VOCABULARIES, files.readUsed, stubs.flatMap(leafFor));
}

/** The program, and the place among its trees of the one that is to be ticked. */
function chosenIn(
  document: TreeDocument,
  { member, tree }: TickFlags,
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

function rowOf({ status, calls }: BenchTick, { entries }: Blackboard): Row {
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

/** Prints a line for each tick, and beneath it the inputs of each leaf that are other than when it was last called. */
function textPrinter(width: number): (number: number, row: Row, calls: BenchTick['calls']) => void {
  const lastGiven = new Map<Node, string>();
  let before: Row['blackboard'] = {};
  return (number, row, calls) => {
    printLine(`${String(number).padStart(width)}  ${lineOf(row, before)}`);
    before = row.blackboard;
    for (const { node, name, given } of calls) {
      const text = given && givenText(given);
      if (!text || text === lastGiven.get(node)) continue;
      lastGiven.set(node, text);
      printLine(`${' '.repeat(width + 11)}${name} ${text}`);
    }
  };
}

/** A tick, with the entries that it changed. */
function lineOf({ status, calls, blackboard: after }: Row, before: Row['blackboard']): string {
  const changes = Object.keys({ ...before, ...after })
    .filter((key) => !Object.is(before[key], after[key]))
    .map((key) => `${key} = ${Object.hasOwn(after, key) ? JSON.stringify(after[key]) : 'missing'}`);
  return [status.padEnd(7), calls.join(' '), changes.join(', ')]
    .filter(Boolean)
    .join('  ')
    .trimEnd();
}
