import { getOrInsert } from '../../collections';
import { InputError } from '../../errors';
import { LIMITS } from '../../limits';
import { didYouMean, shortened } from '../../wording';
import type { SourceDeclaration, SourceNode, TreeDocument } from '../checking/document';
import { excessOf } from '../checking/parse';
import type { UsedFileReader } from '../checking/scope';
import { Extents } from '../program/extents';
import { reference } from '../program/node';
import { Problems, type SourceFile } from '../syntax/diagnostics';
import { TASKS } from '../vocabulary/tasks';
import {
  COMMON_TYPES,
  defineVocabulary,
  type FunctionSpec,
  type Vocabulary,
} from '../vocabulary/vocabulary';
import { type ElementReader, KeptNodes } from './kept-nodes';
import { keyIn, tasksIn, type Version, XML_WORLD } from './library';
import { functionsOf, type Models, modelsOf, treesCalledIn } from './models';
import { NodeReader, type Surroundings } from './nodes';
import { placed } from './origins';
import { type Project, readProject, type XmlFile, xmlFileOf, type XmlTree } from './project';
import { attributeIn, DEEPEST, XmlSyntaxError } from './syntax';

/** What a document has if its text is well-formed XML of BehaviorTree.CPP. */
export interface XmlProject extends Project {
  readonly models: Models;
  /** One for each of the models of nodes, by its ID. */
  readonly functions: ReadonlyMap<string, FunctionSpec>;
  /** The `BehaviorTree` behind each of the document's trees. */
  readonly entries: readonly XmlTree[];
  /** Whether the first of those is the one that the library would run without being told. */
  readonly hasMain: boolean;
  /** How its other files were read, which an import does again. */
  readonly readUsed: UsedFileReader;
}

/** The world that XML says it is for, as `<root world="…">` does in an export. */
export function namedWorldOf({ xml }: Pick<TreeDocument, 'xml'>): string | undefined {
  return xml && attributeIn(xml.own.root, 'world')?.value;
}

const readNothing: UsedFileReader = (path) => {
  throw new InputError(`"${path}" cannot be found, because this text is not in a folder.`);
};

/**
 * A BehaviorTree.CPP file as a document, whose nodes have their places in the XML. Its trees are those
 * that nothing calls, the main one first. The others are `define`s, and its keys are untyped `var`s.
 * It never throws: every fault is among the diagnostics. A parse from before an edit saves work, and
 * does not change the result.
 */
export function parseXmlDocument(
  source: SourceFile,
  readUsed = readNothing,
  earlier?: TreeDocument,
): TreeDocument {
  const problems = new Problems();
  const own = ownFileOf(source, problems, earlier?.xml?.own);
  const syntax = { forms: [], comments: [], balanced: own !== undefined };
  const parts = own
    ? new ProjectReader(readProject(own, readUsed, problems), problems, earlier).read(readUsed)
    : { vocabulary: vocabularyOf(4, []), declarations: [], trees: [] };
  return { source, syntax, ...parts, diagnostics: problems.sorted(source) };
}

function ownFileOf(source: SourceFile, problems: Problems, earlier?: XmlFile): XmlFile | undefined {
  try {
    if (source.text.length <= LIMITS.treeFileBytes) return xmlFileOf(source, earlier);
    throw new XmlSyntaxError(
      0,
      `The file is larger than the limit of ${LIMITS.treeFileBytes / 1e6} MB.`,
    );
  } catch (error) {
    if (!(error instanceof XmlSyntaxError)) throw error;
    const end = Math.min(source.text.length, error.at + 1);
    problems.error(source, { start: error.at, end }, error.message);
    return undefined;
  }
}

function vocabularyOf(version: Version, own: readonly FunctionSpec[]): Vocabulary {
  const library = tasksIn(version).map((name) => TASKS[name]);
  const byName = new Map([...library, ...own].map((fn) => [fn.name, fn]));
  const vocabulary = defineVocabulary({
    world: XML_WORLD,
    types: COMMON_TYPES,
    functions: [...byName.values()],
    literalRange: [0, 0],
  });
  return { ...vocabulary, find: (name) => byName.get(name) };
}

class ProjectReader implements Surroundings {
  readonly models: Models;
  readonly functions: ReadonlyMap<string, FunctionSpec>;
  private readonly defines = new Map<string, SourceDeclaration>();
  private readonly readers = new Map<XmlFile, NodeReader>();
  private readonly extents = new Extents();
  /** The IDs of the trees that are being read, outermost first. */
  private readonly open = new Set<string>();
  private isTooLarge = false;
  private unsettled: ReadonlySet<string> | undefined;

  constructor(
    private readonly project: Project,
    readonly problems: Problems,
    private readonly earlier?: TreeDocument,
  ) {
    this.models = modelsOf(project, problems);
    this.functions = functionsOf(this.models, earlier?.xml);
  }

