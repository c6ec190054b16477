import { required } from '../../errors';
import { takeName } from '../../language/edits/node-names';
import type { Site } from '../../language/edits/outline';
import type { ExportedTree } from '../exported-tree';
import { isSure } from '../functions';
import { joinNotes } from '../imported-tree';
import { type Control, controlOf, type NodeModel, RESULT } from './model';

/** An element, with the node that it was written for. */
export interface Branch {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly content: readonly Branch[];
  readonly site: Site;
}

export function branch(
  site: Site,
  name: string,
  content: readonly Branch[] = [],
  attributes = {},
): Branch {
  return { name, attributes, content, site };
}

function inOrder(site: Site, steps: readonly Branch[]): Branch {
  return steps.length === 1 ? required(steps[0]) : branch(site, 'Sequence', steps);
}

/** The steps of a bare `Sequence`, which can stand in its place within another. */
function stepsOf(test: Branch): readonly Branch[] {
  const isBare = test.name === 'Sequence' && !Object.values(test.attributes).some(Boolean);
  return isBare ? test.content : [test];
}

function described(element: Branch, note: string | undefined): Branch {
  const _description = joinNotes(note, element.attributes._description);
  return { ...element, attributes: { ...element.attributes, _description } };
}

/** Gives a node's elements the names in its note, from its own outwards, and returns the rest. */
function named(
  element: Branch,
  site: Site,
  note: string | undefined,
): [Branch, string | undefined] {
  const last = element.content.at(-1);
  const wraps = last?.site === site && element.name !== 'IfThenElse';
  const [inner, left] = wraps ? named(last, site, note) : [undefined, note];
  const content = inner ? element.content.with(-1, inner) : element.content;
  // An import would take these for a mark, or for the name that a node has when it has none.
  const isFree = (name: string): boolean =>
    !element.attributes.name && !['', 'off', 'lock', element.name].includes(name);
  const { name = element.attributes.name, rest } = takeName('node', left, isFree);
  const attributes = name ? { name, ...element.attributes } : element.attributes;
  return [{ ...element, content, attributes }, rest];
}

const childOf = (site: Site, index: number): Site => required(site.children[index]);
const controlAt = ({ node }: Site): Control | undefined =>
  node.kind === 'call' ? controlOf(node.fn) : undefined;

/** Turns nodes into elements that decide alike. A node's status has two values, where ours have three. */
export class BranchWriter {
  private readonly sureties = new Map<Site, boolean>();
  private keys = 0;

  constructor(
    private readonly tree: ExportedTree,
    private readonly model: NodeModel,
    private readonly subtreeIds: ReadonlyMap<string, string>,
  ) {}

  /** The one child of a `BehaviorTree`, which has a blackboard of its own. */
  root(site: Site): Branch {
    this.keys = 0;
    const { type } = site.outer;
    if (type === 'action') return this.action(site);
    if (type === 'condition') return this.test(site, true);
    return inOrder(site, this.writing(site, `{${RESULT}}`));
  }

  /** It succeeds exactly when the action plans. */
  private action(site: Site): Branch {
    return this.marked(site, this.bareAction(site));
  }

  private bareAction(site: Site): Branch {
    switch (controlAt(site)) {
      case 'Select':
        return branch(
          site,
          'Fallback',
          site.children.map((child) => this.action(child)),
        );
      case 'When': {
        const test = stepsOf(this.test(childOf(site, 0), true));
        return branch(site, 'Sequence', [...test, this.action(childOf(site, 1))]);
      }
      case 'Do': {
        const steps = site.children.map((child) => {
          const step = this.action(child);
          return this.isSure(child)
            ? step
            : branch(child, 'Fallback', [step, branch(child, 'Wait')]);
        });
        return branch(site, 'Sequence', steps);
      }
      case 'IfElse':
        return this.ifElse(site);
      case 'Not':
      case 'And':
      case 'Or':
        throw new Error('Expected an action');
      case undefined:
        return inOrder(site, this.leaf(site));
    }
  }

  /** `IfThenElse` would take a missing condition for a false one, where `IfElse` must fail. */
  private ifElse(site: Site): Branch {
    const condition = childOf(site, 0);
    const test = this.test(condition, true);
    const then = this.action(childOf(site, 1));
    const otherwise = this.action(childOf(site, 2));
    if (this.isSure(condition)) return branch(site, 'IfThenElse', [test, then, otherwise]);

    // Where only its arguments can be missing, those go in front, and their failure is the whole's.
    let inner = condition;
    while (controlAt(inner) === 'Not' && inner.marks.length === 0) inner = childOf(inner, 0);
    const isJunction = controlAt(inner) === 'And' || controlAt(inner) === 'Or';
    if (inner.node.kind === 'call' && inner.marks.length === 0 && !isJunction) {
      const last = described(required(test.content.at(-1)), test.attributes._description);
      const choice = branch(site, 'IfThenElse', [last, then, otherwise]);
      const { name } = test.attributes;
      return branch(site, 'Sequence', [...test.content.slice(0, -1), choice], name ? { name } : {});
    }
    const ifFalse = branch(site, 'Sequence', [this.test(condition, false), otherwise]);
    return branch(site, 'IfThenElse', [test, then, ifFalse]);
  }

