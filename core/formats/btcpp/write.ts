import type { ExportedTree } from '../exported-tree';
import { writeActions } from './write-actions';
import { writeTasks } from './write-tasks';

export function writeBtcpp(tree: ExportedTree): string {
  tree.assertHasTree();
  return tree.isPlainActions() && !tree.vocabulary.models ? writeActions(tree) : writeTasks(tree);
}
