// What `import … from 'espalier'` offers. It ships as it is, so it imports nothing.

/** Bad input. Its message names the cause, and for a file its line. */
export class InputError extends Error {}

/** A tree file without errors: one tree, or one for each member of a team. Only this package makes them. */
export interface Tree {
  /** What messages call it. The paths that it names start from its folder. */
  readonly file: string;
  readonly text: string;
  /** `left4sim`, `arena`, or the path of a vocabulary file. */
  readonly world: string;
  /** One for each member of the team, with every `define` and `param` written out. */
  readonly roots: readonly TreeNode[];
  /** Each as `file:line:column: warning: …`. */
  readonly warnings: readonly string[];
}

export interface TreeNode {
  /** As it is written: a function, a number, `true`, `false`, a `var`, `off` or `?`. */
  readonly name: string;
  /** `action`, `condition`, `number`, or a type of its world. */
  readonly type: string;
  readonly children: readonly TreeNode[];
}

export function parse(text: string, options?: { readonly file?: string }): Tree;

export function load(path: string): Tree;

/** The text in the standard layout. */
export function format(tree: Tree): string;

export interface Simplification {
  readonly tree: Tree;
  /** With every `define` written out. */
  readonly nodes: { readonly before: number; readonly after: number };
  /** The nodes that are written in the file itself. */
  readonly written: { readonly before: number; readonly after: number };
  readonly steps: readonly {
    readonly rule: string;
    readonly reason: string;
    readonly line: number;
    readonly column: number;
  }[];
}

/** A tree that is no larger, and decides alike in every situation. */
export function simplify(tree: Tree): Simplification;

export function exportTree(tree: Tree, to: 'json' | 'btcpp' | 'ts' | 'dot' | 'svg'): string;

export interface ImportOptions {
  /** A world's name or a vocabulary file. Without one, it is the world that fits. */
  readonly world?: string;
  /** Our function or number for each name that the world does not know. */
  readonly names?: Readonly<Record<string, string>>;
}

/** Reads a JSON tree, BehaviorTree.CPP XML, or the best individual of a file of ECJ's. */
export function importTree(path: string, options?: ImportOptions): Tree;

export interface PlayOptions {
  /** A built-in scenario or a file. Without one, it is the world's first. */
  readonly scenario?: string;
  /** Decides everything random. It is 1 unless given. */
  readonly seed?: number;
  /** A lone tree is used by every member. */
  readonly team?: number;
  /** Threads that simulate, one for each core unless given. Results never depend on it. */
  readonly workers?: number;
  /** Stops the work, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export interface EvaluateOptions extends PlayOptions {
  readonly episodes?: number;
}

export interface Score {
  readonly scenario: string;
  readonly better: 'lower' | 'higher';
  readonly fitness: number;
  /** The 95% interval of `fitness`. */
  readonly fitnessLow: number;
  readonly fitnessHigh: number;
  /** Between episodes. */
  readonly fitnessStdDev: number;
  readonly episodes: number;
  readonly turns: number;
  /** Means over the team, such as `escaped` and `kills`. */
  readonly measures: Readonly<Record<string, number>>;
  /** The same for each member. */
  readonly agents: readonly Readonly<Record<string, number>>[];
}

/** The score that `espalier eval` gives. */
export function evaluate(tree: Tree, options?: EvaluateOptions): Promise<Score>;

export interface GenerationReport {
  /** From 0. */
  readonly generation: number;
  /** Fitnesses in training. */
  readonly best: number;
  readonly mean: number;
  readonly worst: number;
  readonly bestNodes: number;
  readonly meanNodes: number;
  /** Played in this generation alone. */
  readonly episodes: number;
}

export interface EvolveOptions extends PlayOptions {
  /** Seeds, which may have holes and locks. */
  readonly from?: readonly Tree[];
  /** Without one, it is that of the first seed, or else `left4sim`. */
  readonly world?: string;
  readonly preset?: 'default' | 'thesis';
  /** The preset's own settings. */
  readonly search?: Readonly<Record<string, number>>;
  readonly functions?: 'all' | 'thesis' | readonly string[];
  readonly sharedTree?: boolean;
  readonly population?: number;
  readonly generations?: number;
  /** The most episodes that the generations may play. */
  readonly budget?: number;
  /** How many fresh episodes give the champion's score. */
  readonly episodes?: number;
  readonly onGeneration?: (report: GenerationReport) => void;
}

export interface Evolved {
  readonly champion: Tree;
  /** Nothing proved better than the best of the seeds, so that is the champion. */
  readonly keptSeed: boolean;
  /** On seeds that the search never saw. */
  readonly score: Score;
  readonly generations: readonly GenerationReport[];
  /** What was accepted, but may not be what was meant. */
  readonly warnings: readonly string[];
}

/** The champion that `espalier evolve` finds with these settings. Nothing is archived. */
export function evolve(options?: EvolveOptions): Promise<Evolved>;
