import { InputError, required } from '../../../errors';
import { counted } from '../../../wording';
import { type Change, unfocused } from '../../edits/text-edit';
import type { XmlProject } from '../document';
import { type Category, idOf, isCategory, isSubTree } from '../library';
import { entriesIn, type NodeModel, nodesIn, type PortModel, portNameOf } from '../models';
import { isModel, type XmlFile } from '../project';
import { attributeIn, attributesEnd, valueIn, type XmlElement } from '../syntax';
import { escaped, renameTags, setAttribute } from './attributes';
import { elementSnippet, insertChildren, removeSpan, startTag, type Tag } from './elements';
import { assertPortName } from './ports';
import { changesTo, type ProjectChange } from './rename';

/* Writing and correcting the entries of a `TreeNodesModel`. */

export function inferredModels({ models }: XmlProject): NodeModel[] {
  return [...models.nodes.values()].filter(({ declared }) => !declared);
}

/** Where new entries go: in Groot2's project file, or else the document itself. */
export function modelFileOf({ files, own }: XmlProject): XmlFile {
  return files.find(({ source }) => /\.btproj$/i.test(source.file)) ?? own;
}

function portSnippet(file: XmlFile, port: PortModel): string {
  const { name, direction, type, default: usual, description } = port;
  const attributes = Object.entries({ name, type, default: usual }).flatMap(([key, value]) =>
    value ? [[key, value] as const] : [],
  );
  const tag: Tag = { name: `${direction}_port`, attributes };
  if (!description) return elementSnippet(file, tag);
  return `${startTag(file, tag)}${escaped(description)}</${tag.name}>`;
}

function entrySnippet(file: XmlFile, { id, category, ports }: NodeModel): string {
  const children = ports.map((port) => portSnippet(file, port));
  return elementSnippet(file, { name: category, attributes: [['ID', id]] }, children);
}

/** Writes models down, after which they are no longer inferred. */
export function declareModels(project: XmlProject, models: readonly NodeModel[]): ProjectChange {
  const file = modelFileOf(project);
  const { root } = file;
  const entries = models.map((model) => entrySnippet(file, model));
  const list = root.children.find(isModel);
  const change = list
    ? insertChildren(file, list, list.children.length, entries)
    : insertChildren(file, root, root.children.length, [
        elementSnippet(file, { name: 'TreeNodesModel' }, entries),
      ]);
  return new Map(models.length > 0 ? [[file.source, unfocused(change)]] : []);
}

/**
 * A correction to an inferred model declares it. One to a declared model changes only that part of it,
 * in each file that has it, as Groot2 copies a model into every file that uses the node.
 */
function corrected(
  project: XmlProject,
  model: NodeModel,
  whole: Partial<NodeModel>,
  part: (file: XmlFile, entry: XmlElement) => Change,
): ProjectChange {
  if (!model.declared) return declareModels(project, [{ ...model, ...whole }]);
  const isIts = (entry: XmlElement): boolean =>
    valueIn(entry, 'ID') === model.id && isSubTree(entry) === (model.category === 'SubTree');
  return changesTo(project, (file) =>
    unfocused(
      entriesIn(file)
        .filter(isIts)
        .flatMap((entry) => part(file, entry)),
    ),
  );
}

const usesIn = (file: XmlFile, { id }: NodeModel): XmlElement[] =>
  nodesIn(file).filter(
    (element) => (isSubTree(element) ? valueIn(element, 'ID') : idOf(element)) === id,
  );

/** A use that is written as `<Action ID="…"/>` takes the new kind too. */
export function setCategory(
  project: XmlProject,
  model: NodeModel,
  category: Category,
): ProjectChange {
  const uses = project.files.flatMap((file) => usesIn(file, model));
  const fits = ({ children: { length } }: XmlElement): boolean =>
    category === 'Control' ? length > 0 : length === Number(category === 'Decorator');
  const misfit = uses.find((use) => !fits(use));
  if (misfit) {
    const children = counted(misfit.children.length, 'child', 'children');
    throw new InputError(
      `${model.id} is used with ${children}, so it is no ${category.toLowerCase()}.`,
    );
  }
  const entries = corrected(project, model, { category }, (file, entry) =>
    renameTags(file, entry, category),
  );
  return changesTo(project, (file) => [
    ...(entries.get(file.source) ?? []),
    ...usesIn(file, model).flatMap((use) =>
      isCategory(use.name) ? renameTags(file, use, category) : [],
    ),
  ]);
}

const portIn = ({ children }: XmlElement, name: string): XmlElement | undefined =>
  children.findLast((child) => portNameOf(child)?.value === name);

export type PortDetail = Exclude<keyof PortModel, 'name'>;

/** An empty text takes the detail away. */
export function setPortDetail<Detail extends PortDetail>(
  project: XmlProject,
  model: NodeModel,
  name: string,
  [detail, value]: readonly [Detail, NonNullable<PortModel[Detail]>],
): ProjectChange {
  const ports = model.ports.map((port) =>
    port.name === name ? { ...port, [detail]: value } : port,
  );
  return corrected(project, model, { ports }, (file, entry) => {
    const port = portIn(entry, name);
    if (!port) return [];
    if (detail === 'direction') {
      // The first Groot's `Parameter` has its name as a `label`.
      const { start, name: word } = required(portNameOf(port));
      const naming = word === 'name' ? [] : [{ start, end: start + word.length, text: 'name' }];
      return [...renameTags(file, port, `${value}_port`), ...naming];
    }
    if (detail !== 'description' || attributeIn(port, detail))
      return setAttribute(file, port, detail, value || undefined);
    const text = escaped(value);
    return port.content
      ? [{ ...port.content, text }]
      : [{ start: attributesEnd(port), end: port.end, text: `>${text}</${port.name}>` }];
  });
}

export function addPort(project: XmlProject, model: NodeModel, name: string): ProjectChange {
  assertPortName(name);
  if (model.ports.some((port) => port.name === name))
    throw new InputError(`${model.id} already has a port called ${name}.`);
  const port = { name, direction: 'input' } as const;
  return corrected(project, model, { ports: [...model.ports, port] }, (file, entry) => {
    if (portIn(entry, name)) return [];
    const place = entry.children.findLastIndex((child) => portNameOf(child)) + 1;
    return insertChildren(file, entry, place, [portSnippet(file, port)]);
  });
}

export function removePort(project: XmlProject, model: NodeModel, name: string): ProjectChange {
  const given = project.files
    .flatMap((file) => usesIn(file, model))
    .filter((use) => attributeIn(use, name));
  if (given.length > 0)
    throw new InputError(
      `${name} is still given to ${counted(given.length, 'node')}. Clear it there first.`,
    );
  const ports = model.ports.filter((port) => port.name !== name);
  return corrected(project, model, { ports }, (file, entry) => {
    const port = portIn(entry, name);
    return port ? removeSpan(file, port) : [];
  });
}
