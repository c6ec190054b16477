import { InputError, messageOf } from '#core/errors';
import type { Observation } from '#core/monitor/news';
import type { Gap } from '#core/monitor/recording';
import { type RunningTree, runningTreeOf } from '#core/monitor/running-tree';
import { StatusTracker } from '#core/monitor/tracker';

import { Blackboards } from './blackboards';
import { type Connection, Refusal, unlessRefusal } from './connection';

const BLACKBOARD_PERIOD_MS = 200;
/** The program writes its blackboards out for each request, and should spend little of its time so. */
const BLACKBOARD_RESTS = 10;
/** Statuses that change for so long with no transition mean that another client stopped the recording. */
const LONGEST_SILENCE_MS = 1000;

const NOTHING = new Uint8Array();

/** Reads one tree's statuses and blackboards, through any restarts of its program. It sets no hook. */
export class Observer {
  readonly tree: RunningTree;
  /** In milliseconds since 1970. */
  readonly start = Date.now();
  private origin = performance.now();
  private readonly blackboards: Blackboards;
  private uuid: string | undefined;

  constructor(
    xml: string,
    private readonly warn: (warning: string) => void,
  ) {
    try {
      this.tree = runningTreeOf(xml);
    } catch (cause) {
      throw new InputError(`Its tree cannot be read. ${messageOf(cause)}`, { cause });
    }
    this.blackboards = new Blackboards(this.tree);
  }

  /** Starts the program's recording, and gives a function that fetches what is new. */
  async begin(connection: Connection): Promise<() => Promise<Observation[]>> {
    let gap: Gap['cause'] | undefined;
    if (this.uuid) gap = this.uuid === connection.uuid ? 'lost' : 'restart';
    this.uuid = connection.uuid;
    const record = (): Promise<unknown> =>
      connection.ask('recording', 'start').catch(unlessRefusal);
    const isRecording = (await record()) !== undefined;
    if (!isRecording)
      this.warn('This program cannot record its transitions, so its statuses are only sampled.');
    const tracker = new StatusTracker(this.tree, this.now(), gap);
    let [heard, blackboardsDue] = [performance.now(), 0];

    return async () => {
      const statuses = await connection.ask('statuses');
      const transitions = isRecording ? await connection.ask('transitions') : NOTHING;
      const observations = tracker.take(this.now(), statuses, transitions);
      const began = performance.now();
      this.keepTimeWith(observations.at(-1));
      if (transitions.length > 0) heard = began;
      else if (isRecording && observations.length > 0 && began - heard > LONGEST_SILENCE_MS) {
        await record();
        tracker.restartClock(this.now());
        heard = began;
      }
      if (began < blackboardsDue) return observations;
      const vars = await this.blackboards.fetch(connection).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        this.warn(`The blackboards cannot be shown. ${error.message}`);
        return [];
      });
      const took = performance.now() - began;
      blackboardsDue = began + Math.max(BLACKBOARD_PERIOD_MS, BLACKBOARD_RESTS * took);
      return [...observations, { time: this.now(), vars }];
    };
  }

  /** Blackboards are stamped by our clock, which would drift from the program's. */
  private keepTimeWith(latest: Observation | undefined): void {
    const [time] = (latest && 'transitions' in latest && latest.transitions.at(-1)) || [];
    if (time !== undefined) this.origin = performance.now() - time / 1000;
  }

  /** In microseconds from the start. */
  private now(): number {
    return Math.round(1000 * (performance.now() - this.origin));
  }
}
