import { getOrInsert } from '../../collections';
import { type InputError, required } from '../../errors';
import type { Vocabularies } from '../../language/checking/parse';
import { nameNote } from '../../language/edits/node-names';
import { refusal, type SourceFile } from '../../language/syntax/diagnostics';
import { KEYWORDS, nameProblem, numberProblem } from '../../language/syntax/forms';
import { decimalValue } from '../../language/syntax/syntax';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { keyIn } from '../../language/xml/library';
import { DEEPEST } from '../../language/xml/syntax';
import { LIMITS } from '../../limits';
import { grouped, shortened, withArticle } from '../../wording';
import type { ImportChoices } from '../foreign-names';
import { type ImportedFile, type ImportedNode, joinNotes } from '../imported-tree';
import { identifierOf, Namer } from '../namer';
import {
  always,
  asAction,
  fallback,
  ifThenElse,
  inverter,
  type Reading,
  sequence,
} from './controls';
import { DECLARATIONS, NodeModel, portsOf, RESULT } from './model';
import { type Project, readProject } from './project';
import type { Tag } from './tags';
import { called, constant, entryIn, noted, Opposites, type Scope, type Term } from './terms';

const CONTROLS = new Map([
  ['Sequence', sequence],
  ['Fallback', fallback],
  ['IfThenElse', ifThenElse],
  ['Inverter', inverter],
  ['AlwaysSuccess', always],
  ['AlwaysFailure', always],
]);

/** An action tree that plans what the XML does in one tick, if no node of it is ever running. */
export function readActions(
  source: SourceFile,
  vocabularies: Vocabularies,
  choices: ImportChoices,
): ImportedFile {
  const project = readProject(source);
  const models = new Map<Vocabulary, NodeModel>();
  const modelOf = (each: Vocabulary): NodeModel =>
    getOrInsert(models, each, () => new NodeModel(each));
  const { vocabulary, words } = project.names.settle(
    vocabularies,
    { ...choices, world: choices.world ?? project.world },
    (each, id) => modelOf(each).leafWithId(id)?.fn,
  );
  // A vocabulary file describes the very game that the XML is for, so its names must come back.
  const mapped = new Set(choices.names?.map(([theirs]) => theirs.toLowerCase()));
  const isTranslated = (id: string): boolean => !vocabulary.source || mapped.has(id.toLowerCase());
  const reader = new Reader(source, project, vocabulary, modelOf(vocabulary), words, isTranslated);
  return { vocabulary, note: project.note, forms: reader.forms() };
}

class Reader implements Reading {
  readonly opposites: Opposites;
  private readonly namer: Namer;
  /** Our name for each key of the root blackboard, which starts with `@`. */
  private readonly declared = new Map<string, string>();
  private readonly bodies = new Map<string, ImportedNode>();
  private readonly defines: ImportedNode[] = [];
  /** A reference to each subtree that has been read, and none for one that is being read. */
  private readonly subtrees = new Map<Tag, Term | undefined>();
  private depth = 0;

  constructor(
    private readonly source: SourceFile,
    private readonly project: Project,
    { functions }: Vocabulary,
    private readonly model: NodeModel,
    private readonly words: ReadonlyMap<string, string>,
    private readonly isTranslated: (id: string) => boolean,
  ) {
    this.opposites = new Opposites(source.file, this.bodies);
    // An action tree calls no task, so a name may hide one.
    const callable = functions.filter(({ origin }) => origin !== 'tasks');
    this.namer = new Namer([...KEYWORDS, ...callable.map(({ name }) => name)]);
  }

  forms(): ImportedNode[] {
    const { trees, members, declarations } = this.project;
    const declaring = declarations.map((tag) => this.declaration(tag));
    for (const tree of trees.values()) if (!members.includes(tree)) this.define(tree, tree.at);
    const roots = members.map((tree) => asAction(this, this.bodyOf(tree)).imported);
    return [...declaring, ...this.defines, ...roots];
  }

  refusal(at: number, message: string): InputError {
    return refusal(this.source, at, message);
  }

