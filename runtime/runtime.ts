// What `import … from 'espalier/runtime'` offers. The build generates its types from these files, and a
// user's compiler must be able to follow what they export, which is why those paths are relative and end in `.js`.
import { getOrInsert } from '#core/collections';
import type { RuntimeFile } from '#core/formats/runtime/file';
import { readRuntime, type RuntimeProgram } from '#core/formats/runtime/read';
import { runtimeFileIn } from '#core/formats/runtime/shape';
import { counted, listed } from '#core/wording';
import { SharedTree } from '#core/worlds/agents/shared-tree';
import { shownGiven } from '#core/worlds/agents/values';

import { InputError } from '../core/errors.js';
import { AgentBrain } from './brain.js';
import { LINKABLE, type Linkable, type LoadedFile, type ProbeMaker } from './linkable.js';
import type { StartOptions, Tree } from './types.js';

export { InputError };
export type { Brain, StartOptions, Status, Task, TaskStatus, Tree } from './types.js';

const OPTIONS = ['seed', 'member', 'params', 'name'] satisfies (keyof StartOptions)[];
const NO_PARAMS: ReadonlyMap<string, number> = new Map();

/** A game has a few kinds of agent, or else gives each its own values, which are not worth keeping. */
const MOST_VARIANTS_KEPT = 32;

/** The file's program under one set of params. */
interface Variant {
  readonly program: RuntimeProgram;
  readonly trees: readonly SharedTree[];
}

function loadFile(exported: unknown, probeOf?: ProbeMaker): LoadedFile {
  const file = runtimeFileIn(exported);
  const variants = new Map<string, Variant>();
  const variantOf = (params: ReadonlyMap<string, number>): Variant => {
    if (variants.size > MOST_VARIANTS_KEPT) variants.clear();
    return getOrInsert(variants, JSON.stringify([...params]), () => {
      const program = readRuntime(file, params);
      const probe = probeOf?.(program);
      return { program, trees: program.trees.map((root) => new SharedTree(root, program, probe)) };
    });
  };
  // A fault in the file shows now, and not when the first agent starts.
  variantOf(NO_PARAMS);
  return {
    file,
    treeFor(member, params) {
      const { program, trees } = variantOf(params);
      const tree = trees[trees.length === 1 ? 0 : member];
      if (tree) return { program, tree };
      throw new InputError(
        `${file.file} holds ${counted(trees.length, 'tree')}, so member goes from 0 to ${trees.length - 1}, and cannot be ${member}.`,
      );
    },
  };
}

/** Loads what `espalier export --format runtime` wrote, as its text or as parsed JSON. */
export function loadTree(exported: unknown): Tree {
  const loaded = loadFile(exported);
  const { file } = loaded;
  const linkable: Linkable = { file, load: loadFile, link: undefined };
  let started = 0;
  const tree: Tree = {
    params: Object.fromEntries(file.params.map(({ name, value }) => [name, value])),
    turnMs: file.turnMs,
    start(agent, options = {}) {
      if (Object(agent) !== agent)
        throw new InputError(`start takes an agent object, and not ${shownGiven(agent)}.`);
      assertKnown(Object.keys(options), OPTIONS, 'start has', 'option');
      const { seed = 1, member = started, name } = options;
      assertWhole('seed', seed);
      assertWhole('member', member);
      if (name !== undefined && typeof name !== 'string')
        throw new InputError(`name must be a string, and not ${shownGiven(name)}.`);
      const params = options.params ? paramsOf(file, options.params) : NO_PARAMS;
      const runnable = loaded.treeFor(member, params);
      const brain = new AgentBrain(linkable, runnable, agent, { seed, member, name, params });
      started++;
      return brain;
    },
  };
  return Object.assign(tree, { [LINKABLE]: linkable });
}

function paramsOf(file: RuntimeFile, given: Readonly<Record<string, number>>): Map<string, number> {
  const names = file.params.map(({ name }) => name);
  assertKnown(Object.keys(given), names, `${file.file} has`, 'param');
  const params = new Map(Object.entries(given));
  for (const [name, value] of params) {
    if (!Number.isFinite(value))
      throw new InputError(`The param ${name} must be a number, and not ${shownGiven(value)}.`);
  }
  return params;
}

function assertKnown(given: string[], known: string[], owner: string, kind: string): void {
  const stray = given.find((name) => !known.includes(name));
  if (stray === undefined) return;
  throw new InputError(`${owner} no ${kind} called ${stray}. It has ${listed(known) || 'none'}.`);
}

function assertWhole(name: string, value: number): void {
  if (Number.isSafeInteger(value) && value >= 0) return;
  throw new InputError(`${name} must be a whole number from 0, and not ${shownGiven(value)}.`);
}
