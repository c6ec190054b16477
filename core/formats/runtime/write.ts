import { countUpTo, getOrInsert } from '../../collections';
import { runnable, type SourceNode } from '../../language/checking/document';
import { constantIn, type Node, walk } from '../../language/program/node';
import type { SourceFile } from '../../language/syntax/diagnostics';
import { builtinOf } from '../../language/vocabulary/builtins';
import { taskNameOf } from '../../language/vocabulary/tasks';
import { type FunctionSpec, listedPorts } from '../../language/vocabulary/vocabulary';
import { type Place, unfold } from '../../tracing/unfold';
import { baseName } from '../../wording';
import type { ExportedTree } from '../exported-tree';
import { canFail } from '../functions';
import { RUNTIME_FORMAT } from '../names';
import type { RuntimeFile, RuntimeFunction, RuntimeNode } from './file';

/** A node or a declaration to a line, so that a change to the tree is a small one in version control. */
export function writeRuntime(tree: ExportedTree): string {
  tree.assertRunsInGame('The runtime');
  const textOf = (value: unknown, indent: string): string => {
    if (!Array.isArray(value) || value.length === 0) return JSON.stringify(value);
    const inner = `${indent}  `;
    return `[\n${value.map((item) => inner + textOf(item, inner)).join(',\n')}\n${indent}]`;
  };
  const fields = Object.entries(runtimeFileOf(tree));
  return `{\n${fields.map(([key, value]) => `  "${key}": ${textOf(value, '  ')}`).join(',\n')}\n}\n`;
}

export function runtimeFileOf(tree: ExportedTree): RuntimeFile {
  const { document, declarations, vocabulary, importedFrom } = tree;
  const { places } = unfold(runnable(document));
  const own = new Map<string, FunctionSpec>();
  for (const { node } of places.flat()) {
    if (node.kind === 'call' && !builtinOf(node.fn) && !taskNameOf(node.fn))
      own.set(node.fn.name, node.fn);
  }
  const locate = locatorOf(tree);
  return {
    ...RUNTIME_FORMAT,
    file: baseName((importedFrom ?? document).source.file),
    turnMs: vocabulary.turnMs,
    instantPlans: vocabulary.instantPlans === true,
    params: declarations
      .filter((each) => each.kind === 'param')
      .map(({ name, value }) => ({ name, value })),
    // An agent has every var of the files that its tree uses, whether or not a node names it.
    vars: document.declarations
      .filter((each) => each.kind === 'var')
      .map(({ name, type, initial, isKey }) => ({ name, type, initial, isKey })),
    functions: [...own.values()].map(functionOf),
    trees: places.map((each) => each.map((place) => ({ ...meaningOf(place), ...locate(place) }))),
  };
}

function functionOf(fn: FunctionSpec): RuntimeFunction {
  const slots = listedPorts(fn).map((port) => ({
    label: port.label,
    type: port.type,
    direction: port.direction,
    optional: fn.ports?.includes(port) || undefined,
    default: port.default,
  }));
  const { name, type } = fn;
  return { name, type, canFail: (type === 'action' && canFail(fn)) || undefined, slots };
}

function meaningOf({ node, origins }: Place): Omit<RuntimeNode, 'line'> {
  const param = origins.at(-2);
  if (param?.kind === 'reference' && param.to === 'param') return { param: param.name };
  if (node.kind === 'reference') return { var: node.name };
  if (node.kind === 'off') return { off: node.type };
  if (node.kind === 'text' && node.type === 'script') return { script: node.value };
  if (node.kind !== 'call') return { value: constantIn(node) };
  const { name, base, slots } = node.fn;
  return {
    call: name,
    children: node.children.length || undefined,
    slots: base && slots.map(({ label, type, named }) => ({ label, type, named })),
  };
}

/** Finds where each place is written, for the runtime's errors to name. */
function locatorOf({
  document,
  importedFrom,
}: ExportedTree): (place: Place) => Pick<RuntimeNode, 'line' | 'file'> {
  const used = new Map<Node, SourceFile>();
  for (const each of document.declarations) {
    if (each.kind === 'define' && each.source !== document.source)
      walk(each.body, (node) => used.set(node, each.source));
  }
  const lineEnds = new Map<SourceFile, number[]>();
  return ({ origins }) => {
    // A param's value is the one origin that is written nowhere.
    const written = origins.findLast((origin) => 'head' in origin) as SourceNode;
    const source = used.get(written);
    const ends = getOrInsert(lineEnds, source ?? (importedFrom ?? document).source, ({ text }) =>
      Array.from(text.matchAll(/\r\n?|\n/g), ({ index }) => index),
    );
    const line =
      1 + countUpTo(ends, importedFrom?.places.get(written) ?? written.head.start, (end) => end);
    return { line, file: source && baseName(source.file) };
  };
}
