import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import { LIMITS } from '../../limits';
import { counted, didYouMean, grouped, listed, nearestName, shortened } from '../../wording';
import type { SourceNode } from '../checking/document';
import { hole, literalOf, type Node, reference, textLiteral } from '../program/node';
import { parseScript, ScriptSyntaxError } from '../script/parse';
import type { Problems, Span } from '../syntax/diagnostics';
import { ATTACHMENTS, type TaskName, TASKS } from '../vocabulary/tasks';
import { withSlots } from '../vocabulary/variants';
import { type FunctionSpec, type Port, type Slot, UNTYPED } from '../vocabulary/vocabulary';
import type { ElementReader, KeptNodes } from './kept-nodes';
import { isOldRemapping } from './keys';
import {
  ATTACHMENT_ATTRIBUTES,
  attachmentAttribute,
  attributeOf,
  autoremapOf,
  HOLE_ID,
  idOf,
  isCategory,
  isOldName,
  isPortName,
  isSubTree,
  keyIn,
  portKeyIn,
  tasksIn,
  taskWithId,
} from './library';
import { functionOf, type Models, type NodeModel, portOf } from './models';
import { placed } from './origins';
import type { XmlFile } from './project';
import {
  attributeIn,
  attributesEnd,
  nameSpanOf,
  spanInValue,
  valueIn,
  type XmlAttribute,
  type XmlElement,
} from './syntax';
import { constantFor, takesScript, wantedIn } from './values';

/** What reading one tree needs of the project around it. */
export interface Surroundings {
  readonly models: Models;
  readonly functions: ReadonlyMap<string, FunctionSpec>;
  readonly problems: Problems;
  hasTree(id: string): boolean;
  /** After an edit, what an earlier parse made of a file. `read` is for the rest. */
  keptIn(file: XmlFile, read: ElementReader): KeptNodes | undefined;
  /** Reads the tree with this ID, or says why a `SubTree` at this depth cannot call it. */
  call(id: string, depth: number): { severity: 'error' | 'warning'; message: string } | undefined;
}

const TASK_SLOT: Slot = { label: 'child', type: 'task' };
const MARKS = [...ATTACHMENT_ATTRIBUTES, '_autoremap', '_description'];
/** A running program adds these to the XML that it writes. */
const RUN_TIME_MARKS = ['_uid', '_fullpath'];
const OLD_MARKS = ['__shared_blackboard', '__autoremap'];
const INNERMOST_FIRST = ATTACHMENTS.map(
  (name) => [name, attachmentAttribute(name)] as const,
).toReversed();

const isMark = ({ name }: XmlAttribute): boolean => name.startsWith('_');

const named = (port: Port): Port => ({ ...port, named: true });

const modelPorts = new WeakMap<NodeModel, ReadonlyMap<string, Port>>();

function portsByName(model: NodeModel): ReadonlyMap<string, Port> {
  return getOrInsert(modelPorts, model, namedPortsOf);
}

function namedPortsOf({ ports }: NodeModel): Map<string, Port> {
  return new Map(ports.map((port) => [port.name, named(portOf(port))]));
}

/** Where an element says what type of node it is. */
export function idSpanOf(element: XmlElement): Span {
  const isWrapped = isCategory(element.name) || isSubTree(element);
  return (isWrapped ? attributeIn(element, 'ID')?.inner : undefined) ?? element.head;
}

/** Turns the elements of one file into nodes. It reports each fault and carries on, so every tree can be drawn. */
export class NodeReader {
  /** A stand-in for each subtree that cannot be called, which the bench treats as a leaf. */
  private readonly unresolved = new Map<string, FunctionSpec>();
  /** For the ID of a node that no model declares, the library's that it may be a slip for. */
  private readonly meant = new Map<string, string>();
  private readonly soundScripts = new Set<string>();
  /** A few defaults of a much used node could stand for far more nodes than the file has bytes. */
  private impliedPorts = 0;
  private readonly kept: KeptNodes | undefined;

  constructor(
    private readonly file: XmlFile,
    private readonly around: Surroundings,
  ) {
    this.kept = around.keptIn(file, (element, depth) => this.read(element, depth));
  }

  bodyOf(tree: XmlElement, depth: number): SourceNode {
    const [first, second] = tree.children;
    if (!first || second) this.error(second ?? tree, 'A BehaviorTree takes exactly one child.');
    return first ? this.nodeOf(first, depth) : this.absentChild(tree);
  }

