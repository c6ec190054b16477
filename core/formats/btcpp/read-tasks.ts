import { type InputError, required } from '../../errors';
import { assertHasTrees, assertSound, refusalAt } from '../../language/checking/document';
import type { Vocabularies } from '../../language/checking/parse';
import { nameNote } from '../../language/edits/node-names';
import {
  childLabelled,
  constantIn,
  type Node,
  remapsVar,
  slotIn,
  taskNameAt,
} from '../../language/program/node';
import { labelIn, quoted } from '../../language/program/print';
import { describe, type SourceFile } from '../../language/syntax/diagnostics';
import { decimalValue } from '../../language/syntax/syntax';
import {
  type FunctionSpec,
  type Port,
  type Slot,
  type TypeName,
  UNTYPED,
} from '../../language/vocabulary/vocabulary';
import { xmlNameOf } from '../../language/xml/captions';
import { namedWorldOf, parseXmlDocument } from '../../language/xml/document';
import { keyIn } from '../../language/xml/library';
import { originOf } from '../../language/xml/origins';
import { elementsOf, valueIn, type XmlElement } from '../../language/xml/syntax';
import { asTruth } from '../../tasks/values';
import { listed, shortened, withArticle } from '../../wording';
import type { ImportChoices } from '../foreign-names';
import { type ImportedNode, joinNotes, treeFileOf } from '../imported-tree';
import { Declarations, firstValuesIn } from './keys';
import { CARRIER, FIRST_VALUES } from './marks';
import { DECLARATIONS, MEMBER, RESULT } from './model';
import { linesOf, noteOn } from './notes';
import {
  declaredWordOf,
  isDeclaring,
  offsetOf,
  type OwnNodes,
  ownNodesOf,
  type XmlDocument,
} from './own-nodes';
import { plannedAs, type Typed } from './plans';
import { HELPERS, type OwnNode } from './task-model';

type Call = Node & { readonly fn: FunctionSpec };

/** The text of a tree file that ticks as the XML does, node for node. */
export function readTasks(
  source: SourceFile,
  vocabularies: Vocabularies,
  choices: ImportChoices,
): string {
  const parsed = parseXmlDocument(source, choices.readUsed);
  assertSound(parsed);
  assertHasTrees(parsed, 'import');
  const document = { ...parsed, xml: required(parsed.xml) };
  const nodes = ownNodesOf(document, vocabularies, choices);
  const reader = new TaskReader(document, nodes);
  // Names can be chosen only once every key, tree and function is known, so a first pass collects them.
  reader.forms();
  reader.declarations.settle(!nodes.vocabulary.models);
  const text = treeFileOf(
    source,
    {
      vocabulary: nodes.vocabulary,
      note: reader.note(),
      forms: reader.forms(),
    },
    choices.onPlaced,
  );
  for (const problem of document.diagnostics) choices.onWarning?.(describe(problem));
  return text;
}

const tasksOf = (node: Node): Node[] =>
  node.children.filter((_, index) => slotIn(node, index)?.type === 'task');

const elementOf = (node: Node): XmlElement => required(originOf(node)).element;

class TaskReader {
  readonly declarations = new Declarations();
  /** The values that carrier keys hold for the node that is being read. */
  private readonly carried = new Map<string, Typed>();
  private readonly bodies: ReadonlyMap<string, Node>;
  /** The IDs of the trees that the tree file runs. */
  private readonly members: readonly string[];
  /** An export names its world. */
  private readonly isExport: boolean;

  constructor(
    private readonly document: XmlDocument,
    private readonly nodes: OwnNodes,
  ) {
    const { xml, trees, declarations } = document;
    const bodies = new Map(
      declarations.flatMap((each) => (each.kind === 'define' ? [[each.name, each.body]] : [])),
    );
    for (const [index, { id }] of xml.entries.entries())
      if (!bodies.has(id)) bodies.set(id, required(trees[index]));
    this.bodies = bodies;
    this.isExport = namedWorldOf(document) !== undefined;
    const ids = xml.entries.map(({ id }) => id);
    const placeOf = (id: string): number => Number(MEMBER.exec(id)?.[1]);
    const team = ids.filter((id) => MEMBER.test(id)).toSorted((a, b) => placeOf(a) - placeOf(b));
    this.members = team.includes(required(ids[0])) ? team : ids.slice(0, 1);
  }

