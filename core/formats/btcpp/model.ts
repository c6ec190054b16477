import { refusal, type SourceFile } from '../../language/syntax/diagnostics';
import { type Builtin, builtinOf } from '../../language/vocabulary/builtins';
import type { FunctionSpec, TypeName, Vocabulary } from '../../language/vocabulary/vocabulary';
import { CATEGORIES } from '../../language/xml/library';
import type { Markup } from '../../markup';
import { capitalised, listed, shortened } from '../../wording';
import { camelCased, identifierOf, Namer } from '../namer';
import type { Tag } from './tags';

/** The port, and in a subtree the key, that a value is written to. */
export const RESULT = 'value';
/** The subtree that puts the `param`s and `var`s on the root blackboard. */
export const DECLARATIONS = 'Declarations';
/** The trees of a team are `Agent1`, `Agent2`… */
export const MEMBER = /^Agent([1-9]\d?)$/;

/** The nodes of BehaviorTree.CPP 4 that no action tree can stand for. */
export const FOREIGN_NODES: ReadonlySet<string> = new Set(
  `AsyncFallback AsyncSequence Delay ForceFailure ForceSuccess KeepRunningUntilFailure LoopBool
  LoopDouble LoopInt LoopString ManualSelector Parallel ParallelAll Precondition Repeat
  ReactiveFallback ReactiveSequence
  RetryUntilSuccessful RunOnce Script ScriptCondition SequenceStar SequenceWithMemory SetBlackboard
  SkipUnlessUpdated Sleep SubTreePlus Switch2 Switch3 Switch4 Switch5 Switch6 Timeout TryCatch
  UnsetBlackboard WaitValueUpdate WasEntryUpdated WhileDoElse`.split(/\s+/),
);

/** The nodes that a game supplies besides its world's functions, with their help and their ports. */
const HELPERS = {
  DeclareParam: ['Action', 'Writes value to the key.', ['value', 'least', 'greatest'], 'key'],
  DeclareVar: ['Action', 'Writes first to the key, unless that has a value.', ['first'], 'key'],
  Number: ['Action', 'Writes a number to a key.', ['is'], RESULT],
  IsTrue: ['Condition', 'Succeeds if the key holds true.', ['is'], undefined],
} as const;

/** The nodes that stand for the language's own forms, rather than for a function. */
export const STRUCTURE: ReadonlySet<string> = new Set([
  ...'AlwaysFailure AlwaysSuccess Fallback IfThenElse Inverter Sequence SubTree'.split(' '),
  ...Object.keys(HELPERS),
]);

/** A built-in function becomes the library's own controls, or a leaf that the game registers. */
const WRITTEN_AS = {
  IfElse: 'controls',
  Select: 'controls',
  When: 'controls',
  Do: 'controls',
  Not: 'controls',
  And: 'controls',
  Or: 'controls',
  Wait: 'leaf',
  Set: 'leaf',
  Greater: 'leaf',
  Equal: 'leaf',
  Chance: 'leaf',
  Add: 'leaf',
  Subtract: 'leaf',
  Turn: 'leaf',
  Known: 'refused',
  Forget: 'refused',
} as const satisfies Record<Builtin, 'controls' | 'leaf' | 'refused'>;

/** The built-in functions that an export must spell out with the library's controls. */
export type Control = {
  [Name in Builtin]: (typeof WRITTEN_AS)[Name] extends 'controls' ? Name : never;
}[Builtin];

export function controlOf(fn: FunctionSpec): Control | undefined {
  const builtin = builtinOf(fn);
  return builtin && WRITTEN_AS[builtin] === 'controls' ? (builtin as Control) : undefined;
}

function isLeaf(fn: FunctionSpec): boolean {
  const builtin = builtinOf(fn);
  return fn.type !== 'task' && (!builtin || WRITTEN_AS[builtin] === 'leaf') && fitsPorts(fn);
}

/** A function as a node that the game registers. */
export interface Leaf {
  readonly fn: FunctionSpec;
  readonly id: string;
  /** For each slot. */
  readonly ports: readonly string[];
  /** It writes its value to a key, and fails if that is missing. */
  readonly writes: boolean;
}

