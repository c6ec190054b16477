import { required } from '../../errors';
import { takeName } from '../../language/edits/node-names';
import { constantIn, type Node, taskNameAt } from '../../language/program/node';
import { builtinOf, BUILTINS } from '../../language/vocabulary/builtins';
import {
  ATTACHMENTS,
  LIBRARY_TASKS,
  type TaskName,
  taskNameOf,
  TASKS,
} from '../../language/vocabulary/tasks';
import { baseOf } from '../../language/vocabulary/variants';
import {
  COMMON_TYPES,
  type Constant,
  type FunctionSpec,
  isBehaviourType,
  type Slot,
  UNTYPED,
} from '../../language/vocabulary/vocabulary';
import { attachmentAttribute, attributeOf, isCategory } from '../../language/xml/library';
import { isXmlName } from '../../language/xml/syntax';
import { joinNotes } from '../imported-tree';
import type { Branch } from './branches';
import { anyWithin, childOf, isDefine, type Item, type Items, valueOf } from './items';
import { controlOf, RESULT } from './model';
import { HELPERS, type OwnNode } from './task-model';
import { type PortWriter, slotOf } from './task-ports';

/** What writing one tree needs of the file around it. */
export interface TaskFile {
  readonly items: Items;
  readonly ports: PortWriter;
  /** Lists a function in the file's model. */
  nodeFor(fn: FunctionSpec, isWanted?: boolean): OwnNode;
  isListed(fn: FunctionSpec): boolean;
  /** The `SubTree` for a call of that, or for a `define` if it can be one. */
  subtreeFor(item: Item): Branch | undefined;
}

export function element(
  { site }: Item,
  name: string,
  content: readonly Branch[] = [],
  attributes: Branch['attributes'] = {},
): Branch {
  return { name, attributes, content, site };
}

const builtinAt = (node: Node): string | undefined =>
  node.kind === 'call' ? builtinOf(node.fn) : undefined;
const plansSeveral = anyWithin((node) => builtinAt(node) === 'Do');
/** The library writes these keys without braces. */
const BARE_KEYS = ['output_key', 'key', 'entry'];

/** Turns tasks into the library's own elements, and spells out what the library lacks. */
export class TaskWriter {
  /** Within a `Plan`, nothing may take effect or run by itself. */
  private isPlanning = false;

  constructor(
    private readonly file: TaskFile,
    /** Whether the library's `UnsetBlackboard` would do just what `Forget` does. */
    private readonly canUnset: boolean,
  ) {}

  /** For a task, an action or a condition. */
  task(item: Item): Branch {
    return item.node.type === 'condition'
      ? this.test(item, true)
      : this.marked(item, this.bareTask(item));
  }

  private bareTask(item: Item): Branch {
    const { node } = item;
    if (isDefine(node))
      return (
        (this.isPlanning ? undefined : this.file.subtreeFor(item)) ?? this.task(childOf(item, 0))
      );
    if (node.kind !== 'call') throw this.hole(item);
    if (node.type === 'action') return this.action(item, node.fn);
    const name = taskNameAt(node);
    const subtree = this.file.subtreeFor(item);
    if (subtree) return subtree;
    if (name === 'SetBlackboard') return this.stored(item);
    if (name && (name === 'Until' || node.fn.slots.some(({ orScript }) => orScript)))
      return this.guarded(item, name);
    if (name && node.fn.role === 'attachment')
      return this.attached(item, name, required(this.file.ports.plain(childOf(item, 0), {})));
    return this.call(item, node.fn);
  }

