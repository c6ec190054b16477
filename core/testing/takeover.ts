import { required } from '../errors';
import { type Node, numberLiteral, walk, withReferencesRenamed } from '../language/program/node';
import { printDeclaration } from '../language/program/print';
import { expand, type Program } from '../language/program/program';
import { BUILTINS } from '../language/vocabulary/builtins';
import { TASKS } from '../language/vocabulary/tasks';
import { builtIn } from './expressions';

/**
 * An episode that other trees begin. A situation is kept in this way, and not as a list of readings,
 * so that an edited tree can ask anything of it, in any world.
 */
export interface Takeover {
  /** Written out, so that their only declarations are `var`s. */
  readonly before: Program;
  /** The first on which the tree under test decides. */
  readonly turn: number;
  /** Whose tree it replaces, from 0. */
  readonly member: number;
}

/** Whether each turn's decision follows from the world alone. */
export function isStateless(program: Program): boolean {
  const { declarations, vocabulary } = program;
  let remembers = declarations.some(({ kind }) => kind === 'var');
  for (const tree of expand(program)) {
    walk(tree, (node) => {
      const plansAhead =
        node.kind === 'call' && node.fn === BUILTINS.Do && !vocabulary.instantPlans;
      remembers ||= node.type === 'task' || plansAhead;
    });
  }
  return !remembers;
}

/** The team that plays such an episode. A `var` that both declare alike passes its value on. */
export function takingOver(program: Program, { before, turn, member }: Takeover): Program {
  const declarations = [...program.declarations];
  const named = (name: string): (typeof declarations)[number] | undefined =>
    declarations.find((each) => each.name.toLowerCase() === name.toLowerCase());
  const names = new Map<string, string>();
  for (const own of before.declarations.filter(({ kind }) => kind === 'var')) {
    const twin = named(own.name);
    if (twin && printDeclaration(twin) === printDeclaration(own)) continue;
    let { name } = own;
    for (let suffix = 2; named(name); suffix++) name = `${own.name}${suffix}`;
    names.set(own.name, name);
    declarations.push({ ...own, name });
  }
  const trees = expand(before).map((tree) =>
    withReferencesRenamed(tree, (name) => names.get(name) ?? name),
  );

  const seat = Math.min(member, trees.length - 1);
  const later = required(program.trees[member] ?? program.trees.at(-1));
  const joined = (): Node => {
    const isEarly = builtIn(
      program,
      BUILTINS.Greater,
      numberLiteral(turn),
      builtIn(program, BUILTINS.Turn),
    );
    // An IfElse would not be asked again while a plan lasts.
    const choice =
      isStateless(before) && later.type === 'action' ? BUILTINS.IfElse : TASKS.WhileDoElse;
    return builtIn(program, choice, isEarly, required(trees[seat]), later);
  };
  return { ...program, declarations, trees: trees.with(seat, turn > 1 ? joined() : later) };
}
