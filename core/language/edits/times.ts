import { getOrInsert } from '../../collections';
import type { SourceDeclaration, SourceNode, TreeDocument } from '../checking/document';
import { isMark, remapsVar, slotIn, taskNameAt, walk } from '../program/node';
import { decimalValue, wordsIn } from '../syntax/syntax';
import { type Builtin, builtinOf } from '../vocabulary/builtins';
import { isValueType, UNTYPED } from '../vocabulary/vocabulary';

/** A node, or the name of a declaration, or that of a `define` with one of its arguments. */
type Quantity = SourceNode | string;

/** How a function relates units: its result has that of its children, or only they share one. */
const UNITS: Readonly<Record<Builtin, 'passes' | 'shares' | 'ignores' | undefined>> = {
  Add: 'passes',
  Subtract: 'passes',
  Greater: 'shares',
  Equal: 'shares',
  Set: 'shares',
  Known: 'ignores',
  Forget: 'ignores',
  IfElse: undefined,
  Select: undefined,
  When: undefined,
  Do: undefined,
  Wait: undefined,
  Not: undefined,
  And: undefined,
  Or: undefined,
  Chance: undefined,
  Turn: undefined,
};

/** Which quantities must have the same unit, and which are known to be times or not to be. */
class Units {
  private readonly alike = new Map<Quantity, Quantity[]>();
  private readonly timed: Quantity[] = [];
  private readonly untimed: Quantity[] = [];

  join(a: Quantity, b: Quantity): void {
    getOrInsert(this.alike, a, () => []).push(b);
    getOrInsert(this.alike, b, () => []).push(a);
  }

  gather(root: SourceNode, define?: string): void {
    walk(root, (node) => {
      if (node.kind === 'reference' && isValueType(node.type)) {
        this.join(node, node.to === 'argument' ? `${define} ${node.name}` : node.name);
        // As a time, an untyped var counts milliseconds.
        if (node.type === UNTYPED) this.untimed.push(node);
      }
      for (const [index, child] of node.children.entries())
        if (isValueType(child.type)) this.place(node, child, index);
    });
  }

  /** Those that are used as times, and as nothing else. */
  times(): Set<Quantity> {
    const untimed = this.spreadFrom(this.untimed);
    return this.spreadFrom(this.timed.filter((each) => !untimed.has(each)));
  }

  private place(node: SourceNode, child: SourceNode, index: number): void {
    const slot = slotIn(node, index);
    if (isMark(node)) return this.join(child, node);
    if (node.kind === 'reference') return this.join(child, `${node.name} ${slot?.label}`);
    if (node.kind !== 'call' || !slot) return;
    const builtin = builtinOf(node.fn);
    const rule = taskNameAt(node) === 'SetBlackboard' ? 'shares' : builtin && UNITS[builtin];
    if (rule === 'passes') this.join(child, node);
    else if (rule === 'shares') this.join(child, node.children[0] ?? child);
    else if (remapsVar(node.fn, slot)) this.join(child, slot.label);
    else if (!rule) (slot.unit === 'seconds' ? this.timed : this.untimed).push(child);
  }

  private spreadFrom(starts: readonly Quantity[]): Set<Quantity> {
    const reached = new Set(starts);
    for (const each of reached) for (const other of this.alike.get(each) ?? []) reached.add(other);
    return reached;
  }
}

/** Where a file has a number with no unit, although its uses show that it is a time. */
export function bareTimesIn({ source, syntax, declarations, trees }: TreeDocument): Set<number> {
  const units = new Units();
  for (const tree of trees) units.gather(tree);
  for (const each of declarations) {
    if (each.kind !== 'define') continue;
    units.join(each.name, each.body);
    units.gather(each.body, each.name);
  }
  const times = units.times();
  const starts = new Set<number>();
  if (times.size === 0) return starts;

  const add = ({ start, end }: SourceNode['head']): void => {
    if (decimalValue(source.text.slice(start, end)) !== undefined) starts.add(start);
  };
  const search = (root: SourceNode): void =>
    walk(root, (node) => times.has(node) && add(node.head));
  trees.forEach(search);
  const forms = new Map(syntax.forms.map((form) => [form.start, form]));
  const isOwn = (each: SourceDeclaration): boolean => each.source === source;
  for (const each of declarations.filter(isOwn)) {
    const form = forms.get(each.span.start);
    if (each.kind === 'define') search(each.body);
    else if (form && times.has(each.name)) wordsIn(form).forEach(add);
  }
  return starts;
}
