import { Bench, type BenchTick } from '#core/bench/bench';
import { isReading, parseAnswers, parseValue, stubbedIn, stubNamed } from '#core/bench/stubs';
import { InputError } from '#core/errors';
import { isArchiveName } from '#core/evolution/archive-name';
import { isXml, refusalAt, runnable, type TreeDocument } from '#core/language/checking/document';
import { parseDocument } from '#core/language/checking/parse';
import { describe, type SourceFile } from '#core/language/syntax/diagnostics';
import { nameProblem } from '#core/language/syntax/forms';
import type { FunctionSpec } from '#core/language/vocabulary/vocabulary';
import { parseXmlDocument } from '#core/language/xml/document';
import type { Blackboard } from '#core/tasks/blackboard';
import { STATUS_NAMES, TickError } from '#core/tasks/task';
import { plainValueOf } from '#core/tasks/values';
import { didYouMean, listed, shortened } from '#core/wording';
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
}

export async function tick(name: string, flags: TickFlags): Promise<void> {
  const { stub: stubs = [], set: values = [], period, seed } = flags;
  const document = await read(name, stubs, flags);
  const program = runnable(document);
  // A subtree that is not found is ticked as a leaf, which must not go unsaid.
  if (document.xml) for (const problem of document.diagnostics) console.error(describe(problem));
  const periodMs = period === undefined ? undefined : 1000 * period;
  const bench = new Bench(program, { periodMs, seed, member: placeOf(document, flags) });
  const functions = stubbedIn(program);
  const unstubbed = new Set(functions.filter((fn) => !isReading(fn)));
  for (const [stub, answers] of stubs) {
    const fn = stubNamed(stub, functions);
    bench.stub(fn.name, parseAnswers(answers, fn));
    unstubbed.delete(fn);
  }
  for (const [key, text] of values) setEntry(bench.board, key, text);
  if (unstubbed.size > 0 && !flags.json) {
    const names = listed([...unstubbed].map((fn) => fn.name));
    console.error(`With no --stub, ${names} will always succeed.`);
  }

  // JSON is printed only when it is whole, so that an error leaves no half of it.
  const pieces: string[] = [];
  let before: Row['blackboard'] = {};
  for (let number = 1; number <= flags.ticks; number++) {
    let row: Row;
    try {
      row = rowOf(bench.tick(), bench.board);
    } catch (error) {
      if (!(error instanceof TickError)) throw error;
      throw refusalAt(document, error.node, `On tick ${number}: ${error.message}`);
    }
    if (flags.json) pieces.push((number === 1 ? '' : ',') + JSON.stringify(row));
    else
      printLine(`${String(number).padStart(String(flags.ticks).length)}  ${lineOf(row, before)}`);
    before = row.blackboard;
  }
  if (flags.json) ['{"ticks":[', ...pieces, ']}\n'].forEach(print);
}

async function read(name: string, stubs: Pairs, flags: HostFlags): Promise<TreeDocument> {
  const source: SourceFile = isArchiveName(name)
    ? (await readTree(name, flags)).document.source
    : files.read(name, 'tree');
  return isXml({ source })
    ? parseXmlDocument(source, files.readUsed)
    : parseDocument(source, VOCABULARIES, files.readUsed, stubs.flatMap(leafFor));
}

/** The place among the document's trees of the one that is to be ticked. */
function placeOf({ xml, source }: TreeDocument, { member, tree }: TickFlags): number {
  if (tree === undefined && (!xml || xml.hasMain || member)) return (member ?? 1) - 1;
  if (!xml) throw new InputError('Only XML trees have IDs. Choose one of a team with --member.');
  const ids = xml.entries.map(({ id }) => id);
  if (tree !== undefined && ids.includes(tree)) return ids.indexOf(tree);
  const choices = `Give --tree ${shortened(listed(ids, 'or'), 200)}.`;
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

function setEntry(board: Blackboard, key: string, text: string): void {
  const keys = [...board.entries.keys()];
  const name =
    keys.find((each) => each === key) ??
    keys.find((each) => each.toLowerCase() === key.toLowerCase());
  if (name === undefined) {
    const advice = didYouMean(key, keys) ?? `It has ${shortened(listed(keys), 200) || 'none'}.`;
    throw new InputError(`The tree has no var called "${shortened(key)}" to set. ${advice}`);
  }
  const entry = board.entry(name);
  entry.write(parseValue(text, entry.type, name));
}

function rowOf({ status, calls }: BenchTick, { entries }: Blackboard): Row {
  const held = [...entries].flatMap(([key, { value }]) =>
    value === undefined ? [] : [[key, plainValueOf(value)] as const],
  );
  return {
    status: STATUS_NAMES[status],
    calls: calls.map(({ name, answer }) => `${name}:${answer}`),
    blackboard: Object.fromEntries(held),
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
