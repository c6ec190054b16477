import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import { takeName } from '../../language/edits/node-names';
import { hasMark, type Site } from '../../language/edits/outline';
import { type Node, numberLiteral, remapsVar } from '../../language/program/node';
import { printNode } from '../../language/program/print';
import { builtinOf } from '../../language/vocabulary/builtins';
import { taskNameOf } from '../../language/vocabulary/tasks';
import { baseOf, portWord } from '../../language/vocabulary/variants';
import {
  type FunctionSpec,
  listedPorts,
  type Port,
  type TypeName,
  UNTYPED,
} from '../../language/vocabulary/vocabulary';
import type { Blackboard, Entry } from '../../tasks/blackboard';
import { remappingOf } from '../../tasks/task-tree';
import { grouped, shortened } from '../../wording';
import type { ExportedTree } from '../exported-tree';
import { joinNotes } from '../imported-tree';
import type { Game } from './game';
import type { Names } from './names';
import { ScriptWriter } from './scripts';
import { callOf, lineComments, literal, lowerCased, type Noted, unreserved } from './syntax';
import type { ParamFields, VarFields } from './vars';

/**
 * Well within what compiles and loads: a class may have 65,535 fields or methods, and the compiler
 * gives up on calls that nest some thousands deep. A use of a `define` counts as a level.
 */
export const CSHARP_LIMITS = { terms: 20_000, levels: 600 } as const;

/** What a use of a `define` gives for one of its arguments. */
interface Binding {
  readonly site: Site;
  readonly scope: Scope;
  /** Whether the `define`'s method takes it as a parameter. */
  isPassed: boolean;
}

/** Where a node is being written. */
interface Scope {
  readonly board: Blackboard;
  /** The arguments that the node can name. */
  readonly bindings: ReadonlyMap<string, Binding>;
  /** Those of the method that is being written, each with its parameter's name. */
  readonly parameters: ReadonlyMap<Binding, string>;
}

/** The C# class of a node. */
export type NodeClass = 'Node' | 'Act' | 'Expr';

/** A method that makes a tree, or a `define`. */
export interface Maker {
  readonly name: string;
  readonly gives: NodeClass;
}

function classOf(type: TypeName): NodeClass {
  if (type === 'task') return 'Node';
  return type === 'action' ? 'Act' : 'Expr';
}

/**
 * Writes trees as calls that read as the tree does. A `define` becomes a method, or several where its
 * uses differ in more than parameters can carry, such as in the blackboard that they are on.
 */
export class Calls {
  private readonly methods: string[] = [];
  /** The names of the methods so far, by all else in their text. */
  private readonly written = new Map<string, string>();
  private readonly parameterNames = new Map<string, string>();
  private readonly paramValues: ReadonlyMap<string, number>;
  private readonly definesWithSubTrees = new Set<string>();
  private terms = 0;
  private levels = 0;

  constructor(
    private readonly tree: ExportedTree,
    private readonly names: Names,
    private readonly game: Game,
    private readonly vars: VarFields,
    private readonly params: ParamFields,
  ) {
    this.paramValues = new Map(
      tree.declarations.flatMap((each) => (each.kind === 'param' ? [[each.name, each.value]] : [])),
    );
    for (const each of tree.declarations)
      if (each.kind === 'define' && this.hasSubTree(each.body))
        this.definesWithSubTrees.add(each.name);
    this.terms = vars.root.entries.size + params.count;
  }

  /** Each comes before those that it calls. */
  get code(): string[] {
    return this.methods.toReversed();
  }

  root(site: Site, name: string): Maker {
    const scope = { board: this.vars.root, bindings: new Map(), parameters: new Map() };
    return this.method(name, site, scope);
  }

  private method(wanted: string, body: Site, scope: Scope): Maker {
    const code = this.of(body, scope, 1);
    const { type } = this.meaningOf(body, scope).outer;
    // A define can hand on a condition as its task, even at the root.
    const gives = classOf(type === 'condition' && !body.within ? 'task' : type);
    const inputs = [...scope.parameters].flatMap(([{ site, scope: outer, isPassed }, name]) => {
      const given = isPassed && classOf(this.meaningOf(site, outer).outer.type);
      return given ? `${given === 'Node' ? 'Func<Node>' : given} ${name}` : [];
    });
    const rest = `(${inputs.join(', ')}) =>\n    ${code};`;
    const name = getOrInsert(this.written, `${gives} ${wanted}${rest}`, () => {
      const taken = this.names.member(wanted);
      const about = body.within && this.tree.noteOn(body.within);
      const comments = lineComments(joinNotes(about, this.noteOn(body)));
      this.methods.push([...comments, `private ${gives} ${taken}${rest}`].join('\n'));
      return taken;
    });
    return { name, gives };
  }

