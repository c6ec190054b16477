import { getOrInsert } from '../../collections';
import { InputError, unlessRefused } from '../../errors';
import { LIMITS } from '../../limits';
import { baseName, grouped, shortened } from '../../wording';
import type { UsedFileReader } from '../checking/scope';
import { difference } from '../edits/text-edit';
import type { Problems, SourceFile, Span } from '../syntax/diagnostics';
import { keptElements } from './kept-elements';
import { type Version, versionOf } from './library';
import { parseXml } from './parse';
import { attributeIn, valueIn, type XmlElement, XmlSyntaxError } from './syntax';

export interface XmlFile {
  readonly source: SourceFile;
  readonly root: XmlElement;
  readonly version: Version;
}

/** A `BehaviorTree`. */
export interface XmlTree {
  readonly id: string;
  readonly element: XmlElement;
  readonly file: XmlFile;
}

/** An XML file, with the others that give it trees and models. */
export interface Project {
  readonly own: XmlFile;
  /** Each file that it includes, directly or not, with its own `include` that leads there. */
  readonly included: ReadonlyMap<XmlFile, XmlElement>;
  /** Its own, then the included ones, and then the rest of any project that it is in. */
  readonly files: readonly XmlFile[];
  /** Those that would be among them if they were well formed, each with any `include` of its own that leads there. */
  readonly broken: ReadonlyMap<SourceFile, XmlElement | undefined>;
  readonly trees: ReadonlyMap<string, XmlTree>;
}

/**
 * The path for which a `UsedFileReader` gives a `<root>` of includes: the rest of the asking file's
 * project, such as a Groot2 project file that includes it.
 */
export const SURROUNDINGS = 'project://';
/** An include with a `ros_pkg` is asked for as ROS names it, by `package://name/path`. */
export const ROS_PACKAGE = 'package://';

export const MOST_PROJECT_FILES = 1000;

export const isModel = ({ name }: { readonly name: string }): boolean =>
  /^TreeNodes?Model$/.test(name);

export const childrenNamed = ({ children }: XmlElement, wanted: string): XmlElement[] =>
  children.filter(({ name }) => name === wanted);

/** What to ask a `UsedFileReader` for. */
export function pathOfInclude(include: XmlElement): string | undefined {
  const [path, pack] = [valueIn(include, 'path'), valueIn(include, 'ros_pkg')];
  return path && pack && !path.startsWith('/') ? `${ROS_PACKAGE}${pack}/${path}` : path;
}

/** Included files are parsed again after each edit of their includer, and mostly have not changed. */
const parsed = new WeakMap<SourceFile, XmlFile>();

/** It throws an `XmlSyntaxError` for anything but a file of BehaviorTree.CPP. After an edit, the `earlier` file saves work. */
export function xmlFileOf(source: SourceFile, earlier?: XmlFile): XmlFile {
  return getOrInsert(parsed, source, () => {
    const kept =
      earlier && keptElements(earlier.root, difference(earlier.source.text, source.text));
    const root = parseXml(source.text, kept);
    if (root.name !== 'root') {
      const message = `This is not a BehaviorTree.CPP file: it starts with <${shortened(root.name)}>, and not <root>.`;
      throw new XmlSyntaxError(root.start, message);
    }
    const format = attributeIn(root, 'BTCPP_format');
    if (format && !/^[34](?:\.\d+)*$/.test(format.value.trim())) {
      const message = `Espalier reads BTCPP_format 3 and 4, and not "${shortened(format.value)}".`;
      throw new XmlSyntaxError(root.start, message);
    }
    return { source, root, version: versionOf(root) };
  });
}

/** An include that cannot be followed is reported, and the rest is read without it. */
export function readProject(own: XmlFile, readUsed: UsedFileReader, problems: Problems): Project {
  const files = new Map([[own.source.file, own]]);
  const included = new Map<XmlFile, XmlElement>();
  const broken = new Map<string, [SourceFile, XmlElement | undefined]>();
  /** As the library loads them: each after those that it includes. */
  const loaded: XmlFile[] = [];

  const follow = (file: XmlFile, chain: readonly string[], via?: XmlElement): void => {
    const isOwnChain = chain[0] === own.source.file;
    const report = (source: SourceFile, span: Span, message: string): void => {
      if (isOwnChain) problems.error(source, span, message, { kind: 'unread' });
    };
    for (const include of childrenNamed(file.root, 'include')) {
      const path = pathOfInclude(include);
      let source: SourceFile | undefined;
      try {
        if (!path) throw new InputError('This include has no path.');
        if (files.size > MOST_PROJECT_FILES)
          throw new InputError(`A project may have ${grouped(MOST_PROJECT_FILES)} files at most.`);
        source = readUsed(path, file.source.file);
        if (chain.includes(source.file)) throw circleOf(chain, source.file);
        if (files.has(source.file) || broken.has(source.file)) continue;
        const next = xmlFileOf(source);
        files.set(source.file, next);
        if (isOwnChain) included.set(next, via ?? include);
        if (chain.length > LIMITS.depth)
          throw new InputError(`Includes nest past the limit of ${LIMITS.depth} files.`);
        follow(next, [...chain, source.file], via ?? include);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (source && error instanceof XmlSyntaxError) {
          broken.set(source.file, [source, isOwnChain ? (via ?? include) : undefined]);
          report(source, { start: error.at, end: error.at + 1 }, error.message);
        }
        // A package that this machine lacks is no fault of the file's.
        else if (!source && isOwnChain && path?.startsWith(ROS_PACKAGE))
          problems.warning(file.source, include, error.message);
        else report(file.source, include, error.message);
      }
    }
    loaded.push(file);
  };
  follow(own, [own.source.file]);
  const trees = treesIn(loaded.splice(0), problems);

  const around = unlessRefused(() => xmlFileOf(readUsed(SURROUNDINGS, own.source.file)));
  if (around) follow(around, []);
  for (const [id, tree] of treesIn(loaded)) if (!trees.has(id)) trees.set(id, tree);
  return { own, included, files: [...files.values()], broken: new Map(broken.values()), trees };
}

function circleOf(chain: readonly string[], file: string): InputError {
  const circle = [...chain.slice(chain.indexOf(file)), file].map(baseName).join(' → ');
  return new InputError(`The includes go round in a circle: ${shortened(circle, 160)}.`);
}

/** As in the library, the last tree to have an ID keeps it. */
function treesIn(files: readonly XmlFile[], problems?: Problems): Map<string, XmlTree> {
  const trees = new Map<string, XmlTree>();
  let unnamed = 0;
  for (const file of files) {
    for (const element of childrenNamed(file.root, 'BehaviorTree')) {
      const id = valueIn(element, 'ID') ?? `BehaviorTree_${unnamed++}`;
      const earlier = trees.get(id);
      // A running program writes a subtree once for each use of it.
      if (earlier && attributeIn(element, '_fullpath')) continue;
      if (earlier) {
        const other =
          earlier.file === file ? 'An earlier' : `${baseName(earlier.file.source.file)}'s`;
        const message = `${other} tree has the ID "${shortened(id)}" too, and this one hides it.`;
        problems?.warning(file.source, attributeIn(element, 'ID') ?? element.head, message);
      }
      trees.set(id, { id, element, file });
    }
  }
  return trees;
}