  private nodeOf(element: XmlElement, depth: number): SourceNode {
    return this.kept ? this.kept.nodeOf(element, depth) : this.read(element, depth);
  }

  private read(element: XmlElement, depth: number): SourceNode {
    const { file } = this;
    if (!element.attributes.some(isMark)) return this.bareNodeOf(element, depth);
    this.checkMarks(element);
    let node = this.bareNodeOf(element, depth);
    for (const [name, port] of INNERMOST_FIRST) {
      const attribute = attributeIn(element, port);
      // An empty script is none to the library.
      if (!attribute?.value.trim()) continue;
      const fn = TASKS[name];
      const children = [this.valueOf(element, required(fn.slots[0]), port), node];
      const origin = { part: 'attachment', file, element, port, attribute } as const;
      node = placed(
        { kind: 'call', type: 'task', fn, children },
        element,
        nameSpanOf(attribute),
        origin,
      );
    }
    return node;
  }

  private bareNodeOf(element: XmlElement, depth: number): SourceNode {
    const { file, around } = this;
    const id = idOf(element);
    if (id === HOLE_ID || id === '') {
      if (id === '') this.error(element, `This ${element.name} has no ID.`);
      else around.problems.warning(file.source, idSpanOf(element), 'This hole needs a node.');
      return placed(hole('task'), element, idSpanOf(element), { part: 'element', file, element });
    }
    const model = around.models.nodes.get(id);
    const task = model?.declared ? undefined : taskWithId(id, file.version);
    if (task && file.version === 4 && isOldName(id)) {
      const message = `${id} is from version 3 of the format. Version 4 calls it ${task}.`;
      around.problems.warning(file.source, idSpanOf(element), message);
    }
    if (task === 'SubTree') return this.subtreeOf(element, depth);
    if (task) return this.taskOf(element, task, depth);
    return this.ownNodeOf(element, required(model), depth);
  }

  /** The library passes over such an attribute if it does not know it, so a slip would go unseen. */
  private checkMarks(element: XmlElement): void {
    for (const attribute of element.attributes) {
      const { name } = attribute;
      const isKnown = isSubTree(element)
        ? name === autoremapOf(element.name, this.file.version) || MARKS.includes(name)
        : MARKS.includes(name);
      if (!name.startsWith('_') || isKnown || RUN_TIME_MARKS.includes(name)) continue;
      const advice = OLD_MARKS.includes(name)
        ? `Write ${autoremapOf(element.name, this.file.version)}.`
        : didYouMean(name, MARKS);
      if (advice) this.error(element, `${name} would have no effect. ${advice}`);
    }
  }

  private taskOf(element: XmlElement, name: TaskName, depth: number): SourceNode {
    const fn = TASKS[name];
    const { ports = [] } = fn;
    const attributeFor = ({ label }: Slot): string => {
      const usual = attributeOf(name, label, this.file.version);
      // The first releases of version 3 had one threshold.
      return usual === 'success_threshold' && attributeIn(element, 'threshold')
        ? 'threshold'
        : usual;
    };
    if (element.attributes.length === 0) return this.callOf(element, fn, [], depth, attributeFor);
    const known = [...fn.slots, ...ports].filter(({ type }) => type !== 'task').map(attributeFor);
    for (const { name: stray } of element.attributes) {
      if (!isPortName(stray) || known.includes(stray)) continue;
      const has = listed(known) || 'none';
      this.error(element, `${name} has no port "${shortened(stray)}". It has ${has}.`);
    }
    const given = ports.filter((port) => attributeIn(element, attributeFor(port)));
    return this.callOf(element, fn, given.map(named), depth, attributeFor);
  }

