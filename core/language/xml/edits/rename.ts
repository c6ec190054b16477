import { InputError } from '../../../errors';
import { shortened } from '../../../wording';
import type { Change } from '../../edits/text-edit';
import { isScriptKey } from '../../script/parse';
import type { SourceFile, Span } from '../../syntax/diagnostics';
import type { XmlProject } from '../document';
import { bracedKey, keysIn } from '../keys';
import { idOf, isCategory, isPortName, isSubTree, keyIn } from '../library';
import { entriesIn, nodesIn, portNameOf } from '../models';
import { childrenNamed, type XmlFile } from '../project';
import { attributeIn, nameSpanOf, valueIn, type XmlAttribute, type XmlElement } from '../syntax';
import { renameTags, setValue } from './attributes';
import { assertPortName } from './ports';
import { assertFreeId } from './trees';

/** Something that has one name throughout a project. A subtree's port is a key of that tree. */
export type Subject =
  | { readonly kind: 'tree' | 'node' | 'key'; readonly name: string }
  | { readonly kind: 'port'; readonly name: string; readonly node: string };

/** What a gesture does to each file of a project that it changes. */
export type ProjectChange = ReadonlyMap<SourceFile, Change>;

export function changesTo(
  { files }: XmlProject,
  changeOf: (file: XmlFile) => Change,
): ProjectChange {
  const changes = files.map((file) => [file.source, changeOf(file)] as const);
  return new Map(changes.filter(([, change]) => change.length > 0));
}

/** Renames something in every file of a project, models included. No tree changes its meaning. */
export function renameInProject(project: XmlProject, subject: Subject, to: string): ProjectChange {
  if (to === subject.name) return new Map();
  assertRenamable(project, subject, to);
  return changesTo(project, (file) => renamedIn(project, file, subject, to));
}

function assertRenamable(project: XmlProject, subject: Subject, to: string): void {
  const { kind, name } = subject;
  const isIn = (other: Subject): boolean =>
    project.files.some((file) => renamedIn(project, file, other, `${other.name}_`).length > 0);
  if (kind === 'node' && !project.models.nodes.has(name))
    throw new InputError(`${name} is the library's, so it keeps its name.`);
  if (kind === 'tree' || kind === 'node') assertFreeId(project, to);
  else if (kind === 'port') assertPortName(to);
  else if (!isScriptKey(to) || to.startsWith('@')) {
    throw new InputError(
      `"${shortened(to)}" cannot be a key. Start with a letter, and go on with letters, digits or "_".`,
    );
  } else if (to.startsWith('_') !== name.startsWith('_')) {
    throw new InputError(
      'Subtrees share no key that starts with "_", so that would change what they see.',
    );
  } else if (project.files.some((file) => subtreePorts(file, name).length > 0)) assertPortName(to);
  if (isIn({ ...subject, name: to }))
    throw new InputError(`The project already has a ${kind} called ${to}.`);
}

/** Where a key is named as a port of a subtree, in a use of that or in its model. */
function subtreePorts(file: XmlFile, key: string): Span[] {
  const given = nodesIn(file)
    .filter(isSubTree)
    .flatMap((use) => attributeIn(use, key) ?? []);
  const declared = entriesIn(file)
    .filter(isSubTree)
    .flatMap((entry) => portsNamed(entry, key));
  return [
    ...(isPortName(key) ? given.map(nameSpanOf) : []),
    ...declared.map(({ name }) => name.inner),
  ];
}

function portsNamed(entry: XmlElement, wanted: string): { port: XmlElement; name: XmlAttribute }[] {
  return entry.children.flatMap((port) => {
    const name = portNameOf(port);
    return name?.value === wanted ? [{ port, name }] : [];
  });
}

function renamedIn(project: XmlProject, file: XmlFile, subject: Subject, to: string): Change {
  const { name } = subject;
  const [nodes, entries] = [nodesIn(file), entriesIn(file)];
  const naming = (element: XmlElement, attribute = 'ID'): Change => {
    const found = attributeIn(element, attribute);
    return found?.value === name ? setValue(file, found, to) : [];
  };
  const written = (span: Span): Change[number] => ({ start: span.start, end: span.end, text: to });
  const isOwn = (id: string) => (element: XmlElement) =>
    !isSubTree(element) && idOf(element) === id;
  /** `{=}` stands for the port's own name, which is about to be another. */
  const spelledOut = (attribute: XmlAttribute | undefined): Change =>
    attribute && (keyIn(attribute.value) ?? attribute.value) === '='
      ? setValue(file, attribute, `{${name}}`)
      : [];

  switch (subject.kind) {
    case 'tree': {
      const named = [
        ...childrenNamed(file.root, 'BehaviorTree'),
        ...[...nodes, ...entries].filter(isSubTree),
      ];
      return [
        ...naming(file.root, 'main_tree_to_execute'),
        ...named.flatMap((each) => naming(each)),
      ];
    }
    case 'node':
      return [...nodes, ...entries]
        .filter(isOwn(name))
        .flatMap((each) => (isCategory(each.name) ? naming(each) : renameTags(file, each, to)));
    case 'port': {
      const given = nodes
        .filter(isOwn(subject.node))
        .flatMap((use) => attributeIn(use, name) ?? []);
      const declared = entries
        .filter(isOwn(subject.node))
        .flatMap((entry) => portsNamed(entry, name));
      return [
        ...given.flatMap((attribute) => [written(nameSpanOf(attribute)), ...spelledOut(attribute)]),
        ...declared.flatMap((each) => [
          written(each.name.inner),
          ...spelledOut(attributeIn(each.port, 'default')),
        ]),
      ];
    }
    case 'key': {
      const used = nodes.flatMap((element) =>
        keysIn(file, element, project.models).map((mention) => ({ ...mention, element })),
      );
      const defaults = entries.flatMap((element) =>
        element.children.flatMap((port) => {
          const usual = attributeIn(port, 'default');
          const mentions = usual
            ? bracedKey(file, element, usual, valueIn(port, 'name') ?? '')
            : [];
          return mentions.map((mention) => ({ ...mention, element }));
        }),
      );
      // A subtree's port is renamed with the key, so its `{=}` still holds.
      const mentions = [...used, ...defaults].filter(
        (each) =>
          each.name === name && !(isSubTree(each.element) && keyIn(each.attribute.value) === '='),
      );
      return [
        ...mentions.flatMap(({ attribute, span }) =>
          attribute.value === '=' ? setValue(file, attribute, `{${to}}`) : written(span),
        ),
        ...subtreePorts(file, name).map(written),
      ];
    }
  }
}
