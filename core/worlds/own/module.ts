import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { deriveSeed, Random } from '../../random';
import { agentMethodsOf } from './answers';
import {
  blame,
  type Conditions,
  type Episode,
  type EpisodePlayer,
  seated,
  type Sight,
} from './episode';
import { settingsOn } from './ranges';
import {
  endingOf,
  isOver,
  type Simulation,
  simulationIn,
  SimulatorError,
  type Start,
  type Whereabouts,
} from './simulation';

/** The places in the array by which another thread follows the play, and can tell that it is stuck. */
export const PROGRESS = {
  /** It rises as an episode starts and as it ends, so it is odd while the user's code can be running. */
  changes: 0,
  seed: 1,
  turn: 2,
  length: 3,
} as const;

/** The seed and the turn that are being played. Between episodes there are none. */
export function whereaboutsIn(progress: Uint32Array): Whereabouts {
  const isPlaying = Atomics.load(progress, PROGRESS.changes) % 2 === 1;
  return isPlaying ? { seed: progress[PROGRESS.seed], turn: progress[PROGRESS.turn] } : {};
}

/** Plays episodes one after another, on the simulations that a module starts. */
export class ModulePlayer implements EpisodePlayer {
  private readonly turn: Uint32Array;
  private isChecked = false;

  constructor(
    private readonly start: Start,
    private readonly progress: Uint32Array = new Uint32Array(PROGRESS.length),
  ) {
    this.turn = progress.subarray(PROGRESS.turn);
  }

  play(episodes: Iterable<Episode>, conditions: Conditions): void {
    const { progress } = this;
    for (const episode of episodes) {
      progress[PROGRESS.changes]!++;
      progress[PROGRESS.seed] = episode.seed;
      progress[PROGRESS.turn] = 0;
      try {
        this.playOne(episode, conditions);
      } catch (error) {
        blame(episode, error, progress[PROGRESS.turn]!);
      } finally {
        progress[PROGRESS.changes]!++;
      }
    }
  }

  private playOne(episode: Episode, conditions: Conditions): void {
    const { turns, declaration, lastReadings } = conditions;
    const { progress, start } = this;
    const { seed, team, observer } = episode;
    const own = new Random(seed);
    let stream = own;
    const random = (): number => stream.fraction();
    // A copy, so that what one episode writes there does not reach the next.
    const settings = { ...settingsOn(conditions, seed) };
    const simulation = simulationIn(start({ seed, random, settings, team: team.roots.length }));
    if (!this.isChecked) assertNoneAsync(simulation.agents, team.vocabulary);
    this.isChecked = true;
    const drivers = seated(episode, simulation.agents);
    let turn = 0;
    const look = (readings: readonly string[], draws: boolean): Sight => {
      // Looking must not use up the episode's random numbers.
      stream = new Random(deriveSeed(seed, turn));
      try {
        return sightOf(simulation, readings, draws);
      } finally {
        stream = own;
      }
    };
    let hasEnded = false;
    const specialised = observer ? undefined : team.specialised(drivers.length);
    if (specialised) {
      hasEnded = specialised(drivers, simulation, turns, this.turn);
      turn = this.turn[0]!;
    }
    observer?.afterTurn(turn, look);
    while (!hasEnded && turn < turns) {
      const now = turn * team.vocabulary.turnMs;
      progress[PROGRESS.turn] = ++turn;
      for (let member = 0; member < drivers.length; member++) drivers[member]!.play(now);
      hasEnded = isOver(simulation.endTurn());
      observer?.afterTurn(turn, look);
    }
    team.release(drivers, turn);
    const ending = endingOf(declaration, simulation.result(), turn, !hasEnded);
    ending.last = lastReadings.map((name) => read(simulation.agents[0]!, name));
    episode.ended(ending);
  }
}

/** Nothing looks at what an action returns, so an `async` one would fail or act late without a word. */
function assertNoneAsync(agents: readonly object[], vocabulary: Vocabulary): void {
  const isAsync = (agent: object, name: string): boolean =>
    Object.prototype.toString.call(Reflect.get(agent, name)) === '[object AsyncFunction]';
  const method = agentMethodsOf(vocabulary).find(({ name }) =>
    agents.some((agent) => isAsync(agent, name)),
  )?.name;
  if (method)
    throw new SimulatorError(`${method} is async, but a turn cannot wait for it.`, { method });
}

function read(agent: object, name: string): unknown {
  try {
    return (Reflect.get(agent, name) as (() => unknown) | undefined)?.call(agent);
  } catch {
    // The tree may never ask for this one, or not at such a time.
    return undefined;
  }
}

function sightOf(simulation: Simulation, names: readonly string[], draws: boolean): Sight {
  return {
    shapes: draws ? simulation.draw?.() : undefined,
    readings: simulation.agents.map((agent) => names.map((name) => read(agent, name))),
  };
}