  /** What the file says outside its trees, and of those that it runs. */
  note(): string | undefined {
    const { own, hasMain } = this.document.xml;
    const others = own.root.children
      .filter(({ name }) => name !== 'BehaviorTree')
      .flatMap((each) => elementsOf(each));
    const said = [own.root, ...others].flatMap(({ comments, lastComments }) => [
      ...comments,
      ...lastComments,
    ]);
    const isGuess = !hasMain && this.members.length === 1;
    return joinNotes(
      linesOf(said),
      isGuess
        ? 'The XML names no main tree. This runs its first, and the others are defines.'
        : undefined,
      ...this.members
        .filter((id) => !this.isDefine(id))
        .map((id) => this.noteOnTree(id, MEMBER.test(id))),
    );
  }

  forms(): ImportedNode[] {
    const { declarations } = this;
    const defines = [...this.bodies].flatMap(([id, body]): ImportedNode[] => {
      if (!this.isDefine(id) || this.declares(id)) return [];
      const name = { word: declarations.tree(id), at: offsetOf(this.document, body) };
      const note = this.noteOnTree(id, name.word === id);
      return [{ word: 'define', at: name.at, note, children: [name, this.bodyOf(body)] }];
    });
    const roots = this.members.map((id) => {
      const body = required(this.bodies.get(id));
      const root = this.bodyOf(body);
      const tree = this.isDefine(id) ? { word: declarations.tree(id), at: root.at } : root;
      // A condition cannot be a whole tree.
      return root.type === 'condition' ? this.made('Sequence', body, [tree]) : tree;
    });
    return [...declarations.forms(), ...defines, ...roots];
  }

  private isDefine(id: string): boolean {
    return (
      !this.members.includes(id) || [...this.bodies.values()].some((body) => callsTree(body, id))
    );
  }

  private noteOnTree(id: string, isSaid: boolean): string | undefined {
    const { element, file } = required(this.document.xml.trees.get(id));
    return joinNotes(
      noteOn(file, element),
      isSaid || !valueIn(element, 'ID') ? undefined : nameNote('tree', id),
    );
  }

  /** Whether this is the tree in which an action tree's export declares its `param`s and `var`s. */
  private declares(id: string): boolean {
    const body = this.bodies.get(id);
    if (id !== DECLARATIONS || !body || this.nodes.vocabulary.models) return false;
    if (!body.children.every(isDeclaring)) return false;
    for (const node of body.children) {
      const [key = '', ...numbers] = ['key', 'first', 'value', 'least', 'greatest'].flatMap(
        (port) => valueIn(elementOf(node), port) ?? [],
      );
      const words = numbers.map((text) => this.constantOf(node, 'number', text));
      this.declarations.start(
        keyIn(key) ?? key,
        this.at(node),
        words,
        valueIn(elementOf(node), '_description'),
      );
    }
    return true;
  }

  /** A tree's one child, without the step that gives `var`s their first values. */
  private bodyOf(body: Node): Typed {
    const [first, rest, more] = ['Sequence', 'IfThenElse'].includes(taskNameAt(body) ?? '')
      ? body.children
      : [];
    if (!first || !rest || more) return this.nodeOf(body);
    if (taskNameAt(first) === 'SubTree' && this.declares(valueIn(elementOf(first), 'ID') ?? ''))
      return this.nodeOf(rest);
    const script =
      taskNameAt(first) === 'RunOnce' && xmlNameOf(first) === FIRST_VALUES && tasksOf(first)[0];
    const values =
      script &&
      taskNameAt(script) === 'Script' &&
      firstValuesIn(valueIn(elementOf(script), 'code') ?? '');
    if (!values) return this.nodeOf(body);
    for (const [key, word] of values) this.declarations.start(key, this.at(first), [word]);
    return this.nodeOf(rest);
  }