  private action(item: Item, fn: FunctionSpec): Branch {
    if (!this.isPlanning && plansSeveral(item)) {
      this.isPlanning = true;
      const plan = this.action(item, fn);
      this.isPlanning = false;
      return element(item, this.file.nodeFor(HELPERS.Plan).model.id, [plan]);
    }
    const tasks = (): Branch[] => item.children.map((child) => this.task(child));
    switch (builtinOf(fn)) {
      case 'Select':
        return element(item, 'Fallback', tasks());
      case 'When':
        return element(item, 'Sequence', tasks());
      case 'Do': {
        const wait = (): Branch => element(item, this.file.nodeFor(BUILTINS.Wait).model.id);
        const steps = item.children.map((child) =>
          this.file.items.isSure(child)
            ? this.task(child)
            : element(child, 'Fallback', [this.task(child), wait()]),
        );
        return element(item, 'Sequence', steps);
      }
      case 'IfElse':
        return this.choice(
          childOf(item, 0),
          this.task(childOf(item, 1)),
          this.task(childOf(item, 2)),
        );
      case 'Set':
        return this.isPlanning ? this.call(item, fn) : this.stored(item);
      case 'Forget': {
        if (this.isPlanning || !this.canUnset) return this.call(item, fn);
        return element(item, 'UnsetBlackboard', [], { key: this.keyOf(childOf(item, 0)) });
      }
      default:
        return this.call(item, fn);
    }
  }

  /** It fails if the condition is missing, which `IfThenElse` alone would take for false. */
  private choice(condition: Item, then: Branch, otherwise: Branch): Branch {
    const isSure = this.file.items.isSure(condition);
    const last = isSure
      ? otherwise
      : element(condition, 'Sequence', [this.test(condition, false), otherwise]);
    return element(condition, 'IfThenElse', [this.test(condition, true), then, last]);
  }

  /** It succeeds exactly when the condition has the `wanted` value. */
  private test(item: Item, wanted: boolean): Branch {
    return this.marked(item, this.bareTest(item, wanted));
  }

  private bareTest(item: Item, wanted: boolean): Branch {
    const { node } = item;
    const control = node.kind === 'call' ? controlOf(node.fn) : undefined;
    // A node of an imported file fails where ours could be missing, and its program knows no other port.
    const isSure =
      this.file.items.isSure(item) || (node.kind === 'call' && this.file.isListed(node.fn));
    if (node.kind === 'literal')
      return element(item, (node.value === 1) === wanted ? 'AlwaysSuccess' : 'AlwaysFailure');
    if (control === 'Not') return this.test(childOf(item, 0), !wanted);
    if (!wanted && isSure) return element(item, 'Inverter', [this.bareTest(item, true)]);
    if (isDefine(node)) {
      const subtree = wanted && !this.isPlanning ? this.file.subtreeFor(item) : undefined;
      return subtree ?? this.test(childOf(item, 0), wanted);
    }
    if (control) {
      const tests = item.children.map((child) => this.test(child, wanted));
      return element(item, (control === 'And') === wanted ? 'Sequence' : 'Fallback', tests);
    }
    if (node.kind === 'call') return this.call(item, node.fn, { wanted });
    if (node.kind !== 'reference') throw this.hole(item);
    const key = this.keyOf(item);
    if (isSure && !this.isPlanning) return element(item, 'ScriptCondition', [], { code: key });
    const { model, wanted: port = '' } = this.file.nodeFor(HELPERS.IsTrue, !wanted);
    return element(item, model.id, [], { is: `{${key}}`, [port]: wanted ? undefined : 'false' });
  }

  /** A task that has a condition on it. The library takes only a script there. */
  private guarded(item: Item, name: TaskName): Branch {
    const { ports, items } = this.file;
    const index = item.children.findIndex((_, at) => slotOf(item, at).orScript);
    const condition = childOf(item, index);
    const { node } = valueOf(condition);
    const isScript = node.kind === 'text' || node.kind === 'literal';
    const isVar = node.kind === 'reference' && items.isSure(condition);
    const script = isScript
      ? ports.plain(condition, {})
      : isVar
        ? this.keyOf(condition)
        : undefined;
    if (script !== undefined && name === 'Precondition')
      return this.call(item, TASKS.Precondition, { script });
    if (script !== undefined && name !== 'Until') return this.attached(item, name, script);
    const test =
      script === undefined
        ? this.test(condition, true)
        : element(item, 'ScriptCondition', [], { code: script });
    const task = this.task(childOf(item, -1));
    const giving = (status: string): Branch =>
      element(
        item,
        status === 'FAILURE' ? 'AlwaysFailure' : 'AlwaysSuccess',
        [],
        status === 'SKIPPED' ? { _skipIf: 'true' } : {},
      );
    if (name === 'Until')
      return element(item, 'ReactiveFallback', [
        test,
        element(item, 'KeepRunningUntilFailure', [task]),
      ]);
    if (name === 'While') return element(item, 'WhileDoElse', [test, task, giving('SKIPPED')]);
    if (name !== 'Precondition') {
      const status = name === 'SkipIf' ? 'SKIPPED' : name === 'FailureIf' ? 'FAILURE' : 'SUCCESS';
      return element(item, 'IfThenElse', [test, giving(status), task]);
    }
    const port = item.children.find((_, at) => slotOf(item, at).label === 'else');
    const status = port ? constantIn(valueOf(port).node) : 'FAILURE';
    if (typeof status !== 'string')
      throw ports.refusal(item, 'In XML, a Precondition needs either a script or a written :else.');
    if (status !== 'RUNNING') return element(item, 'IfThenElse', [test, task, giving(status)]);
    return element(item, 'IfThenElse', [
      element(item, 'RetryUntilSuccessful', [test], { num_attempts: '-1' }),
      task,
    ]);
  }

