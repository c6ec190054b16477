import { InputError, required } from '../errors';
import { namesIn, type Node, withReferencesRenamed } from '../language/program/node';
import { printNode } from '../language/program/print';
import {
  type Declaration,
  expand,
  forTeamOf,
  type Program,
  writtenRoots,
} from '../language/program/program';
import { LIMITS } from '../limits';
import { counted, grouped, withArticle } from '../wording';
import type { Scenario } from '../worlds/world';
import { teamDepth, teamSize } from './census';
import type { Team } from './individual';
import { hasLiveHole, holdsLock } from './points';

/** As it is; as it is and with mutants of it; or only as a source of subtrees for other trees. */
export const SEED_USES = ['whole', 'mutated', 'donor'] as const;
export type SeedUse = (typeof SEED_USES)[number];

export interface SeedOptions {
  readonly use?: SeedUse;
  /** How much of the generation that it joins is made from it, from 0 to 1. */
  readonly share?: number;
  /** Its `define`s become leaves that any tree may use. */
  readonly offerDefines?: boolean;
  /** The generation that it joins, if it was added to a run under way. */
  readonly generation?: number;
}

/** A hand-made or archived team that a run is given. */
export interface SeedFile extends SeedOptions {
  readonly name: string;
  readonly program: Program;
}

export interface SeedTeam {
  /** The place of its file among those given. */
  readonly file: number;
  readonly name: string;
  /** If they have holes, evolution changes only what fills those. */
  readonly trees: Team;
  readonly use: SeedUse;
  readonly share: number | undefined;
  readonly generation: number;
}

export interface SeedBounds {
  readonly team: number;
  readonly sharedTree: boolean;
  readonly depthLimit: number;
}

/** What a run is given before it draws anything. */
export interface SeedMaterial {
  /** Shared by every individual: the seeds' `var`s, then the `define`s offered as leaves. */
  readonly declarations: readonly Declaration[];
  readonly seedTeams: readonly SeedTeam[];
}

type Define = Extract<Declaration, { kind: 'define' }>;

/** New names, by old ones. */
type Renaming = ReadonlyMap<string, string>;

/** Brings the files into one name space, each whole, or says which one cannot come and why. */
export function gatherSeeds(
  scenario: Scenario,
  files: readonly SeedFile[],
  bounds: SeedBounds,
): SeedMaterial {
  const gatherer = new Gatherer(scenario);
  const seedTeams = files.flatMap((seed, file): SeedTeam[] => {
    const { name, use = 'whole', share, generation = 0 } = seed;
    try {
      if (share !== undefined && !(share > 0 && share <= 1)) {
        throw new InputError(`Its share must be above 0 and at most 1, not ${share}.`);
      }
      const trees = gatherer.admit(seed, bounds);
      return trees.length > 0 ? [{ file, name, trees, use, share, generation }] : [];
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
  admit(seed: SeedFile, { team, sharedTree, depthLimit }: SeedBounds): Node[] {
    const { program, offerDefines, generation = 0 } = seed;
    const { world } = this.scenario.world.vocabulary;
    if (program.vocabulary.world !== world) {
      throw new InputError(`It is for the world ${program.vocabulary.world}, not ${world}.`);
    }
    const vars = this.adoptVars(program);
    const replacedBefore = this.replaced.size;
    // The trees of a run under way already use its leaves, so a seed that joins later changes none.
    const leaves = generation > 0 ? new Map<string, string>() : this.adoptLeaves(seed, vars);
    if (program.trees.length === 0) {
      if (generation > 0) {
        throw new InputError('It holds no tree, and a run that has begun takes no new leaves.');
      }
      if (leaves.size === 0 && this.replaced.size === replacedBefore)
        throw new InputError(
          offerDefines
            ? 'It holds no tree and no define.'
            : 'It holds no tree, and its defines are not offered as leaves.',
        );
      return [];
    }
    const whole = forTeamOf(program, team);
    if (sharedTree && new Set(whole.trees.map(printNode)).size > 1) {
      throw new InputError('Its members have different trees, and this team is to share one.');
    }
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

  private adoptVars(program: Program): Renaming {
    const { declarations } = program;
    const names = new Map<string, string>();
    for (const declaration of declarations) {
      if (declaration.kind !== 'var') continue;
      const name = this.claim(declaration.name);
      this.vars.push({ ...declaration, name });
      names.set(declaration.name, name);
    }
    // A key that only scripts mention must not come to mean another seed's var.
    const declared = new Set(declarations.map(({ name }) => name));
    for (const key of new Set(writtenRoots(program).flatMap(namesIn)))
      if (!declared.has(key)) names.set(key, this.claim(key));
    return names;
  }

  /** The first file to define a leaf's name replaces it. A later one that differs is expanded. */
  private adoptLeaves({ program, offerDefines }: SeedFile, vars: Renaming): Renaming {
    const names = new Map<string, string>();
    for (const own of program.declarations) {
      const key = own.name.toLowerCase();
      // One that takes arguments is no leaf.
      if (own.kind !== 'define' || own.slots) continue;
      const body = renamed(required(expand({ ...program, trees: [own.body] })[0]), vars);
      const known = this.leaves.get(key);
      const isNew = offerDefines && (!known || (this.replaced.has(key) && !isSame(known, body)));
      const leaf = isNew && !hasLiveHole(body) ? this.offer(own.name, body) : known;
      if (leaf?.kind !== 'define') continue;
      if (!this.replaced.has(leaf.name.toLowerCase())) this.replace(leaf, body);
      else if (!isSame(leaf, body)) continue;
      // As one leaf it could be replaced, lock and all.
      if (!isLocked(program, own)) names.set(own.name, leaf.name);
    }
    return names;
  }

  /** A name that nothing else has: this one, or it with a number. */
  private claim(wanted: string): string {
    let name = wanted;
    for (let suffix = 2; this.taken.has(name.toLowerCase()); suffix++) name = `${wanted}${suffix}`;
    this.taken.add(name.toLowerCase());
    return name;
  }

  private offer(name: string, body: Node): Define {
    return { kind: 'define', name: this.claim(name), body };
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

function isSame(leaf: Declaration, body: Node): boolean {
  return leaf.kind === 'define' && printNode(leaf.body) === printNode(body);
}

function renamed(node: Node, names: Renaming): Node {
  return withReferencesRenamed(node, (name) => names.get(name) ?? name);
}
