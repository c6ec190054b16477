import type { BenchInputs } from '../bench/inputs';
import { InputError } from '../errors';
import type { Node } from '../language/program/node';
import type { Program } from '../language/program/program';
import type { Profile } from '../tracing/profile';
import type { Recorder } from '../worlds/turns';
import type { EpisodeTable, Scenario, World } from '../worlds/world';
import type { Takeover } from './takeover';

/* What the four kinds of test have in common. */

/** A tree under test. The two differ for XML, which plays in a world as its import. */
export interface Subject {
  readonly benched: Program;
  /** Or why nothing can play it. */
  readonly played: Program | string;
  /** Of an XML file's trees, in order. */
  readonly treeIds?: readonly string[];
}

export function playedOf({ played }: Subject): Program {
  if (typeof played === 'string') throw new InputError(played);
  return played;
}

/** The first episodes that follow from a seed. */
export interface Episodes {
  readonly scenario: Scenario;
  readonly program: Program;
  readonly episodes: number;
  readonly seed: number;
}

/** What the command line, the window and a run each give the tests. */
export interface TestHost extends Recorder {
  /** By a built-in name or a path, or with neither, the world's first. `json` is a whole scenario. */
  scenario(wanted: { readonly name?: string; readonly json?: string }): Promise<Scenario>;
  /** It rejects if an error stops an episode. */
  play(episodes: Episodes): Promise<EpisodeTable>;
}

export interface ProfilingHost extends TestHost {
  profile(episodes: Episodes): Promise<Profile>;
}

/** Finds a test's scenario within the test or among its world's, or else has `inFile` look for it. */
export function scenariosIn(
  worldOf: () => World | Promise<World>,
  inFile?: (name: string, world: World) => Scenario | Promise<Scenario> | undefined,
): TestHost['scenario'] {
  return async ({ name, json }) => {
    const world = await worldOf();
    if (json !== undefined)
      return world.parseScenario({ file: 'The scenario in the test', text: json });
    const wanted = name ?? world.scenarioNames[0];
    const scenario = world.scenario(wanted) ?? (await inFile?.(wanted, world));
    if (!scenario) throw new InputError(`${world.title} has no scenario called "${wanted}".`);
    return scenario;
  };
}

export function scenarioFor(
  host: Pick<TestHost, 'scenario'>,
  named?: { readonly text: string },
): Promise<Scenario> {
  return host.scenario(
    named?.text.trimStart().startsWith('{') ? { json: named.text } : { name: named?.text },
  );
}

interface Moment {
  /** Or the tick. */
  readonly turn: number;
  /** Written nodes that stand for the one at fault, outermost first. */
  readonly nodes: readonly Node[];
}

export interface BenchMoment extends Moment {
  readonly inputs: BenchInputs;
}

export interface ReplayMoment extends Moment {
  readonly scenario: Scenario;
  /** The episode's own. */
  readonly seed: number;
  readonly member: number;
  readonly team?: number;
  readonly takeover?: Takeover;
}

export interface Verdict {
  readonly passed: boolean;
  /** What was found, and how far it was looked for. */
  readonly message: string;
  /** Where to see it. */
  readonly moment?: BenchMoment | ReplayMoment;
  /** Of a rate: the episodes behind it, which are profiled only if someone asks what they reach. */
  readonly played?: Episodes;
}

export interface CheckOptions {
  /** A small part of the work, which fails only what the whole would be likely to. */
  readonly isQuick?: boolean;
  /** Is told the written nodes behind each action and task that is taken. */
  readonly onReached?: (nodes: readonly Node[]) => void;
}

/**
 * A test whose names have been looked up in its own tree's file. It can then be put to that tree, or to
 * any that was made from it. It throws an `InputError` if it cannot be carried out.
 */
export type Check = (subject: Subject, options: CheckOptions) => Promise<Verdict>;

/** The place among a file's trees of the one that a test ticks. */
export function memberFor({ benched, treeIds }: Subject, tree: number | string = 0): number {
  const member = typeof tree === 'number' ? tree : (treeIds?.indexOf(tree) ?? -1);
  if (member >= 0 && member < benched.trees.length) return member;
  throw new InputError(
    typeof tree === 'number'
      ? `The file has no tree number ${tree + 1}.`
      : `The file has no tree "${tree}" to start from.`,
  );
}

/** An edit may make one tree of a team's, and a run a team of one tree. */
export function nearestMember({ trees }: Program, member: number): number {
  return Math.min(member, trees.length - 1);
}
