import { censusOf } from '#core/evolution/census';
import type { Trial } from '#core/evolution/search';
import { printProgram } from '#core/language/program/print';
import { nodeCount, type Program, withoutUnusedDeclarations } from '#core/language/program/program';
import { isProgram } from '#core/worlds/own/hints';
import type { Person, Scenario } from '#core/worlds/world';

/** How many episodes a batch holds, which depends on what its messages cost. */
export interface BatchSize {
  /** Long beside a message, and short enough to share out evenly. */
  readonly most: number;
  /** Below this, a batch's messages would cost more than the waiting that it saves. */
  readonly fewest: number;
  /** What a batch may grow to in a very long trial, if that is more than `most`. */
  readonly longest?: number;
}

/** The thread that sends a batch takes its time from a worker, and a small tree plays 100 episodes in 5 ms. */
const FOR_THREADS: BatchSize = { most: 100, fewest: 16, longest: 1000 };
/** A user's program plays a batch's episodes at once, so each turn's message is shared among them. */
const FOR_PROGRAMS: BatchSize = { most: 400, fewest: 50 };
/** A module's episode can take a few microseconds, and a batch's messages a few hundred. */
const FOR_MODULES: BatchSize = { ...FOR_THREADS, longest: 2000 };
/** A batch grows past `most` only as far as this share of what is left for each worker. */
const LONG_SHARE = 0.02;
/** An `episodeCost`, which counts episodes of Left4Sim's usual size. */
const SLOW_EPISODE = 2;
/** For trees of more nodes than this it grows less, or Cancel and other tests would wait long for it. */
const SMALL_TREE = 50;
/** Near the end, a batch is this share of what is left for each worker. */
const TAIL_SHARE = 0.5;

/** Fewer of a scenario's episodes make a batch if they are slow, or a test would wait long behind it. */
export function sizeFor({ episodeCost = 1, world }: Scenario, size?: BatchSize): BatchSize {
  const own = isProgram(world.vocabulary) ? FOR_PROGRAMS : FOR_MODULES;
  const { most, fewest, longest = most } = size ?? (world.version ? own : FOR_THREADS);
  const share = (episodes: number): number => Math.ceil(episodes / Math.max(1, episodeCost));
  // Beside slow episodes, messages already cost next to nothing.
  const grows = world.version !== undefined || episodeCost <= SLOW_EPISODE;
  return { most: share(most), fewest: share(fewest), longest: share(grows ? longest : most) };
}

export interface BatchPart extends JobPart {
  /** The place of the trial that it comes from. */
  readonly trial: number;
}

/**
 * Gathers short trials and splits long ones. A search waits for its last batch, so for several
 * workers the batches shrink towards the end, and all finish together. It draws trials only a few
 * batches ahead, which is enough to see the end coming.
 */
export function* batchesOf(
  trials: Iterable<Trial>,
  workers = 1,
  { most, fewest, longest = most } = FOR_THREADS,
): Generator<BatchPart[]> {
  const shares = workers > 1 ? workers / TAIL_SHARE : 1;
  const tail = shares * most;
  const backlog = new Backlog();
  // Trials that are bred as they are drawn take time, which the first batches do not wait for.
  let lead = Array.isArray(trials) ? tail : Math.min(most, FOR_THREADS.most);
  for (const trial of trials) {
    backlog.add(trial);
    const nodes = trial.seeds.length > most ? nodeCount(trial.program) : 0;
    const limit = longest * Math.min(1, SMALL_TREE / nodes);
    while (backlog.episodes >= lead) {
      const long = Math.floor(Math.min(limit, (LONG_SHARE * backlog.episodes) / workers));
      yield backlog.take(long > most ? long : Math.min(most, lead));
      lead = Math.min(tail, lead + Math.ceil(most / 2));
    }
  }
  while (backlog.episodes > 0) {
    yield backlog.take(Math.max(fewest, Math.ceil(backlog.episodes / shares)));
  }
}

/** The episodes that have been drawn and are in no batch yet. */
class Backlog {
  episodes = 0;
  private trials = 0;
  private readonly parts: BatchPart[] = [];

  add({ program, seeds }: Trial): void {
    const trial = this.trials++;
    if (seeds.length > 0) this.parts.push({ trial, program: textOf(program), seeds });
    this.episodes += seeds.length;
  }

  take(most: number): BatchPart[] {
    const batch: BatchPart[] = [];
    for (let room = most, part; room > 0 && (part = this.parts.shift());) {
      const { trial, program, seeds } = part;
      // A copy, because a view would take its whole buffer along to the worker.
      const share = seeds.slice(0, room);
      if (seeds.length > room) this.parts.unshift({ trial, program, seeds: seeds.subarray(room) });
      batch.push({ trial, program, seeds: share });
      room -= share.length;
      this.episodes -= share.length;
    }
    return batch;
  }
}

/** The resolved text, without declarations that the worker would parse in vain. */
function textOf(program: Program): string {
  const lean = program.declarations.length > 0 ? withoutUnusedDeclarations(program) : program;
  const trees = program.trees.map((tree) => censusOf(tree).text);
  return printProgram({ ...lean, trees: [] }) + trees.join('\n');
}

/** One team's episodes, or some of them. */
export interface JobPart {
  /** Resolved text, as `printProgram` gives. */
  readonly program: string;
  readonly seeds: Uint32Array;
}

/** A batch of episodes. It is data alone, and its answer is a table for each part. */
export interface Job {
  /** The name of a built-in world, or the path of a user's vocabulary on the machine that plays it. */
  readonly world: string;
  /** The text of a scenario file. */
  readonly scenario: string;
  readonly parts: readonly JobPart[];
  /** Of a recording: who played in the first seat. */
  readonly person?: Person;
}