  termOf(tag: Tag, scope: Scope): Term {
    if (++this.depth > DEEPEST) {
      throw this.refusal(
        tag.at,
        `Subtrees nest past BehaviorTree.CPP's limit of ${DEEPEST} levels.`,
      );
    }
    const term = this.bareTermOf(tag, scope);
    this.depth--;
    if (term.size > LIMITS.nodes) {
      throw this.refusal(
        tag.at,
        `This has more than the limit of ${grouped(LIMITS.nodes)} nodes, once keys and subtrees are expanded.`,
      );
    }
    if (term.height > 3 * LIMITS.depth) {
      throw this.refusal(tag.at, `This is deeper than the limit of ${LIMITS.depth} nodes.`);
    }
    const isMark = tag.id === 'Sequence' && tag.label === term.imported.word;
    const name = isMark || tag.label === tag.id ? undefined : tag.label;
    return noted(term, joinNotes(name && nameNote('node', name), tag.note));
  }

  private bareTermOf(tag: Tag, scope: Scope): Term {
    const control = CONTROLS.get(tag.id);
    if (control) {
      portsOf(this.source, tag, []);
      const declares = ({ id, ports }: Tag): boolean =>
        id === 'SubTree' && ports.get('ID') === DECLARATIONS;
      const children = tag.children.filter((child) => control !== sequence || !declares(child));
      return control(this, { ...tag, children }, scope);
    }
    if (tag.children[0]) throw this.refusal(tag.children[0].at, `${tag.id} takes no children.`);
    if (tag.id === 'SubTree') return this.subtree(tag, scope);
    if (tag.id === 'Number' || tag.id === 'IsTrue') {
      const [is = '', result] = portsOf(
        this.source,
        tag,
        tag.id === 'Number' ? ['is', RESULT] : ['is'],
      );
      const input = this.argument(tag, is, scope);
      return this.writing(tag, { ...input, role: 'test', height: input.height + 1 }, result);
    }
    return this.leaf(tag, scope);
  }

  private leaf(tag: Tag, scope: Scope): Term {
    const word = required(this.words.get(tag.id));
    const leaf = this.model.leafNamed(word);
    if (!leaf) {
      const isTruth = word === 'true' || word === 'false';
      if (!isTruth && decimalValue(word) === undefined) {
        throw this.refusal(
          tag.at,
          `${shortened(tag.id)} cannot be read as ${word}, which takes more than ports.`,
        );
      }
      const [result] = this.leafPortsOf(tag, isTruth ? [] : [RESULT]);
      return this.writing(tag, constant(word, tag.at, 'test'), result);
    }
    const { fn, ports, writes } = leaf;
    const texts = this.leafPortsOf(tag, writes ? [...ports, RESULT] : ports);
    const inputs = fn.slots.map(({ type, written }, index) => {
      const text = required(texts[index]);
      if (type !== 'number' && !keyIn(text) && decimalValue(text) === undefined) {
        throw this.refusal(
          tag.at,
          `${shortened(tag.id)} takes ${withArticle(type)}, which cannot be written out as "${shortened(text)}". ` +
            'Give the key that an earlier node wrote it to, such as {v1}.',
        );
      }
      return this.argument(tag, written === 'var' && !keyIn(text) ? `{@${text}}` : text, scope);
    });
    const term = {
      ...called(fn, tag.at, inputs),
      needs: inputs.flatMap(({ needs = [] }) => needs),
      rerolls: fn.facts?.rerolls === true || inputs.some(({ rerolls }) => rerolls),
    };
    return this.writing(tag, term, texts[ports.length]);
  }

  private writing(tag: Tag, term: Term, port: string | undefined): Term {
    if (port === undefined) return { ...term, key: undefined };
    const key = keyIn(port);
    if (key && !key.startsWith('@')) return { ...term, role: 'value', key };
    throw this.refusal(
      tag.at,
      `${shortened(tag.id)} must write to a key of this tree's own, such as {v1}.`,
    );
  }