  private ownNodeOf(element: XmlElement, model: NodeModel, depth: number): SourceNode {
    const { source } = this.file;
    const { problems, functions } = this.around;
    for (const attribute of element.attributes) {
      const { name } = attribute;
      if (portsByName(model).has(name) || !isPortName(name) || problems.isFull('warning')) continue;
      const names = [...portsByName(model).keys()];
      const advice =
        didYouMean(name, names) ?? `It has ${shortened(listed(names), 200) || 'none'}.`;
      const message = `The model of ${model.id} has no port "${shortened(name)}". ${advice}`;
      problems.warning(source, attribute, message);
    }
    const mayBeSlip = !model.declared && element.children.length > 0 && !problems.isFull('warning');
    const meant =
      mayBeSlip &&
      getOrInsert(this.meant, model.id, (id) => nearestName(id, tasksIn(this.file.version)) ?? '');
    if (meant) {
      const message = `${model.id} is not in the library or in a model. Did you mean ${meant}?`;
      problems.warning(source, idSpanOf(element), message);
    }
    const isBareLeaf = element.name === model.id && element.children.length === 0;
    if (this.file.version === 3 && isBareLeaf && !model.declared && this.around.hasTree(model.id)) {
      const id = shortened(model.id);
      const message = `${id} is also a tree, but is taken for a leaf here. To call the tree, write <SubTree ID="${id}"/>.`;
      problems.warning(source, idSpanOf(element), message);
    }
    // The bench needs to know of a key that only the model names.
    const ports = this.portsAt(element, model, (text) => keyIn(text) !== undefined);
    return this.callOf(element, required(functions.get(model.id)), ports, depth);
  }

  private subtreeOf(element: XmlElement, depth: number): SourceNode {
    const { file, around } = this;
    const id = valueIn(element, 'ID') ?? '';
    if (element.children.length > 0) this.error(element, 'A SubTree takes no children.');
    const spelling = autoremapOf(element.name, file.version);
    const sharing = attributeIn(element, spelling) ? spelling : '_autoremap';
    const flag: Slot = { label: '_autoremap', type: 'condition', named: true };
    const shares = attributeIn(element, sharing) && this.valueOf(element, flag, sharing);
    const sharesAll = shares?.kind === 'literal' && shares.value === 1;
    const model = around.models.subtrees.get(id);
    const ports = this.portsAt(element, model, () => !sharesAll).map(
      ({ label, default: text }): Port => ({ label, type: UNTYPED, named: true, default: text }),
    );
    const lacking = model?.ports.find(({ name }) => !ports.some(({ label }) => label === name));
    if (lacking && !sharesAll && file.version === 4) {
      const message = `The model of ${id} has the port "${lacking.name}", which has no default and is not given here.`;
      around.problems.warning(file.source, idSpanOf(element), message);
    }

    const refusal = around.call(id, depth + 1);
    if (refusal?.severity === 'error') this.error(element, refusal.message);
    else if (refusal) around.problems.warning(file.source, idSpanOf(element), refusal.message);
    const standIn = (): FunctionSpec =>
      functionOf({
        id,
        category: 'SubTree',
        ports: [],
        description: 'A subtree that was not found.',
      });
    const body: Node = refusal
      ? { kind: 'call', type: 'task', children: [], fn: getOrInsert(this.unresolved, id, standIn) }
      : reference(id, 'define', 'task');
    const span = idSpanOf(element);
    const slots = [...ports.map(({ label }) => ({ label, type: UNTYPED, named: true })), flag];
    const fn = withSlots(TASKS.SubTree, [
      ...slots.slice(0, shares ? undefined : -1),
      ...TASKS.SubTree.slots,
    ]);
    const children = [
      ...ports.map((port) => this.valueOf(element, port, port.label)),
      ...(shares ? [shares] : []),
      placed(body, span, span, {
        part: 'tree',
        file,
        element,
        attribute: attributeIn(element, 'ID'),
      }),
    ];
    const origin = { part: 'element', file, element } as const;
    return placed({ kind: 'call', type: 'task', fn, children }, element, element.head, origin);
  }

  /** A call with the given ports, then its slots, and a slot more for each child that is one too many. */
  private callOf(
    element: XmlElement,
    listedFn: FunctionSpec,
    ports: readonly Port[],
    depth: number,
    attributeFor = ({ label }: Slot): string => label,
  ): SourceNode {
    const tasks = element.children.map((child) => this.nodeOf(child, depth + 1));
    const { least, most } = this.checkChildren(element, listedFn);
    while (tasks.length < least) tasks.push(this.absentChild(element));
    let slots: readonly Port[] = ports.length > 0 ? ports.concat(listedFn.slots) : listedFn.slots;
    if (tasks.length > most) slots = [...slots, ...tasks.slice(most).map(() => TASK_SLOT)];
    let children = tasks;
    if (slots.some(({ type }) => type !== 'task')) {
      children = [];
      let used = 0;
      for (const slot of slots) {
        const child =
          slot.type === 'task' ? tasks[used++] : this.valueOf(element, slot, attributeFor(slot));
        if (child) children.push(child);
      }
      if (used < tasks.length) children = children.concat(tasks.slice(used));
    }
    const fn = withSlots(listedFn, slots);
    return placed({ kind: 'call', type: fn.type, children, fn }, element, idSpanOf(element), {
      part: 'element',
      file: this.file,
      element,
    });
  }

