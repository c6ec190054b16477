import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import type { TreeDocument } from '../checking/document';
import { everyDefine } from '../edits/borrowed';
import { stackOf } from '../edits/inspection';
import { nameOf } from '../edits/node-names';
import { outlineOf, type Site, writtenLabel } from '../edits/outline';
import { portWord } from '../vocabulary/variants';
import { isBehaviourType } from '../vocabulary/vocabulary';
import { originOf } from '../xml/origins';

/** One line of a file's outline: a branch, with its decorators and its arguments. */
export interface OverviewRow {
  /** Its decorators, outermost first, and then its task. */
  readonly stack: readonly Site[];
  readonly task: Site;
  readonly parent: OverviewRow | undefined;
  readonly depth: number;
  /** The name that a designer gave it, or that of the `define` which it is the body of. */
  readonly name: string | undefined;
  /** Each part of the stack with its arguments, such as `Timeout 5s`. */
  readonly summaries: readonly string[];
  readonly hasBranches: boolean;
}

export interface Overview {
  /** The trees and then the `define`s, each row before its branches. */
  readonly rows: readonly OverviewRow[];
  /** The row that shows a node, which may be one of its arguments. */
  rowOf(site: Site | undefined): OverviewRow | undefined;
}

/** More would not fit on a row. */
const LONGEST_SUMMARY = 120;

const known = new WeakMap<TreeDocument, Overview>();

export function overviewOf(document: TreeDocument): Overview {
  return getOrInsert(known, document, build);
}

function build(document: TreeDocument): Overview {
  const rows: OverviewRow[] = [];
  const bySite = new Map<Site, OverviewRow>();
  const add = (top: Site, parent: OverviewRow | undefined): void => {
    const stack = stackOf(top);
    const task = required(stack.at(-1));
    const branches = task.children.filter(isBranch);
    const given = stack.map((part) => nameOf(document, part)).find(Boolean);
    const row = {
      stack,
      task,
      parent,
      depth: parent ? parent.depth + 1 : 0,
      name:
        (parent ? undefined : (top.within?.name ?? document.xml?.entries[top.index]?.id)) ?? given,
      summaries: stack.map((part) => summaryOf(part)),
      hasBranches: branches.length > 0,
    };
    rows.push(row);
    for (const part of stack) bySite.set(part, row);
    for (const branch of branches) add(branch, row);
  };
  // An XML file may enter a tree only by its name, and that tree has rows of its own.
  const trees = outlineOf(document).trees.filter(({ node }) => originOf(node)?.part !== 'tree');
  for (const root of [...trees, ...everyDefine(document)]) add(root, undefined);
  const rowOf = (site: Site | undefined): OverviewRow | undefined =>
    site && (bySite.get(site) ?? rowOf(site.parent));
  return { rows, rowOf };
}

const isBranch = ({ slot }: Site): boolean => isBehaviourType(slot.type);

function summaryOf(site: Site, room = LONGEST_SUMMARY): string {
  let summary = writtenLabel(site);
  for (const child of site.children) {
    if (isBranch(child)) continue;
    if (summary.length >= room) return `${summary}…`;
    const inner = summaryOf(child, room - summary.length);
    const word = !child.slot.named
      ? ''
      : originOf(child.node)
        ? `${child.slot.label}=`
        : `${portWord(child.slot)} `;
    summary += ` ${word}${child.children.length > 0 ? `(${inner})` : inner}`;
  }
  return summary;
}

export function rowMatches({ name = '', summaries }: OverviewRow, filter: string): boolean {
  const text = `${name} ${summaries.join(' ')}`.toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** With a filter, the rows that match and those that lead to them, whatever is collapsed. */
export function visibleRows(
  { rows }: Overview,
  collapsed: { has(key: number): boolean },
  filter: string,
): OverviewRow[] {
  const shown = new Set<OverviewRow>();
  for (const row of rows) {
    const { parent } = row;
    if (filter.trim() === '') {
      if (!parent || (shown.has(parent) && !collapsed.has(parent.task.key))) shown.add(row);
    } else if (rowMatches(row, filter)) {
      for (let on: OverviewRow | undefined = row; on && !shown.has(on); on = on.parent)
        shown.add(on);
    }
  }
  return rows.filter((row) => shown.has(row));
}