  private nodeOf(node: Node): Typed {
    const { part, file, element } = required(originOf(node));
    if (node.kind === 'reference')
      return { word: this.declarations.tree(node.name), at: this.at(node), type: 'task' };
    const bare = node.kind !== 'call' ? { word: '?', at: this.at(node) } : this.callOf(node);
    if (part !== 'element') return bare;
    const name = xmlNameOf(node);
    const said =
      name === undefined || (name === bare.word && /^(?:off|lock)$/.test(name))
        ? undefined
        : nameNote('node', name);
    return { ...bare, note: joinNotes(noteOn(file, element), bare.note, said) };
  }

  private callOf(node: Call): Typed {
    const task = taskNameAt(node);
    if (!task) return this.ownCallOf(node);
    if (task === 'SubTree') return this.subtreeOf(node);
    const [first, second, third] = node.children;
    const mark = task === 'Sequence' && xmlNameOf(node);
    if (mark === 'lock' && first && !second) return this.markOf(mark, first);
    if (mark === 'off' && first && taskNameAt(first) === 'AlwaysFailure' && second && !third)
      return this.markOf(mark, second);
    const folded =
      (task === 'Sequence' || task === 'ReactiveSequence') && this.folded(node.children);
    if (folded) return folded;
    const steps: Typed[] = [];
    const children = node.children.map((child, index) => {
      const slot = required(slotIn(node, index));
      if (slot.type === 'task') return this.nodeOf(child);
      return { ...this.argumentOf(child, slot, steps), port: slot.named ? slot.label : undefined };
    });
    return this.after(steps, this.made(task, node, children), node);
  }

  private markOf(word: 'off' | 'lock', node: Node): Typed {
    const child = this.nodeOf(node);
    return { word, at: child.at, type: word === 'lock' ? child.type : 'task', children: [child] };
  }

  /** An export gives a node its arguments through the steps before it, which go back into its slots. */
  private folded(steps: readonly Node[]): Typed | undefined {
    const keys = steps.slice(0, -1).map((step) => this.carrierOf(step));
    const isReadOnce = (key: string | undefined, index: number): boolean =>
      steps
        .slice(index + 1)
        .filter(({ children }) =>
          children.some((each) => each.kind === 'reference' && each.name === key),
        ).length === 1;
    if (keys.length === 0 || keys.includes(undefined) || !keys.every(isReadOnce)) return undefined;
    for (const [index, key = ''] of keys.entries()) {
      const step = required(steps[index]) as Call;
      const { file, element } = required(originOf(step));
      this.carried.set(key, { ...this.ownCallOf(step, true), note: noteOn(file, element) });
    }
    return this.nodeOf(required(steps.at(-1)));
  }

  private carrierOf(step: Node): string | undefined {
    const meaning = step.kind === 'call' && !taskNameAt(step) && this.nodes.meaningOf(step);
    const port = typeof meaning === 'object' ? meaning.result : undefined;
    const result = port === undefined ? undefined : childLabelled(step, port);
    return result?.kind === 'reference' && CARRIER.test(result.name) ? result.name : undefined;
  }

  private subtreeOf(node: Call): Typed {
    const body = this.nodeOf(required(node.children.at(-1)));
    const given = node.children.slice(0, -1).map((child, index): Typed => {
      const slot = required(node.fn.slots[index]);
      if (!remapsVar(node.fn, slot))
        return { ...this.argumentOf(child, slot, []), port: slot.label };
      const port = this.declarations.key(slot.label, this.at(node));
      const type = this.declarations.typeOf(slot.label);
      if (child.kind === 'reference')
        return { word: this.keyOf(child, type), at: this.at(child), port };
      const text = String(constantIn(child));
      const word =
        type === 'number' || type === 'condition'
          ? this.constantOf(node, type, text)
          : quoted(text);
      return { word, at: this.at(child), port };
    });
    const [only, another] = given;
    const isDefine =
      this.isExport && only && !another && valueIn(elementOf(node), '_autoremap') === 'true';
    return isDefine ? body : this.made('SubTree', node, [...given, body]);
  }