  private argument(tag: Tag, text: string, scope: Scope): Term {
    const key = keyIn(text);
    if (key === undefined) return constant(this.number(tag, text), tag.at, 'value');
    const name = this.declared.get(key);
    if (name !== undefined) return constant(name, tag.at, 'value');
    const entry = entryIn(scope, key);
    if (!entry) {
      const problem = key.startsWith('@')
        ? `is not in ${DECLARATIONS}`
        : 'is not written by an earlier node of a Sequence around this one, in the same tree';
      throw this.refusal(tag.at, `${shortened(text)} ${problem}.`);
    }
    if (entry.term.rerolls && entry.planned !== scope.planned) {
      throw this.refusal(
        tag.at,
        `${shortened(text)} is a random choice, which a tree of ours makes afresh for each action. Write it again for this one.`,
      );
    }
    entry.isRead = true;
    return { ...entry.term, sure: true, needs: [entry] };
  }

  private number(tag: Tag, text: string): string {
    const value = decimalValue(text);
    if (value !== undefined && Number.isFinite(value)) return String(value);
    throw this.refusal(tag.at, `${numberProblem(text)} A key goes in braces.`);
  }

  /** A lone port cannot be taken for another, so a node that is translated may call it anything. */
  private leafPortsOf(tag: Tag, names: readonly string[]): string[] {
    const isLone = names.length === 1 && tag.ports.size === 1 && this.isTranslated(tag.id);
    return portsOf(this.source, tag, isLone ? [...tag.ports.keys()] : names);
  }

  private subtree(tag: Tag, scope: Scope): Term {
    const id = tag.ports.get('ID') ?? '';
    const tree = this.project.trees.get(id);
    if (!tree)
      throw this.refusal(tag.at, `No tree that can stand here has the ID "${shortened(id)}".`);
    const term = this.define(tree, tag.at);
    const ports = new Map(tag.ports);
    const isShared = /^(?:true|1)$/i.test(ports.get('_autoremap') ?? '');
    for (let each: Scope | undefined = scope; each && isShared; each = each.outer) {
      if (each.entries.size > 0)
        throw this.refusal(
          tag.at,
          'With _autoremap, this subtree could overwrite the keys around it.',
        );
    }
    ports.delete('_autoremap');
    const [, result] = portsOf(
      this.source,
      { ...tag, ports },
      term.key === undefined ? ['ID'] : ['ID', term.key],
    );
    return this.writing(tag, { ...term, imported: { ...term.imported, at: tag.at } }, result);
  }

  private define(tree: Tag, calledAt: number): Term {
    const { at, ports } = tree;
    const id = ports.get('ID') ?? '';
    const known = this.subtrees.get(tree);
    if (known) return known;
    if (this.subtrees.has(tree)) throw this.refusal(calledAt, `${shortened(id)} calls itself.`);
    this.subtrees.set(tree, undefined);
    const body = this.bodyOf(tree);
    const name = { word: this.nameFor(id), at };
    this.bodies.set(name.word, body.imported);
    const note = joinNotes(name.word === id ? undefined : nameNote('tree', id), tree.note);
    this.defines.push({ word: 'define', at, note, children: [name, body.imported] });
    const reference = { ...body, imported: name, needs: [] };
    this.subtrees.set(tree, reference);
    return reference;
  }

  private bodyOf({ children }: Tag): Term {
    return this.termOf(required(children[0]), { entries: new Map(), outer: undefined, planned: 0 });
  }

  private declaration(tag: Tag): ImportedNode {
    const { id, at, label, note } = tag;
    const isParam = id === 'DeclareParam';
    const [port = '', ...numbers] = portsOf(
      this.source,
      tag,
      isParam ? ['key', 'value', 'least', 'greatest'] : ['key', 'first'],
    );
    const key = keyIn(port);
    if (!key?.startsWith('@'))
      throw this.refusal(at, `${id} must write to the root blackboard, as in key="{@name}".`);
    if (this.declared.has(key)) throw this.refusal(at, `${shortened(port)} is already declared.`);
    const name = this.nameFor(key.slice(1));
    this.declared.set(key, name);
    const children = [name, ...numbers.map((text) => this.number(tag, text))].map((word) => ({
      word,
      at,
    }));
    return { word: isParam ? 'param' : 'var', at, note: joinNotes(label, note), children };
  }

  private nameFor(theirs: string): string {
    return this.namer.take(nameProblem(theirs) ? identifierOf(theirs) : theirs);
  }
}
