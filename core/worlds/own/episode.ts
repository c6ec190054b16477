import { getOrInsert } from '../../collections';
import { InputError } from '../../errors';
import type { Node } from '../../language/program/node';
import { expand, type Program } from '../../language/program/program';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { LIMITS } from '../../limits';
import { TickError } from '../../tasks/task';
import { counted } from '../../wording';
import { AgentDriver } from '../agents/driver';
import type { GameActor } from '../agents/engine';
import { SharedTree } from '../agents/shared-tree';
import { shownGiven } from '../agents/values';
import type { Probe } from '../controllers/compiler';
import type { WorldDeclaration } from './declaration';
import type { OwnSettings } from './scenario-file';
import { type Ending, SimulatorError } from './simulation';
import type { FunctionMaker } from './specialised/source';
import { type Specialised, specialise, turnsToRepay } from './specialised/specialise';

/** A program's trees, compiled once, with drivers for as many episodes as are under way. */
export class Team {
  readonly roots: readonly Node[];
  readonly vocabulary: Vocabulary;
  private readonly trees: readonly SharedTree[];
  /** By member. */
  private readonly spare: AgentDriver[][] = [];

  private turnsPlayed = 0;
  private turnsToSpecialise: number | undefined;
  /** By the number of agents. */
  private readonly specialisations = new Map<number, { play: Specialised | undefined }>();
  private twin: Team | undefined;

  constructor(
    private readonly program: Program,
    private readonly probe?: Probe<GameActor>,
    private readonly makeFunction?: FunctionMaker,
  ) {
    this.roots = probe?.trees ?? expand(program);
    this.trees = this.roots.map((root) => new SharedTree(root, program, probe));
    this.vocabulary = program.vocabulary;
  }

  /** The same trees with no probe, for ticks that may be taken back and so must not be counted. */
  get unprobed(): Team {
    return this.probe ? (this.twin ??= new Team(this.program)) : this;
  }

  /** A lone tree drives every agent that the simulator has. */
  seat(agents: readonly object[], seed: number): AgentDriver[] {
    const { trees, spare } = this;
    const { length } = agents;
    if (trees.length > 1 ? length !== trees.length : length < 1 || length > LIMITS.team) {
      const wanted =
        trees.length > 1 ? `the team has ${trees.length}` : `must give 1 to ${LIMITS.team}`;
      const problem = `start gave ${counted(length, 'agent')}, but ${wanted}.`;
      throw new SimulatorError(problem, { method: 'start' });
    }
    try {
      return agents.map((agent, member) => {
        const driver = spare[member]?.pop() ?? new AgentDriver(trees[member] ?? trees[0]!, agent);
        driver.seat(agent);
        driver.begin(seed, member);
        return driver;
      });
    } catch (error) {
      throw error instanceof InputError ? new SimulatorError(error.message) : error;
    }
  }

  /** A quicker way to play an episode of so many agents, once the team has played for long, and if its trees allow. */
  specialised(agents: number): Specialised | undefined {
    const { roots, program, makeFunction } = this;
    if (!makeFunction || this.turnsPlayed < (this.turnsToSpecialise ??= turnsToRepay(roots)))
      return undefined;
    return getOrInsert(this.specialisations, agents, () => {
      const trees = Array.from({ length: agents }, (_, member) => roots[member] ?? roots[0]!);
      return { play: specialise(trees, program, makeFunction) };
    }).play;
  }

  release(drivers: readonly AgentDriver[], turns: number): void {
    this.turnsPlayed += turns;
    drivers.forEach((driver, member) => (this.spare[member] ??= []).push(driver));
  }
}

/** What a replay shows of a simulation between two turns. */
export interface Sight {
  /** What `draw` gave, if there is one. */
  readonly shapes: unknown;
  /** For each agent, in the order in which they were asked for. One that cannot be had is missing. */
  readonly readings: readonly (readonly unknown[])[];
}

/** Follows an episode, for a replay or a survey. */
export interface Observer {
  /** Gives what the tree is to call in place of an agent. */
  standIn?(agent: object, member: number): object;
  /** Is called as the episode starts and after each turn. It need not look. */
  afterTurn(turn: number, look: (readings: readonly string[], draws: boolean) => Sight): void;
}

/** An episode that is to be played, and where its result goes. */
export interface Episode {
  readonly team: Team;
  readonly seed: number;
  readonly observer?: Observer;
  ended(ending: Ending): void;
  /** An error in a tree, such as a script's, stopped it. */
  faulted(error: TickError): void;
}

/** What all the episodes of a batch share. */
export interface Conditions extends Pick<OwnSettings, 'settings' | 'ranges' | 'turns'> {
  readonly declaration: WorldDeclaration;
  /** One episode must end before the next starts. */
  readonly isSerial: boolean;
  /** What the first agent is asked once the result is in, when that can no longer change it. */
  readonly lastReadings: readonly string[];
}

/** A user's module or program. It throws a `SimulatorError`, or whatever that module threw as its cause. */
export interface EpisodePlayer {
  play(episodes: Iterable<Episode>, conditions: Conditions): void;
}

export function seated(episode: Episode, agents: readonly object[]): AgentDriver[] {
  const { team, seed, observer } = episode;
  return team.seat(
    agents.map((agent, member) => observer?.standIn?.(agent, member) ?? agent),
    seed,
  );
}

/** Passes a tree's own error to its episode. Any other is the simulator's, and is thrown with its seed and turn. */
export function blame(episode: Episode, error: unknown, turn: number): void {
  const when = { seed: episode.seed, turn };
  if (error instanceof SimulatorError)
    throw new SimulatorError(error.message, { ...when, ...error.where }, { cause: error.cause });
  if (!(error instanceof TickError))
    throw new SimulatorError(thrownText(error), when, { cause: error });
  if (error.method === undefined) return episode.faulted(error);
  throw new SimulatorError(error.problem, { ...when, method: error.method });
}

/** Anything can be thrown. */
export function thrownText(thrown: unknown): string {
  if (thrown instanceof Error) return `${thrown.name}: ${thrown.message}`;
  return `It threw ${shownGiven(thrown)}.`;
}
