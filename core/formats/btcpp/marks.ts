import { idOf } from '../../language/xml/library';
import { entriesIn, nodesIn } from '../../language/xml/models';
import { childrenNamed, isModel, type XmlFile } from '../../language/xml/project';
import { valueIn, type XmlElement } from '../../language/xml/syntax';
import type { TreeKind } from '../names';
import { MEMBER, RESULT } from './model';

/** A key that carries a value to the next node. No subtree shares one that starts with `_`. */
export const CARRIER = /^_v\d+$/;
/** The name of the `RunOnce` that gives `var`s their first values. */
export const FIRST_VALUES = 'first values';

/**
 * The kind of tree that a file was exported from, if it is an export. Only an action tree's model has `DeclareParam`.
 * An editor may drop the model and the world, so its trees' IDs and the keys of its values tell too.
 */
export function exportedKindOf(file: XmlFile): TreeKind | undefined {
  const { root } = file;
  if (entriesIn(file).some((entry) => valueIn(entry, 'ID') === 'DeclareParam')) return 'action';
  const isOurs = childrenNamed(root, 'BehaviorTree').some((tree) =>
    MEMBER.test(valueIn(tree, 'ID') ?? ''),
  );
  const isOfActions = (node: XmlElement): boolean =>
    /^Declare(?:Param|Var)$/.test(idOf(node)) || /^\{v\d+\}$/.test(valueIn(node, RESULT) ?? '');
  if (isOurs && nodesIn(file).some(isOfActions)) return 'action';
  return root.children.some(isModel) && valueIn(root, 'world') !== undefined ? 'task' : undefined;
}