  /** An element has each attachment once, in the library's order, so one that is out of turn gets a `Sequence`. */
  private attached(item: Item, name: TaskName, script: string): Branch {
    const task = this.task(childOf(item, -1));
    const outer = ATTACHMENTS.slice(0, 1 + ATTACHMENTS.findIndex((each) => each === name));
    const isFree = outer.every((each) => task.attributes[attachmentAttribute(each)] === undefined);
    const carrier = isFree ? task : element(item, 'Sequence', [task]);
    return {
      ...carrier,
      attributes: { ...carrier.attributes, [attachmentAttribute(name)]: script },
    };
  }

  /** `Set` or `SetBlackboard`. */
  private stored(item: Item): Branch {
    const { ports } = this.file;
    const [target, value] = [valueOf(childOf(item, 0)), valueOf(childOf(item, 1))];
    if (value.node.kind === 'reference' && COMMON_TYPES.includes(value.node.type)) {
      // The library's SetBlackboard cannot copy between keys whose C++ types differ, as a script can.
      const from = this.keyOf(value);
      const copy = element(item, 'Script', [], { code: `${this.keyOf(target)} := ${from}` });
      if (this.file.items.isSure(value)) return copy;
      const known = element(item, this.file.nodeFor(BUILTINS.Known).model.id, [], {
        value: `{${from}}`,
      });
      return element(item, 'Sequence', [known, copy]);
    }
    const isText = value.node.kind === 'text' && ports.isKey(target.node);
    if (value.node.kind === 'reference' || isText)
      return element(item, 'SetBlackboard', [], {
        output_key: this.keyOf(target),
        value: ports.plain(value, {}),
      });
    return this.inOrder(item, this.writing(value, this.keyOf(target)));
  }

  /** The steps that write a value to a key. One fails if it is missing. */
  private writing(argument: Item, key: string): Branch[] {
    const item = valueOf(argument);
    const { ports } = this.file;
    const assigning = (value: Constant): Branch =>
      element(item, 'Script', [], {
        code: ports.assignment(key, value, (message) => ports.refusal(item, message)),
      });
    const [{ node }, constant] = [item, constantIn(item.node)];
    if (constant !== undefined) return [assigning(constant)];
    if (node.type === 'condition') return [this.choice(item, assigning(true), assigning(false))];
    if (node.kind !== 'call') throw this.hole(item);
    const steps = this.stepsOf(item, node.fn, { result: key });
    return steps.with(-1, this.marked({ ...item, marks: [] }, required(steps.at(-1))));
  }

  private call(item: Item, fn: FunctionSpec, options: CallOptions = {}): Branch {
    // The library's nodes read their ports on every tick, but for the times.
    const isReread = fn.role !== undefined && !fn.slots.some(({ unit }) => unit === 'seconds');
    return this.inOrder(
      item,
      this.stepsOf(item, fn, options),
      isReread ? 'ReactiveSequence' : 'Sequence',
    );
  }