/** A port holds one value, and a condition or an action has none but its status. */
function fitsPorts({ slots, repeats }: FunctionSpec): boolean {
  return !repeats && slots.every(({ type }) => type !== 'action' && type !== 'condition');
}

export function portType(type: TypeName): string {
  if (type === 'number') return 'double';
  return type === 'condition' ? 'bool' : capitalised(identifierOf(type));
}

function port(way: 'input' | 'output', name: string, type: string): Markup {
  return { name: `${way}_port`, attributes: { name, type } };
}

export function resultPort(type: TypeName): Markup {
  return port('output', RESULT, portType(type));
}

/** A vocabulary as BehaviorTree.CPP's nodes. */
export class NodeModel {
  /** It has given out every node's ID, so the IDs that it gives now are free for subtrees. */
  readonly namer = new Namer([
    ...FOREIGN_NODES,
    ...STRUCTURE,
    ...CATEGORIES,
    'Root',
    'BehaviorTree',
    'TreeNodesModel',
    'include',
    DECLARATIONS,
  ]);
  private readonly byName = new Map<string, Leaf>();
  private readonly byId = new Map<string, Leaf>();
  private readonly isOwnGame: boolean;

  constructor({ functions, source }: Vocabulary) {
    this.isOwnGame = source !== undefined;
    for (const fn of functions) {
      if (!isLeaf(fn)) continue;
      const portNames = new Namer(['name', 'ID', RESULT]);
      const leaf = {
        fn,
        id: this.namer.take(identifierOf(fn.name)),
        ports: fn.slots.map(({ label }) => portNames.take(camelCased(label))),
        writes: fn.type === 'condition' ? fn.canBeMissing === true : fn.type !== 'action',
      };
      this.byName.set(fn.name, leaf);
      this.byId.set(leaf.id.toLowerCase(), leaf);
    }
  }

  leafNamed(functionName: string): Leaf | undefined {
    return this.byName.get(functionName);
  }

  /** To a user's own game, a name in another letter case is another node. */
  leafWithId(id: string): Leaf | undefined {
    const leaf = this.byId.get(id.toLowerCase());
    return this.isOwnGame && leaf?.id !== id ? undefined : leaf;
  }

  /** Every node, used or not, so that an editor's palette offers them all. */
  entries(): Markup[] {
    const leaves = [...this.byName.values()].map(({ fn, id, ports, writes }): Markup => {
      const inputs = fn.slots.map(({ type, written }, index) => {
        const literal = written && { var: 'std::string', salt: 'int64_t' }[written];
        return port('input', ports[index] ?? '', literal ?? portType(type));
      });
      const category = fn.type === 'condition' && !writes ? 'Condition' : 'Action';
      return entry(category, id, fn.help, writes ? [...inputs, resultPort(fn.type)] : inputs);
    });
    const helpers = Object.entries(HELPERS).map(([id, [category, help, inputs, output]]) => {
      const ports = inputs.map((name) => port('input', name, output ? 'double' : 'bool'));
      return entry(
        category,
        id,
        help,
        output ? [...ports, port('output', output, 'double')] : ports,
      );
    });
    return [...leaves, ...helpers];
  }
}

function entry(category: string, ID: string, description: string, ports: Markup[]): Markup {
  const metadata = { name: 'Metadata', attributes: { description } };
  return {
    name: category,
    attributes: { ID },
    content: [...ports, { name: 'MetadataFields', content: [metadata] }],
  };
}

/** The texts of these ports, which must be all that the element has. */
export function portsOf(
  source: SourceFile,
  { id, at, ports }: Tag,
  names: readonly string[],
): string[] {
  const stray = [...ports.keys()].find((name) => !names.includes(name));
  if (stray !== undefined) {
    throw refusal(
      source,
      at,
      `${shortened(id)} has no port "${shortened(stray)}". It has ${listed(names) || 'none'}.`,
    );
  }
  return names.map((name) => {
    const text = ports.get(name)?.trim();
    if (!text) throw refusal(source, at, `${shortened(id)} needs its port "${name}".`);
    // BehaviorTree.CPP's shorthand for the key that is named as its port is.
    return text === '{=}' ? `{${name}}` : text;
  });
}
