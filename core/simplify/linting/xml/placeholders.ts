import { hole, taskNameAt } from '../../../language/program/node';
import { originOf } from '../../../language/xml/origins';
import { traitsOf } from '../../tasks/traits';
import type { Located } from '../located';

function doesNothing(node: Located): boolean {
  const task = taskNameAt(node);
  if (task === 'AlwaysSuccess' || task === 'AlwaysFailure') return true;
  return traitsOf(node).order !== undefined && node.children.every(doesNothing);
}

/** The tree with a hole for each subtree that does nothing, which is there to be replaced or filled in. */
export function withoutPlaceholders(node: Located): Located {
  const isSubTree = taskNameAt(node) === 'SubTree';
  const children = node.children.map((child) =>
    isSubTree && doesNothing(child)
      ? {
          ...hole('task'),
          word: child.word,
          written: child.written,
          nearest: child.nearest,
          children: [],
        }
      : withoutPlaceholders(child),
  );
  return { ...node, children };
}

/** Whether the body of a SubTree is a placeholder, or was not found. */
export function isOpaque(body: Located): boolean {
  return body.kind === 'hole' || originOf(body)?.part === 'tree';
}
