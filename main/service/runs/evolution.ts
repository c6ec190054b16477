import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';

import { mean } from '#core/analysis/moments';
import { required } from '#core/errors';
import { challenge } from '#core/evolution/contest';
import { rescored } from '#core/evolution/rescoring';
import { type Champion, type Generation, type Play, STREAM } from '#core/evolution/search';
import { type GenerationStatistics, statisticsOf } from '#core/evolution/statistics';
import { type RunProblem, strategyFor } from '#core/evolution/strategy';
import { type PlayOn, trainingPlay } from '#core/evolution/suite';
import { deriveSeed } from '#core/random';
import { scenariosIn } from '#core/testing/checking';
import { Constraints } from '#core/testing/constraints';
import { parseProgram, storedWorld } from '#core/worlds/registry';

import type { Archive } from '../../archive/archive';
import { keptSeed } from '../../archive/champion-text';
import { type ChampionRecord, generationsBeforeReload } from '../../archive/records';
import type { Simulator } from '../../evaluation/dispatcher';
import type { Pool } from '../../evaluation/pool';
import { testHostOn } from '../../evaluation/testing';
import { inSlices } from '../../evaluation/time-slicing';
import { suiteOf } from './request';

/** The pace is taken from this many of the latest generations, since later trees play longer. */
const PACE_GENERATIONS = 5;

export interface RunProgress {
  /** From 0 to 1. */
  readonly done: number;
  readonly secondsLeft: number | null;
  /** The last generation that this process archived. */
  readonly latest: GenerationStatistics | undefined;
}

/** Where a run keeps what it has made. */
export interface RunStore {
  latest(): Generation | undefined;
  /** Whether that was scored by an earlier version of the run's world. */
  isLatestStale?(): boolean;
  /** The next generation is already playing meanwhile. Once `signal` is aborted, nothing may be kept. */
  add(
    generation: Generation,
    statistics: GenerationStatistics,
    signal: AbortSignal,
  ): Promise<void> | void;
  finish(
    last: Generation,
    champion: Champion,
    signal: AbortSignal,
    play: Play,
  ): Promise<void> | void;
}

/** Does a write once no other thread of the process is at one, so that neither blocks on the file's lock. */
export type InTurn = (write: () => void) => Promise<void>;

export function storeIn(
  archive: Archive,
  id: number,
  inTurn: InTurn = async (write) => {
    await archive.connection.untilFree();
    write();
  },
): RunStore {
  const { generations, lifecycle } = archive;
  return {
    latest: () => generations.latest(id),
    isLatestStale() {
      const run = archive.runs.get(id);
      return generationsBeforeReload(run) === run.generations;
    },
    async add(generation, statistics, signal) {
      spaceOutCollections();
      const packer = await inSlices(generations.preparing(generation));
      await nextTurn();
      await inTurn(() => {
        signal.throwIfAborted();
        generations.add(id, generation, statistics, packer);
      });
    },
    async finish(last, champion, signal, play) {
      const earlier = await betterEarlierChampion(archive, id, last, champion, play);
      await inTurn(() => {
        signal.throwIfAborted();
        if (earlier) lifecycle.finishWithEarlier(id, earlier);
        else lifecycle.finish(id, last.index, champion);
      });
    },
  };
}

/**
 * An extension must not lose the champion that the run had, unless its locks have changed since. A
 * front is chosen afresh, since its members live on in the population.
 */
async function betterEarlierChampion(
  { runs, individuals }: Archive,
  id: number,
  last: Generation,
  { generation = last.index, slot, seed }: Champion,
  play: Play,
): Promise<ChampionRecord | undefined> {
  const run = runs.get(id);
  const { champion: earlier, championAfter, settings } = run;
  if (!earlier || earlier.front) return undefined;
  if (settings.tuning?.locks.some((lock) => lock.generation >= required(championAfter)))
    return undefined;
  const world = storedWorld(run);
  const { text } = seed?.isKept
    ? keptSeed(required(run.seeds[seed.file]), settings.team, world)
    : individuals.at(id, generation, slot);
  if (text === earlier.text) return undefined;
  const { scenario } = suiteOf(world, run);
  const contest = { scenario, play, seed: deriveSeed(run.seed, STREAM.extension, run.generations) };
  return (await challenge(contest, parseProgram(earlier.text, world), parseProgram(text, world)))
    ? earlier
    : undefined;
}

