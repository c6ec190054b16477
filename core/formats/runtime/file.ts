import type { Constant, Slot, TypeName } from '../../language/vocabulary/vocabulary';

/** The export that `espalier/runtime` loads. Its trees are checked and written out, so it needs no other file. */
export interface RuntimeFile {
  readonly format: string;
  readonly version: number;
  /** The name of the tree file. */
  readonly file: string;
  readonly turnMs: number;
  readonly instantPlans: boolean;
  readonly params: readonly { readonly name: string; readonly value: number }[];
  readonly vars: readonly RuntimeVar[];
  /** The game's own that the trees call. Any other name is that of a built-in function. */
  readonly functions: readonly RuntimeFunction[];
  /** The nodes of each tree in reading order, so a node's index is that of its `Place` in the document. */
  readonly trees: readonly (readonly RuntimeNode[])[];
}

export interface RuntimeVar {
  readonly name: string;
  readonly type: TypeName;
  readonly initial?: Constant;
  /** It is just a key, as in BehaviorTree.CPP. */
  readonly isKey?: boolean;
}

export interface RuntimeFunction {
  readonly name: string;
  readonly type: TypeName;
  readonly canFail?: boolean;
  /** Its slots and ports, in its vocabulary's order. */
  readonly slots: readonly RuntimePort[];
}

export interface RuntimePort extends Pick<Slot, 'label' | 'type' | 'direction'> {
  readonly optional?: boolean;
  readonly default?: Constant;
}

/** It has one of `call`, `value`, `script`, `param`, `var` and `off`. */
export interface RuntimeNode {
  readonly call?: string;
  /** How many of the subtrees that follow are its children. */
  readonly children?: number;
  /** What those fill, if they are not the function's usual slots. */
  readonly slots?: readonly Pick<Slot, 'label' | 'type' | 'named'>[];
  readonly value?: Constant;
  readonly script?: string;
  readonly param?: string;
  readonly var?: string;
  /** The type of a branch that is switched off. */
  readonly off?: TypeName;
  readonly line: number;
  /** For a node that is written in a file which the tree uses. */
  readonly file?: string;
}
