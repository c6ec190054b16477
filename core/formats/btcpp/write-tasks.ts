import { getOrInsert } from '../../collections';
import { InputError, required } from '../../errors';
import { takeName } from '../../language/edits/node-names';
import { constantIn, remapsVar, taskNameAt } from '../../language/program/node';
import { refusal } from '../../language/syntax/diagnostics';
import { builtinOf } from '../../language/vocabulary/builtins';
import { fits, type FunctionSpec, UNTYPED } from '../../language/vocabulary/vocabulary';
import { isPortName } from '../../language/xml/library';
import type { NodeModel } from '../../language/xml/models';
import { type Markup, xmlOf } from '../../markup';
import type { ExportedTree } from '../exported-tree';
import { identifierOf, Namer } from '../namer';
import type { Branch } from './branches';
import { anyWithin, childOf, isDefine, type Item, Items, keysAt, valueOf } from './items';
import { FIRST_VALUES } from './marks';
import { MEMBER } from './model';
import { element, type TaskFile, TaskWriter } from './task-branches';
import { markupOf, type OwnNode, TaskModel, wantedPort } from './task-model';
import { PortWriter, slotOf } from './task-ports';

/** A subtree shares no key that starts with `_`, and cannot remove one that it does share. */
const needsOwnBlackboard = anyWithin(
  (node) =>
    keysAt(node).some((key) => key.startsWith('_')) ||
    taskNameAt(node) === 'UnsetBlackboard' ||
    (node.kind === 'call' && builtinOf(node.fn) === 'Forget'),
);

const maySkip = anyWithin((node) =>
  /^(?:Skip|While$|RunOnce|Precondition|Loop)/.test(taskNameAt(node) ?? ''),
);

/** To these, `Forget` is an update, and the removal of a key is none. */
const watchesUpdates = anyWithin((node) => /Updated?$/.test(taskNameAt(node) ?? ''));

export function writeTasks(tree: ExportedTree): string {
  return new FileWriter(tree).text();
}

class FileWriter implements TaskFile {
  readonly items: Items;
  readonly ports: PortWriter;
  private readonly model: TaskModel;
  private readonly used = new Map<string, NodeModel>();
  private readonly namer = new Namer([]);
  /** For each `define`, its tree's ID and description. */
  private readonly headings = new Map<string, { ID: string; _description?: string }>();
  private readonly subtrees = new Map<string, Markup>();

  constructor(private readonly tree: ExportedTree) {
    this.items = new Items(tree);
    this.ports = new PortWriter(tree);
    this.model = new TaskModel(tree.vocabulary);
  }

  text(): string {
    const { tree, items } = this;
    const { world, models, source } = tree.vocabulary;
    const isLone = tree.trees.length === 1;
    const { name: main = isLone ? 'MainTree' : 'Agent1', rest: about } = takeName(
      'tree',
      tree.noteOn('file'),
      () => isLone,
    );
    const taken = new Set([main]);
    this.namer.take(main);
    const defines = tree.declarations.filter((each) => each.kind === 'define');
    for (const define of defines) {
      const { name: said, rest } = takeName(
        'tree',
        tree.noteOn(define),
        (id) => id !== '' && !taken.has(id),
      );
      const spelt = this.namer.take(said ?? define.name.replace(MEMBER, '$&_'));
      taken.add(said ?? spelt);
      this.headings.set(define.name, { ID: said ?? spelt, _description: rest });
    }
    const members = tree.trees.map((site, index): Markup => ({
      name: 'BehaviorTree',
      attributes: index === 0 ? { ID: main, _description: about } : { ID: `Agent${index + 1}` },
      content: [this.rootOf(items.of(site), false, () => true)],
    }));
    // One that nothing uses may be another tree that the program can run.
    for (const { name, slots, body } of defines)
      if (!slots && !items.has(name) && fits(body.type, 'task')) this.treeOf(name);

    const declared = [...(models?.values() ?? [])];
    // An editor's palette offers all of a user's own nodes, used or not.
    for (const fn of source ? tree.vocabulary.functions : []) {
      const node = !builtinOf(fn) && fn.origin !== 'tasks' && this.model.of(fn);
      if (node && !this.used.has(node.model.id)) declared.push(node.model);
    }
    const entries = new Set([...declared, ...this.used.values()]);
    return xmlOf({
      name: 'root',
      attributes: {
        BTCPP_format: 4,
        main_tree_to_execute: main,
        world: models ? undefined : world,
      },
      content: [
        ...members,
        ...this.subtrees.values(),
        { name: 'TreeNodesModel', content: Array.from(entries, markupOf) },
      ],
    });
  }

