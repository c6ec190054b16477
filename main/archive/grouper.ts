import { Piscina } from 'piscina';

import { firstsOf } from '#core/analysis/digest';
import { required } from '#core/errors';

import type { Archive } from './archive';
import type { FormsJob } from './grouping-worker';
import type { GenerationKey } from './records';

/** Few enough that reading them never holds the service up, and that a search soon stops when told. */
const TEAMS_PER_JOB = 64;
const IDLE_MS = 10_000;

/** Finds equivalent trees on a thread of its own, since simplifying a generation can take seconds. */
export class Grouper {
  private thread: Piscina<FormsJob, string[]> | undefined;

  /** `beside` is any file in the folder of the built worker. */
  constructor(
    private readonly archive: Archive,
    private readonly beside: URL | string = import.meta.url,
  ) {}

  /** Gives its progress, from 0 to 1, and keeps the result. It ends at once if that is known. */
  async *group(key: GenerationKey, signal?: AbortSignal): AsyncGenerator<number, void> {
    const { populations, individuals, runs } = this.archive;
    if (populations.equivalents(key)) return;
    const twins = Array.from(populations.get(key).firsts);
    const distinct = twins.filter((twin, slot) => twin === slot);
    const declarations = populations.declarations(key.run);
    const { world, scenario } = runs.get(key.run);
    const forms = new Map<number, string>();
    for (let done = 0; done < distinct.length; done += TEAMS_PER_JOB) {
      yield done / distinct.length;
      if (signal?.aborted) return;
      const slots = distinct.slice(done, done + TEAMS_PER_JOB);
      const teams = individuals.inSlots(key, slots).map(([, trees]) => trees.join('\n'));
      const found = await this.started().run({ world, scenario, declarations, teams });
      slots.forEach((slot, place) => forms.set(slot, required(found[place])));
    }
    populations.keepEquivalents(key, firstsOf(twins.map((twin) => required(forms.get(twin)))));
  }

  async close(): Promise<void> {
    await this.thread?.destroy();
  }

  private started(): Piscina<FormsJob, string[]> {
    return (this.thread ??= new Piscina({
      filename: new URL('./forms.js', this.beside).href,
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: IDLE_MS,
      recordTiming: false,
    }));
  }
}