  /** An argument of one of the library's nodes. `steps` gets any that must come before that node. */
  private argumentOf(child: Node, slot: Slot, steps: Typed[]): Typed {
    const at = this.at(child);
    if (child.kind === 'text' && child.type === 'script')
      return { word: this.declarations.script(child.value, at), at };
    if (child.kind !== 'reference') return { word: labelIn(child, slot), at };
    const carried = this.carried.get(child.name);
    if (carried && this.carried.delete(child.name)) return carried;
    const word = this.keyOf(child);
    if (slot.unit !== 'seconds' || this.nodes.vocabulary.models) return { word, at };
    // In a world, a var counts seconds where the key counted milliseconds.
    const seconds = this.declarations.key(
      `${child.name.replaceAll(/\W/g, '')}_seconds`,
      at,
      'number',
    );
    steps.push(
      this.made('Script', child, [{ word: quoted(`${seconds} := ${word} / 1000.0`), at }]),
    );
    return { word: seconds, at };
  }

  /** A case of a `Switch` that is left out has a key with no name, and never a value. */
  private keyOf(node: Node & { readonly name: string }, type?: TypeName): string {
    return this.declarations.key(node.name || '_none', this.at(node), type);
  }

  private ownCallOf(node: Call, isCarried = false): Typed {
    const meaning = this.nodes.meaningOf(node);
    const id = shortened(node.fn.name);
    const tasks = tasksOf(node).map((child) => this.nodeOf(child));
    const given = new Map(
      node.children.flatMap((child, index) => {
        const slot = required(slotIn(node, index));
        return slot.type === 'task' ? [] : [[slot.label, child] as const];
      }),
    );
    const take = (port: string | undefined): Node | undefined => {
      const child = port === undefined ? undefined : given.get(port);
      given.delete(port ?? '');
      return child;
    };
    if (typeof meaning === 'string') {
      const isNumber = decimalValue(meaning) !== undefined;
      if (!isNumber && meaning !== 'true' && meaning !== 'false') {
        if (given.size > 0)
          throw this.refusal(
            node,
            `${id} cannot be read as ${meaning}, which takes more than ports.`,
          );
        return {
          ...this.made(meaning, node, tasks),
          type: this.nodes.vocabulary.find(meaning)?.type,
        };
      }
      const constant = {
        word: meaning,
        at: this.at(node),
        type: isNumber ? 'number' : 'condition',
      };
      return isNumber ? this.stored(constant, take(RESULT), node) : constant;
    }
    const { fn, result, wanted, ports } = meaning;
    // An action tree's export writes a condition that can be missing to a key.
    const target = take(
      result ?? (fn.canBeMissing && wanted && !ports.has(RESULT) ? RESULT : undefined),
    );
    const expected = take(wanted);
    const steps: Typed[] = [];
    const children = [...this.portsOf(node, meaning, given, steps), ...tasks];
    let call: Typed = { word: fn.name, at: this.at(node), type: fn.type, children };
    if (fn === HELPERS.Plan) return plannedAs(required(children[0]));
    if (Object.values(HELPERS).includes(fn)) call = { ...required(children[0]), type: fn.type };
    else this.declarations.function(fn.name);
    if (expected && asTruth(String(constantIn(expected))) === false)
      call = { ...this.made('Not', node, [call]), type: 'condition' };
    if (isCarried) return call;
    return this.after(steps, result || target ? this.stored(call, target, node) : call, node);
  }

  private stored(value: Typed, target: Node | undefined, node: Call): Typed {
    if (target?.kind !== 'reference')
      throw this.refusal(
        node,
        `${shortened(node.fn.name)} must write to a key, as in ${RESULT}="{v1}".`,
      );
    const key = { word: this.keyOf(target, value.type), at: value.at };
    return { ...this.made('Set', node, [key, value]), type: 'action' };
  }

