import { InputError } from '../../../errors';
import { shortened } from '../../../wording';
import type { TreeDocument } from '../../checking/document';
import type { Site } from '../../edits/outline';
import { type Change, unfocused } from '../../edits/text-edit';
import type { XmlProject } from '../document';
import { keysIn } from '../keys';
import {
  ATTACHMENT_ATTRIBUTES,
  autoremapOf,
  isCategory,
  isPortName,
  isSubTree,
  taskWithId,
} from '../library';
import { childrenNamed, isModel } from '../project';
import { attributeIn, elementsOf, valueIn, type XmlElement } from '../syntax';
import { setAttribute } from './attributes';
import { blockOf, elementSnippet, insertChildren, replaceSpan, snippetOf } from './elements';
import { holeSnippet } from './new-nodes';
import { elementAt, isPort, mainPartOf, projectOf } from './sites';

/** Trees and types of node share one set of names. */
export function assertFreeId({ trees, models, own }: XmlProject, id: string): void {
  if (id === '') throw new InputError('Type a name.');
  if (!/^[\p{L}_][\p{L}\p{N}_-]*$/u.test(id)) {
    throw new InputError(
      `"${shortened(id)}" cannot be an ID. Start with a letter, and go on with letters, digits, "-" or "_".`,
    );
  }
  const isReserved =
    isCategory(id) || /^(?:[Rr]oot|BehaviorTree)$/.test(id) || taskWithId(id, own.version);
  if (isReserved) throw new InputError(`${id} is a name of the library's own.`);
  if (trees.has(id)) throw new InputError(`The project already has a tree called ${id}.`);
  if (models.nodes.has(id)) throw new InputError(`The project already has a node called ${id}.`);
}

/** The library runs a lone tree unasked, and must be told which is the main one once it has company. */
function newTree(project: XmlProject, id: string, body: string): Change {
  const { own: file, trees, included } = project;
  const { root } = file;
  const written = childrenNamed(root, 'BehaviorTree');
  const lone = written.length === 1 && included.size === 0 ? written[0] : undefined;
  const main = [...trees.values()].find(({ element }) => element === lone)?.id;
  const isUntold = lone && main && !attributeIn(root, 'main_tree_to_execute');
  const model = root.children.findIndex(isModel);
  const last = root.children.findLastIndex(({ name }) => name === 'BehaviorTree');
  const place = last >= 0 ? last + 1 : model >= 0 ? model : root.children.length;
  const snippet = elementSnippet(file, { name: 'BehaviorTree', attributes: [['ID', id]] }, [body]);
  const added = insertChildren(file, root, place, [snippet]);
  return [
    ...(isUntold ? setAttribute(file, root, 'main_tree_to_execute', main) : []),
    ...(lone && main ? setAttribute(file, lone, 'ID', main) : []),
    ...added.map((edit) => ({ ...edit, focus: edit.text.indexOf('<', (edit.focus ?? 0) + 1) })),
  ];
}

export function addTree(document: TreeDocument): Change {
  const project = projectOf(document);
  let id = 'NewTree';
  for (let number = 2; project.trees.has(id) || project.models.nodes.has(id); number++)
    id = `NewTree${number}`;
  return newTree(project, id, holeSnippet(project.own));
}

/** The library shares no key that starts with `_` with a subtree. */
function privateKeyIn(
  { models }: XmlProject,
  file: XmlProject['own'],
  top: XmlElement,
): string | undefined {
  return elementsOf(top)
    .flatMap((element) => keysIn(file, element, models))
    .find(({ name, attribute }) => name.startsWith('_') && !attribute.value.includes(`@${name}`))
    ?.name;
}

/** Moves a branch to a tree of its own, which shares every key with the one that it came from. */
export function extract(document: TreeDocument, site: Site, id: string): Change {
  const project = projectOf(document);
  const { own: file } = project;
  assertFreeId(project, id);
  if (isPort(site)) throw new InputError('Extract the node that has this port.');
  const element = elementAt(site);
  const key = privateKeyIn(project, file, element);
  if (key)
    throw new InputError(
      `A subtree could not share ${key}, as it starts with "_". Rename it first.`,
    );
  const attributes = [
    ['ID', id],
    [autoremapOf('SubTree', file.version), 'true'],
  ] as const;
  const block = blockOf(file, element);
  return [
    ...replaceSpan(file, block, elementSnippet(file, { name: 'SubTree', attributes })),
    ...unfocused(newTree(project, id, snippetOf(file, element, block))),
  ];
}

/** Puts a copy of a tree in place of a use of it, where that changes the meaning of no key. */
export function inline(document: TreeDocument, site: Site): Change {
  const project = projectOf(document);
  const element = elementAt(site);
  const id = valueIn(element, 'ID') ?? '';
  const tree = isSubTree(element) ? project.trees.get(id) : undefined;
  const body = tree?.element.children[0];
  if (!tree || !body) throw new InputError('Select a SubTree whose tree is there.');
  if (tree.file.version !== project.own.version)
    throw new InputError(`${id} is written in another version of the format.`);
  const own = element.attributes.find(
    ({ name }) => isPortName(name) || ATTACHMENT_ATTRIBUTES.includes(name),
  );
  if (own) throw new InputError(`This SubTree's ${own.name} would be lost. Take it off first.`);
  const flag = mainPartOf(site).children.find(({ slot }) => slot.label === '_autoremap')?.node;
  const sharesAll = flag?.kind === 'literal' && flag.value === 1;
  const key = sharesAll
    ? privateKeyIn(project, tree.file, body)
    : elementsOf(body).flatMap((each) => keysIn(tree.file, each, project.models))[0]?.name;
  if (key) throw new InputError(`${id} has its own ${key}, which would become that of this tree.`);
  return replaceSpan(project.own, element, snippetOf(tree.file, body, blockOf(tree.file, body)));
}
