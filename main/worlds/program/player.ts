import { getOrInsert } from '#core/collections';
import { required } from '#core/errors';
import type { Vocabulary } from '#core/language/vocabulary/vocabulary';
import type { JsonObject } from '#core/worlds/files/editing';
import { agentMethodsOf } from '#core/worlds/own/answers';
import type { Conditions, Episode, EpisodePlayer, Team } from '#core/worlds/own/episode';
import { SimulatorError, type Whereabouts } from '#core/worlds/own/simulation';

import type { ThreadData } from '../messages';
import type { Printing } from '../printing';
import { Calls } from './calls';
import { RemoteAgents } from './remote-agent';
import { type List, LISTS, Running } from './running';
import { misanswered, Session } from './session';
import { type StateTable, tabulate } from './state-table';

const MOST_AT_ONCE = 512;
/** More episodes are started while an answer takes less than this, so that stopping is never slow. */
const QUICK_MS = 50;
/** With fewer episodes under way, a second message would cost more than the waiting that it saves. */
const FEWEST_TO_SPLIT = 64;
/** How long a program may play tables before it answers, which is well within `QUICK_MS`. */
const PLAY_SECONDS = 0.02;
const MOST_WAITING = 32;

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
  private readonly tables = new WeakMap<Team, { table: StateTable | undefined }>();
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

  play(episodes: Iterable<Episode>, conditions: Conditions, isTracing = false): void {
    try {
      this.playAll(episodes[Symbol.iterator](), conditions, isTracing);
    } catch (error) {
      const suspects = Array.from(this.running.values(), ({ episode }) => episode);
      const isTheirs = error instanceof SimulatorError;
      if (isTheirs && error.where.isFatal) this.session.close();
      else this.session.dropAnswers(10 * this.lastMs);
      // A crash names no episode, so they are played again turn by turn to find its seed and turn.
      if (isTheirs && error.where.seed === undefined && suspects.length > 0 && !isTracing)
        this.play(suspects, { ...conditions, isSerial: true }, true);
      throw error;
    }
  }

  private whereIs(id?: number): Whereabouts {
    const { running, current } = this;
    const [only] = running.size === 1 ? running.values() : [current];
    const found = id === undefined ? only : running.get(id);
    // Only the program knows how far it has played a table.
    if (!found || (id === undefined && found.list === 'play')) return {};
    return { seed: found.episode.seed, turn: found.turn };
  }

  /** Trees that make no calls already need only a share of one message for a turn. */
  private tableOf({ unprobed: team }: Team): StateTable | undefined {
    const { session, agents } = this;
    if (!session.takesTables || !agents.makesCalls(team)) return undefined;
    return getOrInsert(this.tables, team, () => ({ table: tabulate(team, agents) })).table;
  }

  private playAll(waiting: Iterator<Episode>, conditions: Conditions, isTracing: boolean): void {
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
          const table = this.tableOf(next.value.team);
          const started = new Running(
            id,
            next.value,
            conditions,
            session,
            agents,
            table,
            isTracing,
          );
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
      const { end, start, act, play } = oldest.groups;
      ready.push(...start, ...act, ...play, ...oldest.calling);
      for (const { id } of end) {
        running.delete(id);
        free.push(id);
      }
    }
  }

  private send(episodes: readonly Running[], { lastReadings }: Conditions): Exchange {
    const groups: Record<List, Running[]> = { end: [], start: [], act: [], play: [] };
    const entries: Record<List, unknown[]> = { end: [], start: [], act: [], play: [] };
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
    if (entries.play.length > 0) Object.assign(request, tablesFor(groups.play, entries.play));
    const listed = calls.list();
    if (listed.length > 0) request['calls'] = listed;
    return { groups, calling, calls, answer: this.session.send(request) };
  }

  private receive({ groups, calling, calls, answer }: Exchange): void {
    const began = performance.now();
    const lists = answer(10 * this.lastMs);
    // Tables are played one episode after another, so more of those would only wait.
    this.pace(performance.now() - began, groups.play.length < MOST_WAITING);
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

  private pace(milliseconds: number, mayWiden: boolean): void {
    this.lastMs = milliseconds;
    if (milliseconds > 4 * QUICK_MS) this.width = Math.ceil(this.width / 2);
    else if (mayWiden && milliseconds < QUICK_MS && this.running.size >= this.width)
      this.width = Math.min(MOST_AT_ONCE, 2 * this.width);
  }
}

/** The keys of a request that plays tables. Each table is sent once, however many episodes share it. */
function tablesFor(episodes: readonly Running[], entries: readonly unknown[]): object {
  const tables = [...new Set(episodes.map(({ table }) => required(table)))];
  return {
    seconds: PLAY_SECONDS,
    tables: tables.map(({ rows, states }) => ({ rows, states })),
    play: episodes.map(({ table }, at) => ({
      table: tables.indexOf(required(table)),
      ...(entries[at] as object),
    })),
  };
}
