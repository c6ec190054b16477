import { getOrInsert } from '../../collections';
import type { TreeDocument } from '../../language/checking/document';
import { firstValueText } from '../../language/program/print';
import type { Span } from '../../language/syntax/diagnostics';
import { Blackboard, type Entry } from '../../tasks/blackboard';
import { didYouMean } from '../../wording';
import { type Access, accessesIn, spanOfUse } from './accesses';
import { type Findings, MOST_REPORTED } from './findings';
import type { LocatedRoots } from './located';

interface Summary {
  /** The first place that needs each to have a value, or else its first `=`, which needs it to exist. */
  readonly needs: readonly (readonly [Entry, Span])[];
  readonly written: ReadonlySet<Entry>;
  /** Those that a script changes, with `+=` or the like, if they have a value. */
  readonly updated: ReadonlySet<Entry>;
}

function summaryOf(uses: readonly Access[]): Summary {
  const [reads, assignments] = [new Map<Entry, Span>(), new Map<Entry, Span>()];
  const [written, updated] = [new Set<Entry>(), new Set<Entry>()];
  for (const use of uses) {
    const { entry, does } = use;
    if (does === 'updates') updated.add(entry);
    if (does === 'writes' || (does === 'assigns' && entry.exists)) written.add(entry);
    else if (does !== 'erases')
      getOrInsert(does === 'assigns' ? assignments : reads, entry, () => spanOfUse(use));
  }
  return { needs: [...new Map([...assignments, ...reads])], written, updated };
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
    const { uses, joints } = accessesIn([tree], Blackboard.of(document));
    const { needs, written, updated } = summaryOf(uses);
    const writtenNames = new Set([...written].map(({ name }) => name));
    const unwritten = needs.filter(
      ([entry]) =>
        !written.has(entry) &&
        !joints.get(entry.board)?.given.has(entry.name) &&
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
  const { needs, written } = summaryOf(accessesIn(unused, Blackboard.of(document)).uses);
  const unknown = needs.filter(([entry]) => !entry.exists && !written.has(entry));
  for (const [{ name }, span] of unknown.slice(0, MOST_REPORTED)) {
    const advice = didYouMean(name, vars.keys());
    if (advice) findings.add('warning', span, `Nothing here declares or makes ${name}. ${advice}`);
  }
}