  /** It succeeds exactly when the condition has the `wanted` value. */
  private test(site: Site, wanted: boolean): Branch {
    return this.marked(site, this.bareTest(site, wanted));
  }

  private bareTest(site: Site, wanted: boolean): Branch {
    const { node } = site;
    const control = controlAt(site);
    if (control === 'Not') return this.test(childOf(site, 0), !wanted);
    if (node.kind === 'literal')
      return branch(site, (node.value === 1) === wanted ? 'AlwaysSuccess' : 'AlwaysFailure');
    if (control === 'And' || control === 'Or') {
      if (!wanted && this.isSure(site))
        return branch(site, 'Inverter', [this.bareTest(site, true)]);
      const tests = site.children.map((child) => this.test(child, wanted));
      return branch(site, (control === 'And') === wanted ? 'Sequence' : 'Fallback', tests);
    }
    // A subtree's failure cannot say whether its condition was false or missing.
    if (node.kind === 'reference' && !wanted && !this.isSure(site))
      return this.test(this.tree.bodyOf(node.name), false);

    const key = node.kind === 'call' && node.fn.canBeMissing ? this.newKey() : undefined;
    const steps = this.leaf(site, key);
    const check = key ? branch(site, 'IsTrue', [], { is: key }) : required(steps.pop());
    return inOrder(site, [...steps, wanted ? check : branch(site, 'Inverter', [check])]);
  }

  /** The steps that write a value to a key. One fails if it is missing. */
  private writing(site: Site, key: string): Branch[] {
    const text = plainText(site);
    const steps = text
      ? [branch(site, 'Number', [], { is: text, [RESULT]: key })]
      : this.leaf(site, key);
    if (site.marks.length > 0) return [this.marked(site, inOrder(site, steps))];
    return steps.with(-1, this.marked(site, required(steps.at(-1))));
  }

  /** A call or a `define`, after the steps that work out its arguments. */
  private leaf(site: Site, result?: string): Branch[] {
    const { node } = site;
    if (node.kind === 'reference') {
      return [
        branch(site, 'SubTree', [], { ID: this.subtreeIds.get(node.name), [RESULT]: result }),
      ];
    }
    if (node.kind !== 'call') {
      throw this.tree.refusal(
        site,
        'BehaviorTree.CPP has no holes. Fill this one, or delete its branch.',
      );
    }
    const leaf = this.model.leafNamed(node.fn.name);
    if (!leaf) {
      throw this.tree.refusal(
        site,
        `${node.fn.name} cannot be a BehaviorTree.CPP node, whose ports are a fixed number of plain values.`,
      );
    }
    const steps: Branch[][] = [];
    const notes: (string | undefined)[] = [];
    const ports = site.children.map((child, index): [string, string] => {
      const { node: argument, slot, marks } = child;
      const isVar = slot.written === 'var' && argument.kind === 'reference';
      let text = isVar ? argument.name : marks.length === 0 && plainText(child);
      if (text) notes.push(this.tree.noteOn(child));
      else steps.push(this.writing(child, (text = this.newKey())));
      return [required(leaf.ports[index]), text];
    });
    const call = branch(site, leaf.id, [], { ...Object.fromEntries(ports), [RESULT]: result });
    return [...steps.flat(), described(call, joinNotes(...notes))];
  }

  /** A mark is a named `Sequence`, and a comment is a description. */
  private marked(site: Site, bare: Branch): Branch {
    const [own, note] = named(bare, site, this.tree.noteOn(site));
    const element = site.marks.reduceRight((inner, { kind }) => {
      const steps = kind === 'off' ? [branch(site, 'AlwaysFailure'), inner] : [inner];
      return branch(site, 'Sequence', steps, { name: kind });
    }, own);
    return described(element, note);
  }

  private newKey(): string {
    return `{v${++this.keys}}`;
  }

  private isSure(site: Site): boolean {
    let sure = this.sureties.get(site);
    if (sure !== undefined) return sure;
    const { node, marks, children } = site;
    if (marks.some(({ kind }) => kind === 'off')) sure = false;
    else if (node.kind === 'call')
      sure = isSure(
        node.fn,
        children.map((child) => this.isSure(child)),
      );
    else
      sure =
        node.kind !== 'reference' ||
        node.to !== 'define' ||
        this.isSure(this.tree.bodyOf(node.name));
    this.sureties.set(site, sure);
    return sure;
  }
}

/** How a port holds a number, a `param` or a `var`, which need no step to work them out. */
function plainText({ node }: Site): string | undefined {
  if (node.kind === 'literal') return String(node.value);
  return node.kind === 'reference' && node.to !== 'define' ? `{@${node.name}}` : undefined;
}