  /** A node, after the steps that work out its arguments. */
  private stepsOf(
    item: Item,
    fn: FunctionSpec,
    { wanted = true, result, script }: CallOptions,
  ): Branch[] {
    const task = taskNameAt(item.node);
    const own =
      task && Object.hasOwn(LIBRARY_TASKS, task) ? undefined : this.file.nodeFor(fn, !wanted);
    const steps: Branch[] = [];
    const children: Item[] = [];
    const attributes: Record<string, string | undefined> = {};
    for (const [index, child] of item.children.entries()) {
      const slot = slotOf(item, index);
      if (isBehaviourType(slot.type)) {
        children.push(child);
        continue;
      }
      const [port = attributeOf(required(task), slot.label)] =
        [...(own?.ports ?? [])].find(([, { label }]) => label === slot.label) ?? [];
      let text = slot.orScript ? script : this.argument(child, slot, fn, steps);
      if (!own && slot.written && BARE_KEYS.includes(port)) text = this.keyOf(child);
      // The library compares a case as a text, and spells truth with a digit.
      if (!own && slot.type === UNTYPED && valueOf(child).node.kind === 'literal')
        text = String(Number(constantIn(valueOf(child).node)));
      attributes[port] = text;
    }
    if (own?.wanted && !wanted) attributes[own.wanted] = 'false';
    if (result) attributes[RESULT] = `{${result}}`;
    const content = children.map((child) => this.task(child));
    const { id = fn.name, category = '' } = own?.model ?? {};
    // An imported node can have an ID that no tag could.
    if (!isXmlName(id) || isCategory(id))
      return [...steps, element(item, category, content, { ID: id, ...attributes })];
    return [...steps, element(item, id, content, attributes)];
  }

  private argument(item: Item, slot: Slot, fn: FunctionSpec, steps: Branch[]): string {
    const { ports, items } = this.file;
    const text = ports.plain(item, slot);
    if (text !== undefined) return text;
    const carried = (): string => {
      const key = ports.newCarrier();
      steps.push(...this.writing(item, key));
      return `{${key}}`;
    };
    // These do without a value that is missing, where a step before them would fail.
    const isOptional = fn.role
      ? slot.type === UNTYPED
      : baseOf(fn).ports?.some(({ label }) => label === slot.label);
    if ((isOptional && !items.isSure(item)) || taskNameOf(fn) === 'Weight')
      throw ports.refusal(
        item,
        `In XML, ${fn.name} cannot work this value out by itself. Set a var to it first.`,
      );
    if (taskNameOf(fn) === 'Cooldown' && !items.isSure(item))
      throw ports.refusal(
        item,
        'In XML, the time of a Cooldown cannot be one that may be missing.',
      );
    if (slot.unit !== 'seconds') return carried();
    const seconds = ports.plain(item, {}) ?? carried();
    const value = `{${ports.newCarrier()}}`;
    steps.push(
      element(item, this.file.nodeFor(HELPERS.Milliseconds).model.id, [], { seconds, value }),
    );
    return value;
  }

  /** A mark is a named `Sequence`, and a comment is a name or a description. */
  private marked(item: Item, bare: Branch): Branch {
    const isFree = (name: string): boolean =>
      !bare.attributes.name && !['', 'off', 'lock'].includes(name);
    const { name = bare.attributes.name, rest } = takeName('node', item.note, isFree);
    const _description = joinNotes(rest, bare.attributes._description);
    const { ID, ...others } = bare.attributes;
    const own: Branch = {
      ...bare,
      attributes: Object.assign({ ID, name }, others, { name, _description }),
    };
    return item.marks.reduceRight((inner, { kind }) => {
      const steps = kind === 'off' ? [element(item, 'AlwaysFailure'), inner] : [inner];
      return element(item, 'Sequence', steps, { name: kind });
    }, own);
  }

  private inOrder(item: Item, steps: readonly Branch[], name = 'Sequence'): Branch {
    return steps.length === 1 ? required(steps[0]) : element(item, name, steps);
  }

  private keyOf(item: Item): string {
    const { node } = valueOf(item);
    if (node.kind !== 'reference') throw this.hole(item);
    return this.file.ports.key(node.name);
  }

  private hole(item: Item): Error {
    return this.file.ports.refusal(
      item,
      'BehaviorTree.CPP has no holes. Fill this one, or delete its branch.',
    );
  }
}

interface CallOptions {
  /** The value for which a condition is to succeed. */
  readonly wanted?: boolean;
  /** The key that a reading writes to. */
  readonly result?: string;
  /** Stands for the condition of a `Precondition`. */
  readonly script?: string;
}
