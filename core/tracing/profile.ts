import { marked, type Node, withChildren } from '../language/program/node';
import type { Program } from '../language/program/program';
import { isBehaviourType } from '../language/vocabulary/vocabulary';
import { writtenNodes } from './unfold';

/** Counts over many episodes, of where a team went and of what its trees did. It is plain JSON. */
export interface Profile {
  readonly width: number;
  readonly height: number;
  /** For each cell in reading order, how many turns agents ended on it. */
  readonly visits: number[];
  /** Likewise, how many agents died on it. */
  readonly deaths: number[];
  /** For each of the program's `writtenNodes`, in how many decisions it was tried. A task tree makes one a turn. */
  readonly runs: number[];
  /** Likewise, in how many it succeeded: a task was left running or succeeded at once, an action planned, a condition was true or a value was there. */
  readonly successes: number[];
}

export function addProfiles(a: Profile, b: Profile): Profile {
  const add = (key: 'visits' | 'deaths' | 'runs' | 'successes'): number[] =>
    a[key].map((count, index) => count + (b[key][index] ?? 0));
  return {
    ...a,
    visits: add('visits'),
    deaths: add('deaths'),
    runs: add('runs'),
    successes: add('successes'),
  };
}

/**
 * The branches whose impact is worth measuring: each action or task that ran, other than a whole tree. Given
 * by their numbers among the program's `writtenNodes`, the most often run first.
 */
export function branchesToWeigh(program: Program, runs: readonly number[]): number[] {
  const nodes = writtenNodes(program);
  const skipped = new Set<Node>(program.trees);
  for (const node of nodes)
    if (node.kind === 'lock') node.children.forEach((child) => skipped.add(child));
  return nodes
    .flatMap((node, number) =>
      isBehaviourType(node.type) && node.kind !== 'off' && !skipped.has(node) && runs[number]
        ? [number]
        : [],
    )
    .toSorted((a, b) => (runs[b] ?? 0) - (runs[a] ?? 0));
}

/** The program with one written branch switched off, so that it fails wherever it is reached. */
export function withBranchOff(program: Program, branch: Node): Program {
  const without = (node: Node): Node =>
    node === branch ? marked('off', node) : withChildren(node, node.children.map(without));
  return {
    ...program,
    declarations: program.declarations.map((each) =>
      each.kind === 'define' ? { ...each, body: without(each.body) } : each,
    ),
    trees: program.trees.map(without),
  };
}
