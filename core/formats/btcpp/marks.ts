import { entriesIn } from '../../language/xml/models';
import type { XmlFile } from '../../language/xml/project';
import { valueIn } from '../../language/xml/syntax';
import type { TreeKind } from '../names';

/** A key that carries a value to the next node. No subtree shares one that starts with `_`. */
export const CARRIER = /^_v\d+$/;
/** The name of the `RunOnce` that gives `var`s their first values. */
export const FIRST_VALUES = 'first values';

/** The kind of tree that a file was exported from, if it is an export. Only an action tree's model has `DeclareParam`. */
export function exportedKindOf(file: XmlFile): TreeKind | undefined {
  if (entriesIn(file).some((entry) => valueIn(entry, 'ID') === 'DeclareParam')) return 'action';
  const hasModel = file.root.children.some(({ name }) => name === 'TreeNodesModel');
  return hasModel && valueIn(file.root, 'world') !== undefined ? 'task' : undefined;
}
