import type { Vocabulary } from '#core/language/vocabulary/vocabulary';
import type { JsonObject } from '#core/worlds/files/editing';
import { agentMethodsOf } from '#core/worlds/own/answers';
import type { Conditions, Episode, EpisodePlayer } from '#core/worlds/own/episode';
import { SimulatorError, type Whereabouts } from '#core/worlds/own/simulation';

import type { ThreadData } from '../messages';
import type { Printing } from '../printing';
import { Calls } from './calls';
import { RemoteAgents } from './remote-agent';
import { type List, LISTS, Running } from './running';
import { misanswered, Session } from './session';

const MOST_AT_ONCE = 512;
/** More episodes are started while an answer takes less than this, so that stopping is never slow. */
const QUICK_MS = 50;
/** With fewer episodes under way, a second message would cost more than the waiting that it saves. */
const FEWEST_TO_SPLIT = 64;

/** A request that has been sent, with the episodes of each of its lists. */
interface Exchange {
  readonly groups: Readonly<Record<List, readonly Running[]>>;
  /** Those that have only calls in it. */
  readonly calling: readonly Running[];
  readonly calls: Calls;
  readonly answer: (spareMs: number) => JsonObject;
}

/** Plays many episodes at once in a user's program, with one message for a turn of them all. */
export class ProgramPlayer implements EpisodePlayer {
  private readonly session: Session;
  private readonly agents: RemoteAgents;
  /** By their ids. */
  private readonly running = new Map<number, Running>();
  /** The one that a request is about, if it is about only one. */
  private current: Running | undefined;
  private width = 1;
  private lastMs = 0;

  constructor(
    data: ThreadData,
    vocabulary: Vocabulary,
    printing: Printing,
    private readonly assertWanted: () => void,
  ) {
    const methods = agentMethodsOf(vocabulary);
    this.agents = new RemoteAgents(methods);
    this.session = new Session(data, methods, printing, (id) => this.whereIs(id));
  }

  play(episodes: Iterable<Episode>, conditions: Conditions): void {
    try {
      this.playAll(episodes[Symbol.iterator](), conditions);
    } catch (error) {
      const suspects = Array.from(this.running.values(), ({ episode }) => episode);
      const isTheirs = error instanceof SimulatorError;
      if (isTheirs && error.where.isFatal) this.session.close();
      else this.session.dropAnswers(10 * this.lastMs);
      // A crash names no episode, so they are played again one at a time to find its seed and turn.
      if (isTheirs && error.where.seed === undefined && suspects.length > 1)
        this.play(suspects, { ...conditions, isSerial: true });
      throw error;
    }
  }

  private whereIs(id?: number): Whereabouts {
    const { running, current } = this;
    const [only] = running.size === 1 ? running.values() : [current];
    const found = id === undefined ? only : running.get(id);
    return found ? { seed: found.episode.seed, turn: found.turn } : {};
  }

  private playAll(waiting: Iterator<Episode>, conditions: Conditions): void {
    const { running, session, agents } = this;
    running.clear();
    this.current = undefined;
    this.assertWanted();
    session.open();
    const [free, ready, sent]: [number[], Running[], Exchange[]] = [[], [], []];
    for (let hasMore = true; ;) {
      this.assertWanted();
      const most = conditions.isSerial ? 1 : Math.min(this.width, session.capacity);
      while (hasMore && running.size < most) {
        const next = waiting.next();
        if (next.done) hasMore = false;
        else {
          const id = free.pop() ?? running.size;
          const started = new Running(id, next.value, conditions, session, agents);
          running.set(id, started);
          ready.push(started);
        }
      }
      // In two halves, the trees of one are ticked while the program plays the other.
      if (session.takesCalls && running.size >= FEWEST_TO_SPLIT) {
        if (sent.length === 0) sent.push(this.send(ready.splice(ready.length >> 1), conditions));
        if (ready.length > 0) sent.push(this.send(ready.splice(0), conditions));
      } else if (sent.length === 0 && ready.length > 0)
        sent.push(this.send(ready.splice(0), conditions));
      const oldest = sent.shift();
      if (!oldest) return;
      this.receive(oldest);
      const { end, start, act } = oldest.groups;
      ready.push(...start, ...act, ...oldest.calling);
      for (const { id } of end) {
        running.delete(id);
        free.push(id);
      }
    }
  }

  private send(episodes: readonly Running[], { lastReadings }: Conditions): Exchange {
    const groups: Record<List, Running[]> = { end: [], start: [], act: [] };
    const entries: Record<List, unknown[]> = { end: [], start: [], act: [] };
    const [calls, calling] = [new Calls(), [] as Running[]];
    for (const each of episodes) {
      this.current = each;
      // A fault in its tree moves it to another list.
      const entry = each.entry(calls);
      if (entry === undefined) calling.push(each);
      else {
        entries[each.list].push(entry);
        groups[each.list].push(each);
      }
    }
    this.current = undefined;
    const request: Record<string, unknown> = {};
    for (const list of LISTS) if (entries[list].length > 0) request[list] = entries[list];
    if (entries.end.length > 0) request['last'] = lastReadings;
    const listed = calls.list();
    if (listed.length > 0) request['calls'] = listed;
    return { groups, calling, calls, answer: this.session.send(request) };
  }

  private receive({ groups, calling, calls, answer }: Exchange): void {
    const began = performance.now();
    const lists = answer(10 * this.lastMs);
    this.pace(performance.now() - began);
    calls.deliver(lists['calls']);
    for (const each of calling) each.take();
    const last: unknown[] = Array.isArray(lists['last']) ? lists['last'] : [];
    for (const list of LISTS) {
      const [group, given] = [groups[list], lists[list]];
      if (group.length === 0) continue;
      if (!Array.isArray(given) || given.length !== group.length)
        throw misanswered(list, given, `a list of ${group.length}, one for each episode`);
      group.forEach((each, place) => {
        this.current = each;
        each.take(given[place], list === 'end' ? last[place] : undefined);
      });
      this.current = undefined;
    }
  }

  private pace(milliseconds: number): void {
    this.lastMs = milliseconds;
    if (milliseconds > 4 * QUICK_MS) this.width = Math.ceil(this.width / 2);
    else if (milliseconds < QUICK_MS && this.running.size >= this.width)
      this.width = Math.min(MOST_AT_ONCE, 2 * this.width);
  }
}
