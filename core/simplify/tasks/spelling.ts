import { type Node, taskNameAt } from '../../language/program/node';
import { labelOf } from '../../language/program/print';
import { attributeOf, idOf, isSubTree } from '../../language/xml/library';
import { originOf } from '../../language/xml/origins';
import { valueIn } from '../../language/xml/syntax';

/* A lint speaks of a node in the words of the file that it is in, which may be XML. */

export const isFromXml = (node: Node): boolean => originOf(node) !== undefined;

/** What a branch goes by. In XML, a condition such as `_skipIf` is part of its element. */
export function wordOf(node: Node): string {
  const { element } = originOf(node) ?? {};
  if (!element) return labelOf(node);
  return isSubTree(element) ? `SubTree ${valueIn(element, 'ID')}` : idOf(element);
}

/** What a task that has a condition of its own goes by. */
export function gateWordOf(node: Node): string {
  const { part, port } = originOf(node) ?? {};
  return part === 'attachment' && port ? port : wordOf(node);
}

/** The attribute for a slot or port, if the node is from XML. */
export function attributeFor(node: Node, label: string): string | undefined {
  const [origin, task] = [originOf(node), taskNameAt(node)];
  return origin && task && attributeOf(task, label, origin.file.version);
}

/** Such as `:success_count 2`, or `success_count="2"`. */
export function settingOf(node: Node, label: string, value: number): string {
  const attribute = attributeFor(node, label);
  return attribute ? `${attribute}="${value}"` : `:${label} ${value}`;
}