  /** Those that can be named are, in the file's order, and the rest follow in their own. */
  private portsOf(
    node: Call,
    { fn, ports }: OwnNode,
    given: Map<string, Node>,
    steps: Typed[],
  ): Typed[] {
    const id = node.fn.name;
    const [[lonePort] = [], anotherPort] = ports;
    const [[, loneChild] = [], anotherChild] = given;
    const isLone =
      lonePort && loneChild && !anotherPort && !anotherChild && this.nodes.isTranslated(id);
    const filled = new Map<Port, Typed>();
    for (const [name, child] of isLone ? [[lonePort, loneChild] as const] : given) {
      const port = ports.get(name);
      if (!port) {
        const has = listed([...ports.keys()]) || 'none';
        throw this.refusal(
          node,
          `${shortened(id)} has no port "${shortened(name)}". It has ${has}.`,
        );
      }
      filled.set(
        port,
        this.valueOf(node, child, fn.generic ? { ...port, type: UNTYPED } : port, steps),
      );
    }
    const defaults = this.nodes.vocabulary.models?.has(fn.name)
      ? []
      : this.document.xml.models.nodes.get(id)?.ports;
    for (const [name, port] of ports) {
      if (filled.has(port)) continue;
      const text = defaults?.find((each) => each.name === name)?.default;
      if (text !== undefined && text !== port.default?.toString())
        filled.set(port, {
          word: this.constantOf(node, port.type, text, port.unit),
          at: this.at(node),
        });
      else if (fn.slots.includes(port))
        throw this.refusal(node, `${shortened(id)} needs its port "${name}".`);
    }
    const isNamed = (port: Port): boolean =>
      !fn.slots.includes(port) ||
      (fn.type === 'task' && fn.origin !== 'tasks' && !fn.role && fn.slots.length > 1);
    return [
      ...[...filled].flatMap(([port, value]) =>
        isNamed(port) ? { ...value, port: port.label } : [],
      ),
      ...fn.slots.flatMap((slot) => (isNamed(slot) ? [] : (filled.get(slot) ?? []))),
    ];
  }

  private valueOf(node: Call, child: Node, port: Port, steps: Typed[]): Typed {
    const at = this.at(child);
    if (child.kind === 'reference') {
      const isPlain = !this.carried.has(child.name) && port.unit !== 'seconds';
      return isPlain
        ? { word: this.keyOf(child, port.type), at }
        : this.argumentOf(child, port, steps);
    }
    const text = String(constantIn(child));
    if (port.written === 'var') return { word: this.declarations.key(text, at, port.type), at };
    const { models } = this.nodes.vocabulary;
    const model = models && this.document.xml.models.nodes.get(node.fn.name);
    return {
      word: declaredWordOf(model, port, text) ?? this.constantOf(node, port.type, text, port.unit),
      at,
    };
  }

  /** An untyped port keeps its text, and writes it without quotes only if that loses nothing. */
  private constantOf(node: Node, type: TypeName, text: string, unit?: Slot['unit']): string {
    const [number, truth] = [decimalValue(text.trim()), asTruth(text.trim())];
    const isNumber = number !== undefined && Number.isFinite(number);
    if (type === UNTYPED)
      return (isNumber && String(number) === text) || /^(?:true|false)$/.test(text)
        ? text
        : quoted(text);
    if (type === 'text') return quoted(text);
    if (type === 'number' && isNumber)
      return unit === 'seconds' ? `${number / 1000}s` : String(number);
    if (type === 'condition' && truth !== undefined) return String(truth);
    const id = shortened(elementOf(node).name);
    throw this.refusal(
      node,
      `${id} takes ${withArticle(type)}, which "${shortened(text)}" is not. A key goes in braces.`,
    );
  }

  private after(steps: readonly Typed[], last: Typed, node: Node): Typed {
    return steps.length > 0 ? this.made('Sequence', node, [...steps, last]) : last;
  }

  private made(name: string, node: Node, children: readonly Typed[]): Typed {
    return { word: this.declarations.function(name), at: this.at(node), type: 'task', children };
  }

  private at(node: Node): number {
    return offsetOf(this.document, node);
  }

  private refusal(node: Node, message: string): InputError {
    return refusalAt(this.document, node, message);
  }
}

function callsTree(node: Node, id: string): boolean {
  if (node.kind === 'reference') return node.to === 'define' && node.name === id;
  return node.children.some((child) => callsTree(child, id));
}
