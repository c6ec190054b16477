import { InputError } from '../../errors';
import {
  call,
  literalOf,
  type Node,
  numberLiteral,
  reference,
  textLiteral,
} from '../../language/program/node';
import type { Var } from '../../language/program/program';
import { COMMON_FUNCTIONS } from '../../language/vocabulary/builtins';
import {
  fits,
  fitsSlot,
  type FunctionSpec,
  leastChildren,
  type Slot,
  slotAt,
} from '../../language/vocabulary/vocabulary';
import { LIMITS } from '../../limits';
import type { RuntimeFile, RuntimeFunction, RuntimeNode } from './file';
import { damaged } from './shape';

/** The program in an export, as the engine runs it. */
export interface RuntimeProgram {
  readonly vocabulary: Pick<RuntimeFile, 'turnMs' | 'instantPlans'>;
  readonly declarations: readonly Var[];
  readonly trees: readonly Node[];
  /** Where a node is written, as `file:line`. */
  sourceOf(node: Node): string;
}

/** `params` gives values in place of the written ones. */
export function readRuntime(
  file: RuntimeFile,
  params: ReadonlyMap<string, number>,
): RuntimeProgram {
  // A function of the game's wins over a built-in one of the same name.
  const functions = byName([...COMMON_FUNCTIONS, ...file.functions.map(specOf)]);
  const [vars, usualParams] = [byName(file.vars), byName(file.params)];
  const records = new Map<Node, RuntimeNode>();

  const leafOf = (record: RuntimeNode): Node | undefined => {
    const { value, script, param, var: name, off } = record;
    if (value !== undefined) return literalOf(value);
    if (script !== undefined) return textLiteral(script, 'script');
    if (off !== undefined) return { kind: 'off', type: off, children: [] };
    const number =
      param === undefined ? undefined : (params.get(param) ?? usualParams.get(param)?.value);
    if (number !== undefined) return numberLiteral(number);
    if (name === undefined) return undefined;
    const declared = vars.get(name.replace(/^@/, ''));
    return declared && reference(name, 'var', declared.type);
  };

  const functionOf = (name: string, slots: RuntimeNode['slots']): FunctionSpec => {
    const base = functions.get(name);
    if (base) return slots ? variantOf(base, slots) : base;
    throw new InputError(
      `${file.file} calls ${name}, which this runtime does not know. Update the game's espalier package.`,
    );
  };

  const treeOf = (nodes: readonly RuntimeNode[], member: number): Node => {
    let next = 0;
    const take = (depth: number): Node => {
      const path = `trees[${member}][${next}]`;
      const record = nodes[next++];
      if (!record) throw damaged(`${path} is missing`);
      if (depth > LIMITS.depth + 1)
        throw damaged(`${path} is past the limit of ${LIMITS.depth} levels`);
      let node = leafOf(record);
      if (record.call !== undefined) {
        const children: Node[] = [];
        while (children.length < (record.children ?? 0)) children.push(take(depth + 1));
        const fn = functionOf(record.call, record.slots);
        if (!takes(fn, children)) throw damaged(`the children of ${path} do not fit ${fn.name}`);
        node = call(fn, children);
      }
      if (!node) throw damaged(`${path} is neither a call, a value nor a declared name`);
      records.set(node, record);
      return node;
    };
    const root = take(1);
    // A define can hand on a condition as its task, even at the root.
    if (next < nodes.length || !fits(root.type, 'task'))
      throw damaged(`trees[${member}] is not one task or action`);
    return root;
  };

  if (file.trees.length === 0) throw damaged('it holds no tree');
  return {
    vocabulary: { turnMs: file.turnMs, instantPlans: file.instantPlans },
    declarations: file.vars.map(({ name, type, initial, isKey }) => ({
      kind: 'var',
      name,
      type,
      initial,
      isKey,
    })),
    trees: file.trees.map(treeOf),
    sourceOf(node) {
      const record = records.get(node);
      return record ? `${record.file ?? file.file}:${record.line}` : file.file;
    },
  };
}

function byName<Item extends { readonly name: string }>(items: readonly Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.name, item]));
}

function specOf({ name, type, canFail, slots }: RuntimeFunction): FunctionSpec {
  return {
    name,
    type,
    slots: slots.filter(({ optional }) => !optional),
    ports: slots.filter(({ optional }) => optional),
    listing: slots.map(({ label }) => label),
    canBeMissing: canFail,
    help: '',
    origin: 'added',
  };
}

/** The file gives only what can differ from the function's own slots. */
function variantOf(base: FunctionSpec, written: readonly Slot[]): FunctionSpec {
  const usual = [...base.slots, ...(base.ports ?? [])];
  const slots = written.map((slot) => ({
    ...usual.find(({ label }) => label === slot.label),
    ...slot,
  }));
  const extra = slots.length - base.slots.length;
  const repeats = base.repeats && { least: base.repeats.least + extra };
  return { ...base, base, slots, repeats };
}

function takes(fn: FunctionSpec, children: readonly Node[]): boolean {
  const fills = (child: Node, index: number): boolean => {
    const slot = slotAt(fn, index);
    if (!slot || (slot.written === 'var' && child.kind !== 'reference')) return false;
    return fitsSlot(child.type, slot);
  };
  return children.length >= leastChildren(fn) && children.every(fills);
}