  read(
    readUsed: UsedFileReader,
  ): Pick<TreeDocument, 'vocabulary' | 'declarations' | 'trees' | 'xml'> {
    const { project, models, functions } = this;
    const { own, included } = project;
    const all = [...project.trees.values()];
    const owned = all.filter(({ file }) => file === own);
    // A file of includes alone, as a Groot2 project is, stands for the trees of those.
    const offered = owned.length > 0 ? owned : all.filter(({ file }) => included.has(file));
    const called = new Set([own, ...included.keys()].flatMap(treesCalledIn));
    const main = this.namedMain();
    const uncalled = offered.filter(({ id }) => !called.has(id));
    const entries = [...new Set([...(main ? [main] : []), ...uncalled])];
    const trees = entries.map((tree) =>
      tree.file === own && !called.has(tree.id) ? this.bodyOf(tree, 1) : this.entryTo(tree),
    );
    for (const { id } of offered) if (called.has(id)) this.call(id, 1);
    if (offered.length === 0 && !main) this.explainEmptiness();
    return {
      vocabulary: vocabularyOf(own.version, [...functions.values()]),
      declarations: [...this.defines.values()],
      trees,
      xml: {
        ...project,
        models,
        functions,
        entries,
        readUsed,
        hasMain: main !== undefined || entries.length === 1,
      },
    };
  }

  hasTree(id: string): boolean {
    return this.project.trees.has(id);
  }

  keptIn(file: XmlFile, read: ElementReader): KeptNodes | undefined {
    const { earlier } = this;
    if (!earlier?.xml) return undefined;
    this.unsettled ??= this.unsettledSince(earlier.xml);
    return new KeptNodes(earlier, file, this.unsettled, read);
  }

  call(id: string, depth: number): ReturnType<Surroundings['call']> {
    const { trees } = this.project;
    const tree = trees.get(id);
    if (!tree) {
      const advice = !this.problems.isFull('warning') && didYouMean(id, trees.keys());
      const ending = advice || 'Unless the program registers it, add an include.';
      const message = `No BehaviorTree has the ID "${shortened(id)}". ${ending}`;
      return { severity: id === '' ? 'error' : 'warning', message };
    }
    if (this.open.has(id)) {
      const path = [...this.open];
      const circle = [...path.slice(path.indexOf(id)), id].join(' → ');
      const message = `${shortened(id)} calls itself: ${shortened(circle, 120)}.`;
      return { severity: 'error', message };
    }
    if (depth > DEEPEST) {
      const message = `Subtrees nest past BehaviorTree.CPP's limit of ${DEEPEST} levels.`;
      return { severity: 'error', message };
    }
    if (this.defines.has(id)) return undefined;
    const { element, file } = tree;
    const nameSpan = attributeIn(element, 'ID')?.inner ?? element.head;
    const body = this.bodyOf(tree, depth);
    const site = { source: file.source, span: element, nameSpan };
    this.defines.set(id, { kind: 'define', name: id, body, ...site });
    return undefined;
  }

  /** The IDs of the nodes that depend on more than their own text and an unchanged model. */
  private unsettledSince(earlier: XmlProject): Set<string> {
    const { functions, models, project } = this;
    const changed = [...earlier.functions.keys(), ...functions.keys()].filter(
      (id) => earlier.functions.get(id) !== functions.get(id),
    );
    // The keys that defaults imply are counted over a whole file.
    const implying = [...models.nodes.values()].filter(({ ports }) =>
      ports.some((port) => keyIn(port.default ?? '') !== undefined),
    );
    return new Set([
      'SubTree',
      'SubTreePlus',
      ...changed,
      ...implying.map(({ id }) => id),
      // Version 3 warns of a leaf that is named as a tree.
      ...project.trees.keys(),
    ]);
  }

  private bodyOf({ id, element, file }: XmlTree, depth: number): SourceNode {
    const reader = getOrInsert(this.readers, file, () => new NodeReader(file, this));
    this.open.add(id);
    const body = reader.bodyOf(element, depth);
    this.open.delete(id);
    const excess = excessOf(this.extents.declare({ name: id, body }));
    if (excess && !this.isTooLarge)
      this.problems.error(file.source, element.head, `The tree ${excess}`);
    this.isTooLarge ||= excess !== undefined;
    return body;
  }

  /** A tree that is written elsewhere, or that another calls too, is entered by its name. */
  private entryTo({ id, file: its }: XmlTree): SourceNode {
    const { own: file, included } = this.project;
    this.call(id, 1);
    const element = included.get(its) ?? file.root;
    const attribute = attributeIn(element, element === file.root ? 'main_tree_to_execute' : 'path');
    const span = attribute?.inner ?? element.head;
    return placed(reference(id, 'define', 'task'), span, span, { part: 'tree', file, element });
  }

  private namedMain(): XmlTree | undefined {
    const { own, trees } = this.project;
    const named = attributeIn(own.root, 'main_tree_to_execute');
    const main = named && trees.get(named.value);
    if (named?.value && !main) {
      const message = `main_tree_to_execute is "${shortened(named.value)}", but no tree has that ID.`;
      this.problems.warning(own.source, named.inner, message);
    }
    return main;
  }

  private explainEmptiness(): void {
    const { source, root } = this.project.own;
    const hasModels = [...this.models.nodes.values()].some(
      ({ declared }) => declared?.file.source === source,
    );
    const message = `The file holds no BehaviorTree${hasModels ? ', only models of nodes' : ''}.`;
    this.problems.hint(source, root.head, message);
  }
}
