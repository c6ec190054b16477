import { getOrInsert } from '../../collections';
import { type InputError, required } from '../../errors';
import type { SourceNode } from '../../language/checking/document';
import { excessOf } from '../../language/checking/parse';
import { Extents } from '../../language/program/extents';
import { literalOf, type Node, reference, textLiteral } from '../../language/program/node';
import type { Declaration, Program } from '../../language/program/program';
import { parseScript, ScriptSyntaxError } from '../../language/script/parse';
import { refusal, type SourceFile } from '../../language/syntax/diagnostics';
import { decimalValue } from '../../language/syntax/syntax';
import { ATTACHMENTS, type TaskName, TASKS } from '../../language/vocabulary/tasks';
import { withSlots } from '../../language/vocabulary/variants';
import {
  COMMON_TYPES,
  type Constant,
  defineVocabulary,
  filledOut,
  type FunctionSpec,
  type Slot,
  UNTYPED,
} from '../../language/vocabulary/vocabulary';
import { asTruth } from '../../tasks/values';
import { counted, didYouMean, listed, shortened } from '../../wording';
import { DEEPEST, keyIn } from './model';
import { attachmentAttribute, attributeOf, taskWithId } from './ports';
import { mainTreeOf, treesOf } from './project';
import { readTags, type Tag } from './tags';

/**
 * A BehaviorTree.CPP file as the task tree that the library would run. Its leaves become tasks of
 * a world of their own, and its keys untyped `var`s. Each node has its element's place in the file.
 */
export function readTaskTree(source: SourceFile): Program {
  const root = readTags(source);
  const trees = treesOf(source, root);
  return new TaskReader(source, trees).program(mainTreeOf(source, root, trees));
}

const ATTACHMENT_ATTRIBUTES = ATTACHMENTS.map(attachmentAttribute);
const RESERVED_ATTRIBUTES = [...ATTACHMENT_ATTRIBUTES, '_autoremap'];
const VERSION_3_WORDS = ['SequenceStar', 'SubTreePlus', '__shared_blackboard', '__autoremap'];

function placed(node: Node, { at }: Tag): SourceNode {
  const span = { start: at, end: at };
  return { ...node, ...span, head: span } as SourceNode;
}

function callAt(tag: Tag, fn: FunctionSpec, children: readonly Node[] = []): SourceNode {
  return placed({ kind: 'call', type: fn.type, fn, children }, tag);
}

class TaskReader {
  private readonly leaves = new Map<string, FunctionSpec>();
  private readonly defines = new Map<string, Declaration>();
  private readonly extents = new Extents();
  /** The IDs of the trees that are being read, outermost first. */
  private readonly open = new Set<string>();

  constructor(
    private readonly source: SourceFile,
    private readonly trees: ReadonlyMap<string, Tag>,
  ) {}

  program(main: Tag): Program {
    const tree = this.bodyOf(main, 1);
    const vocabulary = defineVocabulary({
      world: this.source.file,
      types: COMMON_TYPES,
      functions: [...Object.values(TASKS), ...this.leaves.values()],
      literalRange: [0, 0],
    });
    return { vocabulary, declarations: [...this.defines.values()], trees: [tree] };
  }

  private bodyOf(tree: Tag, depth: number): Node {
    const id = tree.ports.get('ID') ?? '';
    this.open.add(id);
    const body = this.nodeOf(required(tree.children[0]), depth);
    this.open.delete(id);
    const excess = excessOf(this.extents.declare({ name: id, body }));
    if (excess) throw this.refusal(tree, `The tree ${excess}`);
    return body;
  }

  private nodeOf(tag: Tag, depth: number): Node {
    if (depth > DEEPEST)
      throw this.refusal(tag, `Subtrees nest past BehaviorTree.CPP's limit of ${DEEPEST} levels.`);
    this.assertKnownWords(tag);
    const name = taskWithId(tag.id);
    let node: Node;
    if (name === 'SubTree') node = this.subtreeOf(tag, depth);
    else node = name ? this.taskOf(tag, name, depth) : this.leafOf(tag);
    for (const attachment of ATTACHMENTS.toReversed()) {
      const script = tag.ports.get(attachmentAttribute(attachment));
      if (script !== undefined)
        node = callAt(tag, TASKS[attachment], [this.scriptOf(tag, script), node]);
    }
    return node;
  }

  private assertKnownWords(tag: Tag): void {
    const old = [tag.id, ...tag.ports.keys()].find((word) => VERSION_3_WORDS.includes(word));
    if (old)
      throw this.refusal(
        tag,
        `${old} is from version 3 of the format, and Espalier reads version 4.`,
      );
    // The library passes over such an attribute if it does not know it, so a slip would go unseen.
    for (const attribute of tag.ports.keys()) {
      if (!attribute.startsWith('_') || RESERVED_ATTRIBUTES.includes(attribute)) continue;
      const advice = didYouMean(attribute, RESERVED_ATTRIBUTES);
      if (advice) throw this.refusal(tag, `${attribute} would have no effect. ${advice}`);
    }
  }

  private leafOf(tag: Tag): Node {
    const { id: name, children } = tag;
    if (children.length > 0) {
      const advice = didYouMean(name, Object.keys(TASKS).filter(taskWithId)) ?? '';
      const problem = `${shortened(name)} has children, and is none of BehaviorTree.CPP's controls and decorators.`;
      throw this.refusal(tag, `${problem} ${advice}`.trim());
    }
    const fn = getOrInsert(this.leaves, name, () =>
      filledOut({ name, type: 'task', slots: [], help: '', origin: 'added' }),
    );
    return callAt(tag, fn);
  }

