import type { TreeDocument } from '../../checking/document';
import type { PortField } from '../../edits/inspection';
import type { Site } from '../../edits/outline';
import { idOf, isPortName, isSubTree } from '../library';
import type { NodeModel } from '../models';
import { valueIn } from '../syntax';
import { takesScript } from '../values';
import { attributeFor } from './ports';
import type { Subject } from './rename';
import { originAt, projectOf, topPartOf } from './sites';

/** What renaming a node of the graph renames. At the top of a tree, one of the library's stands for that tree. */
export function subjectAt(document: TreeDocument, site: Site): Subject | undefined {
  const { models, entries } = projectOf(document);
  const { node } = site;
  const { part, element, port = '' } = originAt(site);
  const id = idOf(element);
  if (node.kind === 'reference' && node.name)
    return { kind: node.to === 'define' ? 'tree' : 'key', name: node.name.replace(/^@/, '') };
  if (part === 'port') {
    if (isSubTree(element)) return isPortName(port) ? { kind: 'key', name: port } : undefined;
    return models.nodes.has(id) && isPortName(port)
      ? { kind: 'port', name: port, node: id }
      : undefined;
  }
  if (isSubTree(element)) return { kind: 'tree', name: valueIn(element, 'ID') ?? '' };
  if (part !== 'absent' && models.nodes.has(id)) return { kind: 'node', name: id };
  const top = topPartOf(site);
  const name = top.parent ? undefined : (top.within?.name ?? entries[top.index]?.id);
  return name === undefined ? undefined : { kind: 'tree', name };
}

/** The model of a node's type, or of the tree that it calls. One that nothing declares has no ports yet. */
export function modelAt(document: TreeDocument, site: Site): NodeModel | undefined {
  const { models } = projectOf(document);
  const { part, element } = originAt(site);
  if (isSubTree(element)) return treeModelOf(document, valueIn(element, 'ID') ?? '');
  return part === 'absent' || part === 'tree' ? undefined : models.nodes.get(idOf(element));
}

export function treeModelOf(document: TreeDocument, id: string): NodeModel {
  return projectOf(document).models.subtrees.get(id) ?? { id, category: 'SubTree', ports: [] };
}

/** What the inspector says of a port: its attribute's name, what it takes, and what it is for. */
export function captionsOf(
  document: TreeDocument,
  site: Site,
  field: PortField,
): { label: string; aside: string; hint?: string } {
  const label = attributeFor(site, field);
  const { port } = field;
  const declared = modelAt(document, site)?.ports.find(({ name }) => name === label);
  if (takesScript(port)) return { label, aside: 'script' };
  const direction = declared?.direction ?? port.direction;
  const kind = port.written
    ? 'key'
    : port.unit === 'seconds'
      ? 'ms'
      : declared?.type?.replace(/_?<.*/, '').split('::').at(-1);
  const aside = [direction !== 'input' && direction, kind].filter(Boolean).join(' ');
  return { label, aside, hint: [declared?.description, declared?.type].filter(Boolean).join('\n') };
}
