import { getOrInsert } from '../../collections';
import type { TreeDocument } from '../../language/checking/document';
import { spanInText } from '../../language/checking/text';
import { numberLiteral, remapsVar, slotIn } from '../../language/program/node';
import { firstValueText } from '../../language/program/print';
import { mentionsIn } from '../../language/script/parse';
import type { Span } from '../../language/syntax/diagnostics';
import { Blackboard, type Entry } from '../../tasks/blackboard';
import { remappingOf } from '../../tasks/task-tree';
import { didYouMean } from '../../wording';
import type { Findings } from './findings';
import type { Located, LocatedRoots } from './located';

/** Looking for the name that was meant takes time for each, and nobody reads more. */
const MOST_REPORTED = 100;

/** What one tree does to the entries of its blackboards. */
class Accesses {
  /** The first place that needs each to have a value. */
  readonly reads = new Map<Entry, Span>();
  /** The first `=` of each, which needs it to exist. */
  readonly assignments = new Map<Entry, Span>();
  readonly written = new Set<Entry>();
  /** Those that a script changes, with `+=` or the like, if they have a value. */
  readonly updated = new Set<Entry>();
  /** The names of those that a SubTree's port starts at a value, on each blackboard. */
  readonly given = new Map<Blackboard, ReadonlyMap<string, unknown>>();

  gather(node: Located, board: Blackboard): void {
    if (node.kind === 'text' && node.type === 'script') return this.gatherScript(node, board);
    const inner = node.kind === 'call' && node.fn.remapsVars ? this.within(node, board) : board;
    for (const [index, child] of node.children.entries()) {
      const slot = slotIn(node, index);
      if (node.kind === 'call' && slot && remapsVar(node.fn, slot)) continue;
      if (child.kind !== 'reference' || child.to !== 'var') this.gather(child, inner);
      else if (!slot?.direction)
        getOrInsert(this.reads, board.entry(child.name), () => child.nearest);
      else if (slot.direction !== 'erase') this.written.add(board.entry(child.name));
    }
  }

  private within(node: Extract<Located, { kind: 'call' }>, board: Blackboard): Blackboard {
    const children = node.children.map((child) =>
      child.kind === 'reference' && child.to === 'param' ? numberLiteral(0) : child,
    );
    const remapping = remappingOf({ ...node, children });
    const inner = board.within(remapping);
    this.given.set(inner, remapping.given);
    return inner;
  }

  private gatherScript(node: Extract<Located, { kind: 'text' }>, board: Blackboard): void {
    const { value, word, nearest } = node;
    for (const { name, at, reads, writes } of mentionsIn(value)) {
      const entry = board.entry(name);
      const span = (): Span => (word ? spanInText(word, value, at, name.length) : nearest);
      if (reads) getOrInsert(this.reads, entry, span);
      if (!writes) continue;
      const creates = /^\s*:=/.test(value.slice(at + name.length));
      if (reads) this.updated.add(entry);
      else if (creates || entry.exists) this.written.add(entry);
      else getOrInsert(this.assignments, entry, span);
    }
  }
}

/** Finds the vars and keys that are read and never written. Each agent and SubTree has its own. */
export function lintVariables(
  document: TreeDocument,
  { trees, unused }: LocatedRoots,
  findings: Findings,
): void {
  const vars = new Map(
    document.declarations.flatMap((each) => (each.kind === 'var' ? [[each.name, each]] : [])),
  );

  for (const tree of trees) {
    const accesses = new Accesses();
    accesses.gather(tree, Blackboard.of(document));
    const { written, updated, given, assignments } = accesses;
    const writtenNames = new Set([...written].map(({ name }) => name));
    const unwritten = [...new Map([...assignments, ...accesses.reads])].filter(
      ([entry]) =>
        !written.has(entry) &&
        !given.get(entry.board)?.has(entry.name) &&
        !(updated.has(entry) && entry.value !== undefined),
    );
    for (const [entry, span] of unwritten.slice(0, MOST_REPORTED)) {
      const { name, board } = entry;
      const declared = vars.get(name);
      if (writtenNames.has(name)) {
        const side =
          board === board.root ? 'only inside a SubTree, which' : 'elsewhere, but this SubTree';
        const sharing = declared ? `:${name} ${name}` : ':_autoremap true';
        const message = `${name} is written ${side} has a blackboard of its own. To share it, give the SubTree ${sharing}.`;
        findings.add(entry.value === undefined ? 'warning' : 'hint', span, message);
      } else if (!declared) {
        const advice =
          didYouMean(name, [...vars.keys(), ...writtenNames]) ??
          'Declare it as a var, or make it with ":=".';
        findings.add(
          'warning',
          span,
          `Nothing declares or makes ${name}, so this script stops with an error. ${advice}`,
        );
      } else if (declared.initial === undefined) {
        const verb = updated.has(entry) ? 'given a value' : 'written';
        const message = `${name} is read but never ${verb}, so it is always missing. Set it somewhere, or give it a first value.`;
        findings.add('warning', span, message);
      } else if (declared.source === document.source) {
        const message = `${name} is read but never written, so it is always ${firstValueText(declared)}. Set it somewhere, if it is meant to change.`;
        findings.add('hint', span, message);
      }
    }
  }

  // A file that uses these may write anything, so only a slip for one of the file's vars is sure.
  const accesses = new Accesses();
  const board = Blackboard.of(document);
  for (const body of unused) accesses.gather(body, board);
  const unknown = [...new Map([...accesses.assignments, ...accesses.reads])].filter(
    ([entry]) => !entry.exists && !accesses.written.has(entry),
  );
  for (const [{ name }, span] of unknown.slice(0, MOST_REPORTED)) {
    const advice = didYouMean(name, vars.keys());
    if (advice) findings.add('warning', span, `Nothing here declares or makes ${name}. ${advice}`);
  }
}