/** Takes one run from its last stored generation to its champion or its next pause, unless it is stopped. */
export class Evolution {
  onStored: ((statistics: GenerationStatistics) => void) | undefined;
  private readonly stopping = new AbortController();
  private latest: GenerationStatistics | undefined;
  /** Episodes played since the last generation was scored. */
  private played = 0;
  /** The most that choosing and scoring the champion may play. */
  private readonly championEpisodes: number;
  private marks: { readonly at: number; readonly scored: number }[] = [];

  constructor(
    readonly problem: RunProblem,
    /** How many generations have been scored. */
    private scored = 0,
    /** The clock by which its pace is measured, in milliseconds. */
    private readonly now = (): number => performance.now(),
  ) {
    this.championEpisodes = strategyFor(problem).mostEpisodes().champion;
  }

  /** It is aborted once the run is stopped. */
  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  /** Drops the generation under way, which will come out the same when it is made again. */
  stop(): void {
    this.stopping.abort();
  }

  progress(): RunProgress {
    const all = this.episodesBefore(this.problem.settings.generations) + this.championEpisodes;
    const made = Math.min(all, this.episodesBefore(this.scored) + this.played);
    const [mark] = this.marks;
    const since = mark ? made - this.episodesBefore(mark.scored) : 0;
    const pace = mark && since > 0 ? (this.now() - mark.at) / 1000 / since : undefined;
    const secondsLeft = pace === undefined ? null : (all - made) * pace;
    return { done: made / all, secondsLeft, latest: this.latest };
  }

  /** Near enough for a progress bar, as a generation's cost is flat or rises evenly. */
  private episodesBefore(generation: number): number {
    const strategy = strategyFor(this.problem);
    const ends = [0, Math.max(0, generation - 1)].map((end) => strategy.mostEpisodesIn(end));
    return generation * mean(ends);
  }

  /** `pool` is this machine's, on which the seeds' tests look into episodes. */
  async run(
    store: RunStore,
    pool: Pool,
    simulator: Simulator = pool,
  ): Promise<'finished' | 'paused'> {
    const { problem, signal } = this;
    const strategy = strategyFor(problem);
    const unjudged: PlayOn = (scenario, trials) =>
      simulator.play(scenario, trials, {
        signal,
        keepsFaults: true,
        onPlayed: (count) => (this.played += count),
      });
    const host = testHostOn(
      pool,
      scenariosIn(() => problem.scenario.world),
      { signal, simulator },
    );
    const constraints = problem.tested?.length
      ? await Constraints.of(problem.tested, host)
      : undefined;
    const playOn = constraints?.judging(unjudged, false) ?? unjudged;
    const finalPlayOn = constraints?.judging(unjudged, true) ?? unjudged;
    const advance = async (previous: Generation | undefined): Promise<Generation> => {
      this.marks = [...this.marks, { at: this.now(), scored: this.scored }].slice(
        -PACE_GENERATIONS,
      );
      const next = await strategy.advance(previous, trainingPlay(problem, playOn));
      [this.scored, this.played] = [next.index + 1, 0];
      return next;
    };

    let stored = store.latest();
    if (stored && store.isLatestStale?.())
      stored = await rescored(problem, stored, trainingPlay(problem, playOn));
    // Waiting a turn lets the next batches reach the workers, which then play through the write.
    const record = async (generation: Generation): Promise<void> => {
      if (generation === stored) return;
      await nextTurn();
      const statistics = statisticsOf(problem, generation);
      await store.add(generation, statistics, signal);
      this.latest = statistics;
      this.onStored?.(statistics);
    };

    let last = stored ?? (await advance(undefined));
    while (last.index + 1 < problem.settings.generations) {
      if (last !== stored && problem.settings.tuning?.pauses.includes(last.index + 1)) {
        await record(last);
        return 'paused';
      }
      [last] = await Promise.all([advance(last), record(last)]);
    }
    const [champion] = await Promise.all([
      strategy.chooseChampion(last, finalPlayOn),
      record(last),
    ]);
    await store.finish(last, champion, signal, trainingPlay(problem, finalPlayOn));
    return 'finished';
  }
}

/** V8's own greatest growth, which it chooses only now and then. */
const GROWTH_PERCENT = 300;

let isSpacedOut = false;

/**
 * A search keeps little alive, so V8 would collect its whole heap every few seconds. Each time it
 * drops the optimised code of short-lived closures and compiles them again, which costs more than
 * the collection. Call this once the workers are up: after any change of flags, threads start slower.
 */
function spaceOutCollections(): void {
  // Electron's V8 may have frozen its flags, and then a change would end the process.
  if (isSpacedOut || 'electron' in process.versions) return;
  isSpacedOut = true;
  setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT}`);
}