  /** Its lines after the first are indented for `depth`. */
  private of(site: Site, scope: Scope, depth: number): string {
    this.count(site, 1);
    if (++this.levels > CSHARP_LIMITS.levels) {
      const limit = `${CSHARP_LIMITS.levels} levels, where each use of a define or an argument is one`;
      throw this.tree.refusal(site, `This nests too deeply for C#, past the limit of ${limit}.`);
    }
    const code = this.bare(site, scope, depth);
    this.levels--;
    return code;
  }

  private bare(site: Site, scope: Scope, depth: number): string {
    const { node } = site;
    if (hasMark(site, 'off')) return 'Off()';
    if (node.kind === 'literal')
      return literal(node.type === 'condition' ? node.value === 1 : node.value);
    if (node.kind === 'text') return literal(node.value);
    if (node.kind === 'call') return this.call(site, node.fn, scope, depth);
    if (node.kind !== 'reference')
      throw this.tree.refusal(site, 'Fill every hole before exporting the tree.');
    switch (node.to) {
      case 'param':
        return this.params.nodeOf(node.name);
      case 'var': {
        const entry = scope.board.entry(node.name);
        const field = this.vars.fieldOf(entry);
        // An untyped var's name shows in errors.
        if (entry.type === node.type && (node.type !== UNTYPED || entry.name === node.name))
          return field;
        return `Alias(${literal(node.name)}, ${literal(node.type)}, ${field})`;
      }
      case 'argument':
        return this.argument(required(scope.bindings.get(node.name)), scope, depth);
      case 'define':
        return this.use(site, node.name, scope, depth);
    }
  }

  private argument(binding: Binding, scope: Scope, depth: number): string {
    const name = scope.parameters.get(binding);
    // Within a SubTree, the vars that an argument names are that SubTree's.
    const isInline = name === undefined || scope.board !== binding.scope.board;
    if (isInline || (!binding.isPassed && this.hasSubTree(binding.site.outer, binding.scope)))
      return this.of(binding.site, { ...scope, bindings: binding.scope.bindings }, depth);
    binding.isPassed = true;
    // Each place in which a task runs has a state, and so a node, of its own.
    return this.meaningOf(binding.site, binding.scope).outer.type === 'task' ? `${name}()` : name;
  }

  /** Each place of a SubTree has fields of its own, so one parameter cannot stand for several. */
  private hasSubTree(node: Node, scope?: Scope): boolean {
    if (node.type !== 'task') return false;
    if (node.kind === 'call' && node.fn.remapsVars) return true;
    if (node.kind === 'reference' && node.to === 'argument') {
      const binding = scope?.bindings.get(node.name);
      return binding !== undefined && this.hasSubTree(binding.site.outer, binding.scope);
    }
    if (node.kind === 'reference' && this.definesWithSubTrees.has(node.name)) return true;
    return node.children.some((child) => this.hasSubTree(child, scope));
  }

  private use(site: Site, define: string, scope: Scope, depth: number): string {
    const bindings = bindingsOf(site, scope);
    const parameters = new Map(
      [...bindings].map(([label, binding]) => [
        binding,
        getOrInsert(this.parameterNames, label, () => this.names.local(label)),
      ]),
    );
    const inner = { board: scope.board, bindings, parameters };
    const { name } = this.method(define, this.tree.bodyOf(define), inner);
    const given = [...bindings.values()]
      .filter(({ isPassed }) => isPassed)
      .map(({ site: child }) => {
        const start = this.meaningOf(child, scope).outer.type === 'task' ? '() => ' : '';
        return this.noted(child, start + this.of(child, scope, depth + 1));
      });
    return callOf(name, given, depth);
  }

  private call(site: Site, fn: FunctionSpec, scope: Scope, depth: number): string {
    const [builtin, task] = [builtinOf(fn), taskNameOf(fn)];
    if (fn.remapsVars) return this.subTree(site, fn, scope, depth);
    // A built-in task converts its own arguments, since it words its own errors.
    const child = (each: Site): Noted =>
      this.noted(each, this.child(each, scope, depth + 1, task !== undefined));
    const port = (each: Port): Noted => {
      const written = site.children.find(({ slot }) => slot.label === each.label);
      if (written) return child(written);
      if (each.written) return { code: 'null' };
      return { code: each.default === undefined ? 'Missing()' : literal(each.default) };
    };
    const name = builtin ?? task;
    if (!name) {
      // Elsewhere, labels are not sure to differ, and nothing can be written out of order.
      const given =
        fn.type === 'task' || fn.ports?.length
          ? listedPorts(fn).map(port)
          : site.children.map(child);
      return callOf(this.game.makerOf(baseOf(fn)), given, depth);
    }

    const unnamed = site.children.filter(({ slot }) => !slot.named);
    const ports = (fn.ports ?? []).map((each) => {
      const { code, comments } = port(each);
      return { code: `${unreserved(lowerCased(each.label))}: ${code}`, comments };
    });
    const firstTask = unnamed.findIndex(({ slot }) => slot.type === 'task');
    const given = unnamed.map(child).toSpliced(Math.max(0, firstTask), 0, ...ports);
    if (fn.generic && fn.type === 'condition' && fn.slots[0]?.type === UNTYPED)
      given.push({ code: 'areUntyped: true' });
    // As in the library, a task cannot remove an entry of another blackboard.
    const erased = task && unnamed.find(({ slot }) => slot.direction === 'erase');
    if (erased && this.entryAt(erased, scope).board !== scope.board)
      given.push({ code: 'isOuter: true' });
    return callOf(name, given, depth);
  }

