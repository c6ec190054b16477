import { InputError, required } from '../errors';
import { type Node, withChildren } from '../language/node';
import { printNode } from '../language/print';
import { type Declaration, expand, forTeamOf, type Program } from '../language/program';
import { LIMITS } from '../limits';
import { counted, grouped, withArticle } from '../wording';
import type { Scenario } from '../worlds/world';
import { teamDepth, teamSize } from './census';
import { holdsLock } from './points';

/** A hand-made file that a run starts from. */
export interface SeedFile {
  readonly name: string;
  readonly program: Program;
}

export interface SeedTeam {
  /** The place of its file among those given. */
  readonly file: number;
  readonly trees: readonly Node[];
}

/** What a run is given before it draws anything. */
export interface Stock {
  /** Shared by every individual: the seeds' `var`s, then the `define`s offered as leaves. */
  readonly declarations: readonly Declaration[];
  readonly seedTeams: readonly SeedTeam[];
}

type Define = Extract<Declaration, { kind: 'define' }>;

/** New names, by old ones. */
type Renaming = ReadonlyMap<string, string>;

/** Brings the files into one name space, each whole, or says which one cannot come and why. */
export function gatherStock(
  scenario: Scenario,
  files: readonly SeedFile[],
  bounds: { readonly team: number; readonly depthLimit: number },
): Stock {
  const gatherer = new Gatherer(scenario);
  const seedTeams = files.flatMap(({ name, program }, file): SeedTeam[] => {
    try {
      const trees = gatherer.admit(program, bounds.team, bounds.depthLimit);
      return trees.length > 0 ? [{ file, trees }] : [];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${name} cannot seed this run. ${error.message}`, { cause: error });
    }
  });
  return { declarations: gatherer.declarations(), seedTeams };
}

class Gatherer {
  private readonly vars: Declaration[] = [];
  /** By name in lower case, as are the sets below. */
  private readonly leaves: Map<string, Declaration>;
  private readonly replaced = new Set<string>();
  private readonly taken: Set<string>;

  constructor(private readonly scenario: Scenario) {
    this.leaves = new Map(scenario.leaves.map((leaf) => [leaf.name.toLowerCase(), leaf]));
    const functions = scenario.world.vocabulary.functions.map(({ name }) => name.toLowerCase());
    this.taken = new Set([...this.leaves.keys(), ...functions]);
  }

  declarations(): Declaration[] {
    return [...this.vars, ...this.leaves.values()];
  }

  /** The file's team, which is empty for a file that only supplies leaves. */
  admit(program: Program, team: number, depthLimit: number): Node[] {
    const { world } = this.scenario.world.vocabulary;
    if (program.vocabulary.world !== world) {
      throw new InputError(`It is for the world ${program.vocabulary.world}, not ${world}.`);
    }
    if (expand(program).some(hasLiveHole)) throw new InputError('It has a hole to fill first.');
    const vars = this.adoptVars(program);
    const replacedBefore = this.replaced.size;
    const leaves = this.adoptLeaves(program, vars);
    if (program.trees.length === 0) {
      if (leaves.size === 0 && this.replaced.size === replacedBefore)
        throw new InputError('It holds no tree.');
      return [];
    }
    const whole = forTeamOf(program, team);
    if (teamSize(expand(whole)) > LIMITS.nodes) {
      throw new InputError(`The team has more than the limit of ${grouped(LIMITS.nodes)} nodes.`);
    }
    const declarations = whole.declarations.filter(({ name }) => !leaves.has(name));
    const names = new Map([...vars, ...leaves]);
    const trees = expand({ ...whole, declarations }, { keepLocks: true });
    const depth = teamDepth(trees);
    if (depth > depthLimit) {
      throw new InputError(
        `It is ${counted(depth, 'node')} deep, past the preset's depth limit of ${depthLimit}.`,
      );
    }
    return trees.map((tree) => renamed(tree, names));
  }

  private adoptVars({ declarations }: Program): Renaming {
    const names = new Map<string, string>();
    for (const declaration of declarations) {
      if (declaration.kind !== 'var') continue;
      let { name } = declaration;
      for (let suffix = 2; this.taken.has(name.toLowerCase()); suffix++) {
        name = `${declaration.name}${suffix}`;
      }
      this.taken.add(name.toLowerCase());
      this.vars.push({ ...declaration, name });
      names.set(declaration.name, name);
    }
    return names;
  }

  /** The first file to define a leaf's name replaces it. A later one that differs is expanded. */
  private adoptLeaves(program: Program, vars: Renaming): Renaming {
    const names = new Map<string, string>();
    for (const own of program.declarations) {
      const key = own.name.toLowerCase();
      const leaf = this.leaves.get(key);
      if (own.kind !== 'define' || leaf?.kind !== 'define') continue;
      const body = renamed(required(expand({ ...program, trees: [own.body] })[0]), vars);
      if (!this.replaced.has(key)) this.replace(leaf, body);
      else if (printNode(body) !== printNode(leaf.body)) continue;
      // As one leaf it could be replaced, lock and all.
      if (!isLocked(program, own)) names.set(own.name, leaf.name);
    }
    return names;
  }

  private replace(leaf: Define, body: Node): void {
    if (hasLiveHole(body)) throw new InputError(`Its ${leaf.name} has a hole.`);
    if (body.type !== leaf.body.type) {
      throw new InputError(
        `Its ${leaf.name} is ${withArticle(body.type)}, ` +
          `and the scenario's leaf of that name is ${withArticle(leaf.body.type)}.`,
      );
    }
    this.leaves.set(leaf.name.toLowerCase(), { kind: 'define', name: leaf.name, body });
    this.replaced.add(leaf.name.toLowerCase());
  }
}

function isLocked(program: Program, { body }: Define): boolean {
  return expand({ ...program, trees: [body] }, { keepLocks: true }).some(holdsLock);
}

function hasLiveHole(node: Node): boolean {
  return node.kind === 'hole' || (node.kind !== 'off' && node.children.some(hasLiveHole));
}

function renamed(node: Node, names: Renaming): Node {
  if (node.kind === 'reference') return { ...node, name: names.get(node.name) ?? node.name };
  return withChildren(
    node,
    node.children.map((child) => renamed(child, names)),
  );
}