  nodeFor(fn: FunctionSpec, isWanted = false): OwnNode {
    const node = this.model.of(fn);
    if (!node) {
      throw new InputError(
        `${this.tree.document.source.file} cannot be exported as XML, since its world has a ${fn.name} of its own.`,
      );
    }
    const { model, wanted } = node;
    if (isWanted && wanted)
      this.used.set(model.id, { ...model, ports: [...model.ports, wantedPort(wanted)] });
    else getOrInsert(this.used, model.id, () => model);
    return node;
  }

  isListed({ name }: FunctionSpec): boolean {
    return this.tree.vocabulary.models?.has(name) ?? false;
  }

  subtreeFor(item: Item): Branch | undefined {
    const { node } = item;
    if (isDefine(node)) {
      if (node.slots || needsOwnBlackboard(item)) return undefined;
      return element(item, 'SubTree', [], { ID: this.treeOf(node.name), _autoremap: 'true' });
    }
    const lost = this.lostTreeAt(item);
    if (lost) return element(item, 'SubTree', [], { ID: lost });
    if (node.kind !== 'call' || taskNameAt(node) !== 'SubTree') return undefined;

    const attributes: Record<string, string | undefined> = {};
    const remapped = new Set<string>();
    let sharesAll = false;
    for (const [index, child] of item.children.slice(0, -1).entries()) {
      const [slot, value] = [slotOf(item, index), constantIn(valueOf(child).node)];
      if (!remapsVar(node.fn, slot)) {
        sharesAll = value === true;
        // "true" is for a define, which an import of a world's tree gives back as that.
        attributes._autoremap = sharesAll && !this.tree.vocabulary.models ? '1' : String(sharesAll);
        continue;
      }
      const port = this.ports.key(slot.label);
      if (!isPortName(port))
        throw this.ports.refusal(
          child,
          `BehaviorTree.CPP cannot give a subtree a port called "${port}". Rename that var.`,
        );
      remapped.add(slot.label);
      const text = typeof value === 'boolean' ? String(Number(value)) : this.ports.plain(child, {});
      attributes[port] =
        typeof value === 'number' && slot.type !== UNTYPED
          ? text?.replace(/^-?\d+$/, '$&.0')
          : text;
    }
    const isOwn = (name: string): boolean =>
      !remapped.has(name) && (!sharesAll || name.startsWith('_'));
    return element(item, 'SubTree', [], {
      ID: this.innerTreeOf(childOf(item, -1), isOwn),
      ...attributes,
    });
  }

  /** The ID of a tree that an imported file calls and does not hold. */
  private lostTreeAt({ node }: Item): string | undefined {
    const model = node.kind === 'call' ? this.model.of(node.fn)?.model : undefined;
    return model?.category === 'SubTree' ? model.id : undefined;
  }

  private innerTreeOf(body: Item, isOwn: (name: string) => boolean): string {
    const { node, marks } = body;
    const isBare = marks.length === 0 && this.firstValuesOf(body, isOwn).length === 0;
    const lost = isBare && this.lostTreeAt(body);
    if (lost) return lost;
    if (isBare && isDefine(node) && !node.slots) return this.treeOf(node.name);
    const ID = this.namer.take(isDefine(node) ? identifierOf(node.name) : 'Part');
    this.subtrees.set(ID, {
      name: 'BehaviorTree',
      attributes: { ID },
      content: [this.rootOf(body, true, isOwn)],
    });
    return ID;
  }

  private treeOf(define: string): string {
    const attributes = required(this.headings.get(define));
    getOrInsert(this.subtrees, attributes.ID, () => ({
      name: 'BehaviorTree',
      attributes,
      content: [new TaskWriter(this, false).task(this.items.bodyOf(define))],
    }));
    return attributes.ID;
  }

  /** A tree's one child, which first gives the `var`s of its blackboard their first values. */
  private rootOf(item: Item, isSubTree: boolean, isOwn: (name: string) => boolean): Branch {
    const body = new TaskWriter(this, !isSubTree && !watchesUpdates(item)).task(item);
    const code = this.firstValuesOf(isSubTree ? item : undefined, isOwn).join('; ');
    if (code === '') return body;
    // A Sequence would report success where its last step was skipped.
    const attributes = { name: FIRST_VALUES, then_skip: 'false' };
    const first = element(item, 'RunOnce', [element(item, 'Script', [], { code })], attributes);
    return element(item, maySkip(item) ? 'IfThenElse' : 'Sequence', [first, body]);
  }

  /** The statements that start the `var`s which an item names, or else all of them. */
  private firstValuesOf(item: Item | undefined, isOwn: (name: string) => boolean): string[] {
    return this.tree.declarations.flatMap((each) => {
      if (each.kind !== 'var' || each.initial === undefined || !isOwn(each.name)) return [];
      if (item && !anyWithin((node) => keysAt(node).includes(each.name))(item)) return [];
      return this.ports.assignment(each.name, each.initial, (message) =>
        refusal(each.source, each.nameSpan.start, message),
      );
    });
  }
}
