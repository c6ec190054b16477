import type { RuntimeFile } from '#core/formats/runtime/file';
import type { RuntimeProgram } from '#core/formats/runtime/read';
import type { GameActor } from '#core/worlds/agents/engine';
import type { SharedTree } from '#core/worlds/agents/shared-tree';
import type { Probe } from '#core/worlds/controllers/compiler';

import type { AgentBrain } from './brain.js';
import type { Status } from './types.js';

/** The link is a bundle of its own, so that a shipped game has none of it. It finds the engine under this key of a tree. */
export const LINKABLE = Symbol.for('espalier.linkable.1');

/** An export that has been checked. */
export interface LoadedFile {
  readonly file: RuntimeFile;
  /** The tree of one member. A param that the file lacks is ignored. */
  treeFor(member: number, params: ReadonlyMap<string, number>): RunnableTree;
}

export interface RunnableTree {
  readonly program: RuntimeProgram;
  readonly tree: SharedTree;
}

export type ProbeMaker = (program: RuntimeProgram) => Probe<GameActor>;

/** What a loaded tree offers to `espalier/runtime/link`. */
export interface Linkable {
  readonly file: RuntimeFile;
  load(exported: unknown, probeOf: ProbeMaker): LoadedFile;
  /** While there is one, it is given every turn of the tree's agents to play. */
  link: { tick(brain: AgentBrain, now: number | undefined): Status; close(): void } | undefined;
}
