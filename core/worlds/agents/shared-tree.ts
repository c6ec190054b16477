import { getOrInsert } from '../../collections';
import { type Node, unshared, withChildren } from '../../language/program/node';
import type { Program } from '../../language/program/program';
import { UNTYPED } from '../../language/vocabulary/vocabulary';
import { Blackboard } from '../../tasks/blackboard';
import { type Behaviour, FAILURE, SUCCESS, type Task } from '../../tasks/task';
import { Compiler, type Probe } from '../controllers/compiler';
import { type Evaluator, TRUE } from '../controllers/evaluator';
import type { Pacing } from '../controllers/tasks';
import { AgentEngine, type GameActor } from './engine';

/** What running a tree needs of its program. */
export interface Setting extends Pick<Program, 'declarations'> {
  readonly vocabulary: Pacing;
}

const actorOf = ({ clock }: Task): GameActor => clock.agent as GameActor;

/**
 * What all the agents of one tree have in common. Whatever needs no agent's `var`s is compiled only
 * once, since a crowd in which each has closures of its own spends its time waiting for memory.
 */
export class SharedTree {
  readonly root: Node;
  readonly engine = new AgentEngine();
  private readonly compiler = new Compiler(this.engine);
  /** What is shared names no `var`, so this stays empty. */
  private readonly board = Blackboard.of({ declarations: [] });
  private readonly shareable = new Set<Node>();
  private readonly evaluators = new Map<Node, Evaluator<GameActor>>();
  private readonly behaviours = new Map<Node, Behaviour>();

  constructor(
    expanded: Node,
    readonly setting: Setting,
    /** With one, `expanded` is among its trees. Nothing is then shared, so that it sees every node. */
    readonly probe?: Probe<GameActor>,
  ) {
    this.root = probe ? expanded : withoutRepeats(expanded, new Set());
    if (!probe) this.survey(this.root);
  }

  /** For one agent. */
  newCompiler(): Compiler<GameActor> {
    return new SharingCompiler(this);
  }

  evaluatorOf(node: Node): Evaluator<GameActor> | undefined {
    if (!this.shareable.has(node)) return undefined;
    return getOrInsert(this.evaluators, node, () => this.compiler.evaluatorOf(node, this.board));
  }

  /** For a leaf of a task tree. An action keeps a plan for its agent, and so is never shared. */
  readonly behaviourOf = (node: Node): Behaviour | undefined => {
    if (!this.shareable.has(node) || node.type === 'action') return undefined;
    return getOrInsert(this.behaviours, node, (): Behaviour => {
      if (node.type === 'condition') {
        const evaluate = this.compiler.evaluatorOf(node, this.board);
        return { tick: (task) => (evaluate(actorOf(task)) === TRUE ? SUCCESS : FAILURE) };
      }
      const step = this.compiler.stepOf(node, this.board);
      return {
        tick: (task) => step(actorOf(task), task),
        halt: (task) => step.halt?.(actorOf(task), task),
      };
    });
  };

  /** Texts and untyped values are numbered by an agent's `Vars`, so they are as much its own as a `var`. */
  private survey(node: Node): void {
    for (const child of node.children) this.survey(child);
    const isOwn = node.kind === 'reference' || node.type === 'text' || node.type === UNTYPED;
    if (!isOwn && node.children.every((child) => this.shareable.has(child)))
      this.shareable.add(node);
  }
}

/** An agent's steps and handles are kept by their nodes, so each place needs a node of its own. */
function withoutRepeats(node: Node, seen: Set<Node>): Node {
  if (seen.has(node)) return unshared(node);
  seen.add(node);
  return withChildren(
    node,
    node.children.map((child) => withoutRepeats(child, seen)),
  );
}

class SharingCompiler extends Compiler<GameActor> {
  constructor(private readonly shared: SharedTree) {
    super(shared.engine, shared.probe);
  }

  override evaluatorOf(node: Node, board: Blackboard): Evaluator<GameActor> {
    return this.shared.evaluatorOf(node) ?? super.evaluatorOf(node, board);
  }
}