  private child(site: Site, scope: Scope, depth: number, takesAnyValue: boolean): string {
    const { slot } = site;
    if (slot.written === 'var') return this.vars.fieldOf(this.entryAt(site, scope));
    const { outer, node } = this.meaningOf(site, scope);
    if (slot.direction && node.kind === 'reference' && node.to === 'var')
      return this.vars.fieldOf(scope.board.entry(node.name));
    if (node.kind === 'text' && node.type === 'script') {
      const writer = new ScriptWriter(this.vars, scope.board);
      const isTest = slot.orScript === true || isCondition(site.parent?.node);
      const code = writer.write(node.value, isTest, depth);
      this.count(site, writer.terms);
      return code;
    }
    const code = this.of(site, scope, depth);
    const converts = outer.type === UNTYPED && slot.type !== UNTYPED && !takesAnyValue;
    return converts ? `As(${literal(slot.type)}, ${code})` : code;
  }

  private subTree(site: Site, fn: FunctionSpec, scope: Scope, depth: number): string {
    const ports = site.children.filter(({ slot }) => slot.named);
    const firstValues = new Map<string, string>();
    const children = site.children.map((child): Node => {
      const { node } = child.slot.named ? this.meaningOf(child, scope) : child;
      if (node.kind !== 'reference' || node.to !== 'param') return node;
      if (remapsVar(fn, child.slot))
        firstValues.set(child.slot.label, this.params.numberOf(node.name));
      return numberLiteral(required(this.paramValues.get(node.name)));
    });
    const board = scope.board.within(remappingOf({ kind: 'call', type: fn.type, fn, children }));
    this.vars.startAt(board, firstValues);
    const task = required(site.children.find(({ slot }) => !slot.named));
    const { code, comments = [] } = this.noted(task, this.of(task, { ...scope, board }, depth + 1));
    const joins = ports.map(({ slot, node }) => `${portWord(slot)} ${printNode(node)}`).join(' ');
    return callOf(fn.name, [{ code, comments: [...lineComments(joins), ...comments] }], depth);
  }

  private entryAt(site: Site, scope: Scope): Entry {
    const { node } = this.meaningOf(site, scope);
    if (node.kind !== 'reference') throw this.tree.refusal(site, 'This must name a var.');
    return scope.board.entry(node.name);
  }

  /** What stands at a site once `define`s and their arguments are written out. */
  private meaningOf(site: Site, scope: Scope): Site {
    for (;;) {
      const { node } = site;
      if (node.kind !== 'reference' || hasMark(site, 'off')) return site;
      if (node.to === 'argument') ({ site, scope } = required(scope.bindings.get(node.name)));
      else if (node.to !== 'define') return site;
      else {
        scope = { ...scope, bindings: bindingsOf(site, scope) };
        site = this.tree.bodyOf(node.name);
      }
    }
  }

  private noted(site: Site, code: string): Noted {
    return { code, comments: lineComments(this.noteOn(site)) };
  }

  private noteOn(site: Site): string | undefined {
    const { name, rest } = takeName('node', this.tree.noteOn(site));
    const off = hasMark(site, 'off') ? `Off: ${shortened(printNode(site.node), 80)}` : undefined;
    return joinNotes(name, rest, off);
  }

  private count(site: Site, terms: number): void {
    if ((this.terms += terms) <= CSHARP_LIMITS.terms) return;
    const limit = `${grouped(CSHARP_LIMITS.terms)} nodes, vars, params and terms of scripts`;
    throw this.tree.refusal(site, `The tree is too large for C#: here it passes ${limit}.`);
  }
}

function bindingsOf({ children }: Site, scope: Scope): Map<string, Binding> {
  return new Map(children.map((site) => [site.slot.label, { site, scope, isPassed: false }]));
}

/** Whether it is the task whose script is its condition. */
function isCondition(node: Node | undefined): boolean {
  return node?.kind === 'call' && taskNameOf(node.fn) === 'ScriptCondition';
}