  /** The ports that an element writes, in its own order, and then those of its model's defaults that count. */
  private portsAt(
    element: XmlElement,
    model: NodeModel | undefined,
    counts: (text: string) => boolean,
  ): Port[] {
    const known = model && portsByName(model);
    const written: Port[] = [];
    for (const { name } of element.attributes) {
      if (isPortName(name))
        written.push(known?.get(name) ?? named(portOf({ name, direction: 'input' })));
    }
    if (
      this.impliedPorts > LIMITS.nodes ||
      !model?.ports.some((port) => port.default !== undefined)
    )
      return written;
    const implied = [...portsByName(model).values()].filter(
      (port) =>
        port.default !== undefined && !written.includes(port) && counts(String(port.default)),
    );
    this.impliedPorts += implied.length;
    if (this.impliedPorts > LIMITS.nodes)
      this.error(
        element,
        `With its ports' defaults, the file has more than the limit of ${grouped(LIMITS.nodes)} nodes.`,
      );
    return [...written, ...implied];
  }

  private checkChildren(
    element: XmlElement,
    { name, slots, repeats }: FunctionSpec,
  ): { least: number; most: number } {
    const least = repeats?.least ?? slots.filter(({ type }) => type === 'task').length;
    const most = repeats ? (repeats.most ?? Infinity) : least;
    const { length } = element.children;
    if (length < least || length > most) {
      let wanted = most === 0 ? 'no children' : counted(least, 'child', 'children');
      if (most > least)
        wanted = most === Infinity ? `at least ${wanted}` : `${least} or ${most} children`;
      this.error(element, `${name} takes ${wanted}, but has ${length || 'none'}.`);
    }
    return { least, most };
  }

  private absentChild(element: XmlElement): SourceNode {
    const at = element.content?.end ?? attributesEnd(element);
    const span = { start: at, end: at };
    return placed(hole('task'), span, span, { part: 'absent', file: this.file, element });
  }

  private valueOf(element: XmlElement, slot: Port, port: string): SourceNode {
    const attribute = attributeIn(element, port);
    const at = attributesEnd(element);
    const span = attribute?.inner ?? { start: at, end: at };
    const node = this.meaningOf(element, slot, port, span);
    return placed(node, span, span, { part: 'port', file: this.file, element, port, attribute });
  }

  private meaningOf(element: XmlElement, slot: Port, port: string, span: Span): Node {
    const { file, around } = this;
    const id = idOf(element);
    const text = valueIn(element, port) ?? slot.default?.toString();
    // A Switch passes over a case that is left out, as it does one whose key has no value.
    if (text === undefined && port.startsWith('case_')) return reference('', 'var', UNTYPED);
    if (text === undefined) this.error(element, `${id} needs its port "${port}".`);
    if (text === undefined) return hole(slot.type);
    const takesText = slot.type === UNTYPED || slot.type === 'text';
    if ((slot.written || slot.options || !takesText) && text.trim() === '') {
      around.problems.warning(file.source, span, `${port} needs a value.`);
      return hole(slot.type);
    }
    if (takesScript(slot)) return this.scriptOf(text, span);
    const isBare = slot.written === 'var' || isOldRemapping(file, element, port, text);
    const key = portKeyIn(text, port, element, file.version) ?? (isBare ? text : undefined);
    if (key !== undefined) return reference(key, 'var', UNTYPED);
    const value = constantFor(slot, text);
    if (value !== undefined) return literalOf(value);
    this.error(
      element,
      `${id} wants ${wantedIn(slot)} as its ${port}, and not "${shortened(text)}".`,
    );
    return textLiteral(text);
  }

  private scriptOf(text: string, inner: Span): Node {
    const { source } = this.file;
    try {
      if (!this.soundScripts.has(text)) parseScript(text);
      this.soundScripts.add(text);
    } catch (error) {
      if (!(error instanceof ScriptSyntaxError)) throw error;
      this.around.problems.error(
        source,
        spanInValue(source.text, inner, error.at, 1),
        error.message,
      );
    }
    return textLiteral(text, 'script');
  }

  private error({ start, head }: XmlElement, message: string): void {
    this.around.problems.error(this.file.source, { start, end: head.end }, message);
  }
}