  private subtreeOf(tag: Tag, depth: number): Node {
    const id = tag.ports.get('ID') ?? '';
    const tree = this.trees.get(id);
    if (tag.children.length > 0) throw this.refusal(tag, 'A SubTree takes no children.');
    if (!tree) throw this.refusal(tag, `No BehaviorTree has the ID "${shortened(id)}".`);
    if (this.open.has(id)) {
      const path = [...this.open];
      const circle = [...path.slice(path.indexOf(id)), id].join(' → ');
      throw this.refusal(tag, `${shortened(id)} calls itself: ${shortened(circle, 120)}.`);
    }
    if (!this.defines.has(id))
      this.defines.set(id, { kind: 'define', name: id, body: this.bodyOf(tree, depth + 1) });
    const slots = [...tag.ports.keys()]
      .filter((label) => label === '_autoremap' || (label !== 'ID' && !label.startsWith('_')))
      .map((label): Slot => {
        const type = label === '_autoremap' ? 'condition' : UNTYPED;
        return { label, type, named: true };
      });
    const given = slots.map((slot) => this.argumentOf(tag, slot, slot.label));
    const body = placed(reference(id, 'define', 'task'), tag);
    return callAt(tag, withSlots(TASKS.SubTree, [...slots, ...TASKS.SubTree.slots]), [
      ...given,
      body,
    ]);
  }

  private taskOf(tag: Tag, name: TaskName, depth: number): Node {
    const fn = TASKS[name];
    const { ports = [] } = fn;
    const known = [...fn.slots, ...ports]
      .filter(({ type }) => type !== 'task')
      .map(({ label }) => attributeOf(name, label));
    const stray = [...tag.ports.keys()].find((key) => !known.includes(key) && !key.startsWith('_'));
    if (stray !== undefined) {
      const problem = `${name} has no port "${shortened(stray)}". It has ${listed(known) || 'none'}.`;
      throw this.refusal(tag, problem);
    }
    this.assertChildren(tag, fn);
    const named = ports.filter(({ label }) => tag.ports.has(label));
    const slots = [...named.map((port) => ({ ...port, named: true })), ...fn.slots];
    const tasks = tag.children.map((child) => this.nodeOf(child, depth + 1)).toReversed();
    const children = slots.flatMap((slot) =>
      slot.type === 'task'
        ? (tasks.pop() ?? [])
        : this.argumentOf(tag, slot, attributeOf(name, slot.label)),
    );
    return callAt(tag, withSlots(fn, slots), [...children, ...tasks.toReversed()]);
  }

  private assertChildren(tag: Tag, { name, slots, repeats }: FunctionSpec): void {
    const fixed = slots.filter(({ type }) => type === 'task').length;
    const [least, most] = repeats ? [repeats.least, repeats.most ?? Infinity] : [fixed, fixed];
    const { length } = tag.children;
    if (length >= least && length <= most) return;
    let wanted = most === 0 ? 'no children' : counted(least, 'child', 'children');
    if (most > least)
      wanted = most === Infinity ? `at least ${wanted}` : `${least} or ${most} children`;
    throw this.refusal(tag, `${name} takes ${wanted}, but has ${length || 'none'}.`);
  }

  private argumentOf(tag: Tag, slot: Slot, attribute: string): Node {
    const text = tag.ports.get(attribute);
    // A Switch passes over a case that is left out, as it does one whose key has no value.
    if (text === undefined && attribute.startsWith('case_')) return reference('', 'var', UNTYPED);
    if (text === undefined) throw this.refusal(tag, `${tag.id} needs its port "${attribute}".`);
    if (slot.type === 'script' || slot.orScript) return this.scriptOf(tag, text);
    const key = text === '{=}' ? attribute : keyIn(text.trim());
    if (key !== undefined || slot.written === 'var')
      return placed(reference(key ?? text, 'var', UNTYPED), tag);
    const value = constantFor(slot, text);
    if (value !== undefined) return placed(literalOf(value), tag);
    const problem = `${tag.id} wants ${wantedIn(slot)} as its ${attribute}, and not "${shortened(text)}".`;
    throw this.refusal(tag, problem);
  }

  private scriptOf(tag: Tag, text: string): Node {
    try {
      parseScript(text);
    } catch (error) {
      if (!(error instanceof ScriptSyntaxError)) throw error;
      const place = `At character ${error.at + 1} of "${shortened(text, 80)}"`;
      throw this.refusal(tag, `${place}: ${error.message}`);
    }
    return placed(textLiteral(text, 'script'), tag);
  }

  private refusal({ at }: Tag, message: string): InputError {
    return refusal(this.source, at, message);
  }
}

function constantFor({ type, unit, options }: Slot, text: string): Constant | undefined {
  if (type === 'condition') return asTruth(text.trim());
  if (type !== 'number') return !options || options.includes(text) ? text : undefined;
  const number = decimalValue(text.trim());
  if (number === undefined || !Number.isSafeInteger(number)) return undefined;
  if (unit !== 'seconds') return number;
  return number >= 0 ? number / 1000 : undefined;
}

function wantedIn({ type, unit, options }: Slot): string {
  if (options) return listed(options, 'or');
  if (type === 'condition') return 'true or false';
  return unit === 'seconds' ? 'a whole number of milliseconds' : 'a whole number';
}
