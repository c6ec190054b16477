import { required } from '#core/errors';
import type { Vocabulary } from '#core/language/vocabulary/vocabulary';
import { LIMITS } from '#core/limits';
import type { AgentDriver } from '#core/worlds/agents/driver';
import { isJsonObject, type JsonObject } from '#core/worlds/files/editing';
import { agentMethodsOf } from '#core/worlds/own/answers';
import {
  blame,
  type Conditions,
  type Episode,
  type EpisodePlayer,
  seated,
  type Sight,
} from '#core/worlds/own/episode';
import { endingOf, SimulatorError, type Whereabouts } from '#core/worlds/own/simulation';

import type { ThreadData } from '../messages';
import type { Printing } from '../printing';
import { RemoteAgents, type RemoteEpisode } from './remote-agent';
import { misanswered, Session } from './session';

const MOST_AT_ONCE = 512;
/** More episodes are started while an answer takes less than this, so that stopping is never slow. */
const QUICK_MS = 50;

/** An episode that is under way in the program. */
class Running implements RemoteEpisode {
  readings: readonly unknown[] = [];
  /** Its id, and then the steps, as the message has them. */
  steps: unknown[] = [];
  drivers: readonly AgentDriver[] = [];
  turn = 0;
  /** Whose turn it is. */
  member = 0;
  phase: 'start' | 'act' | 'end' = 'start';
  ending: 'ended' | 'outOfTurns' | 'faulted' = 'ended';

  constructor(
    readonly id: number,
    readonly episode: Episode,
    private readonly session: Session,
  ) {}

  call(request: JsonObject): JsonObject {
    const answer = this.session.ask({ call: { episode: this.id, ...request } });
    if (Array.isArray(answer['readings'])) this.readings = answer['readings'];
    return answer;
  }

  look(readings: readonly string[], draw: boolean): Sight {
    const answer = this.session.ask({ look: { episode: this.id, readings, draw } });
    const seen = (member: number): unknown =>
      Array.isArray(answer['readings']) ? answer['readings'][member] : [];
    return {
      shapes: answer['shapes'],
      readings: this.drivers.map((_, member) => [seen(member)].flat()),
    };
  }
}

/** Plays many episodes at once in a user's program, with one message for a turn of them all. */
export class ProgramPlayer implements EpisodePlayer {
  private readonly session: Session;
  private readonly agents: RemoteAgents;
  private running: Running[] = [];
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
      if (!(error instanceof SimulatorError)) throw error;
      const suspects = this.running.map(({ episode }) => episode);
      if (error.where.isFatal) this.session.close();
      // A crash names no episode, so they are played again one at a time to find its seed and turn.
      if (error.where.seed === undefined && suspects.length > 1)
        this.play(suspects, { ...conditions, isSerial: true });
      throw error;
    }
  }

  private whereIs(id?: number): Whereabouts {
    const { running, current } = this;
    const only = running.length === 1 ? running[0] : current;
    const found = id === undefined ? only : running.find((each) => each.id === id);
    return found ? { seed: found.episode.seed, turn: found.turn } : {};
  }

  private playAll(waiting: Iterator<Episode>, conditions: Conditions): void {
    this.running = [];
    this.assertWanted();
    this.session.open();
    const free: number[] = [];
    for (let hasMore = true; ;) {
      this.assertWanted();
      const most = conditions.isSerial ? 1 : Math.min(this.width, this.session.capacity);
      while (hasMore && this.running.length < most) {
        const next = waiting.next();
        if (next.done) hasMore = false;
        else
          this.running.push(
            new Running(free.pop() ?? this.running.length, next.value, this.session),
          );
      }
      if (this.running.length === 0) return;
      const ended = this.exchange(conditions);
      if (ended.length === 0) continue;
      for (const { id } of ended) free.push(id);
      this.running = this.running.filter((each) => !ended.includes(each));
    }
  }

  /** Takes every episode one step on, and gives those that have ended. */
  private exchange(conditions: Conditions): Running[] {
    const groups = { start: [] as Running[], act: [] as Running[], end: [] as Running[] };
    for (const each of this.running) {
      if (each.phase === 'act') this.within(each, () => this.decide(each));
      groups[each.phase].push(each);
    }
    const { start, act, end } = groups;
    const request = {
      ...(end.length > 0 && { end: end.map(({ id }) => id), last: conditions.lastReadings }),
      ...(start.length > 0 && { start: start.map((each) => this.startOf(each, conditions)) }),
      ...(act.length > 0 && { act: act.map(({ steps }) => steps) }),
    };
    const began = performance.now();
    const answer = this.session.ask(request, 10 * this.lastMs);
    this.pace(performance.now() - began);
    const receive = (
      phase: Running['phase'],
      take: (each: Running, given: unknown, place: number) => void,
    ): void => {
      const [group, given] = [groups[phase], answer[phase]];
      if (group.length === 0) return;
      if (!Array.isArray(given) || given.length !== group.length)
        throw misanswered(phase, given, `a list of ${group.length}, one for each episode`);
      group.forEach((each, place) => this.within(each, () => take(each, given[place], place)));
    };
    const last: unknown[] = Array.isArray(answer['last']) ? answer['last'] : [];
    receive('end', (each, result, place) => this.ended(each, result, last[place], conditions));
    receive('start', (each, state) => this.started(each, state));
    receive('act', (each, readings) => this.acted(each, readings, conditions));
    return end;
  }

  private pace(milliseconds: number): void {
    this.lastMs = milliseconds;
    if (milliseconds > 4 * QUICK_MS) this.width = Math.ceil(this.width / 2);
    else if (milliseconds < QUICK_MS && this.running.length >= this.width)
      this.width = Math.min(MOST_AT_ONCE, 2 * this.width);
  }

  private within(running: Running, work: () => void): void {
    this.current = running;
    try {
      work();
    } catch (error) {
      blame(running.episode, error, running.turn);
      [running.phase, running.ending] = ['end', 'faulted'];
    } finally {
      this.current = undefined;
    }
  }

  private startOf({ id, episode: { seed, team } }: Running, { settings }: Conditions): object {
    const readings = team.roots.map((root) => this.agents.subscriptionOf(root).names);
    return { episode: id, seed, settings, team: team.roots.length, readings };
  }

  private started(running: Running, state: unknown): void {
    const { agents = running.episode.team.roots.length, readings } = isJsonObject(state)
      ? state
      : {};
    if (!Array.isArray(readings) || typeof agents !== 'number' || !Number.isInteger(agents))
      throw misanswered('start', state, 'an object with "agents" and "readings" for each episode');
    const { roots } = running.episode.team;
    const standIns = Array.from({ length: Math.min(agents, LIMITS.team + 1) }, (_, member) =>
      this.agents.agentFor(running, roots[member] ?? required(roots[0])),
    );
    running.drivers = seated(running.episode, standIns);
    [running.readings, running.phase] = [readings, 'act'];
    running.episode.observer?.afterTurn(0, running.look.bind(running));
  }

  private decide(running: Running): void {
    const { id, member, drivers, episode } = running;
    if (member === 0) running.turn++;
    running.steps = [id];
    required(drivers[member]).play((running.turn - 1) * episode.team.vocabulary.turnMs);
  }

  private acted(running: Running, readings: unknown, { turns }: Conditions): void {
    const isLast = ++running.member === running.drivers.length;
    if (Array.isArray(readings)) running.readings = readings;
    else if (readings !== null || !isLast)
      throw misanswered('act', readings, "the next member's readings, or null after the last turn");
    if (!isLast) return;
    running.member = 0;
    running.episode.observer?.afterTurn(running.turn, running.look.bind(running));
    if (readings === null) running.phase = 'end';
    else if (running.turn >= turns) [running.phase, running.ending] = ['end', 'outOfTurns'];
  }

  private ended(
    { episode, drivers, turn, ending }: Running,
    result: unknown,
    last: unknown,
    { declaration }: Conditions,
  ): void {
    if (ending === 'faulted') return;
    episode.team.release(drivers, turn);
    const ended = endingOf(declaration, result, turn, ending === 'outOfTurns');
    episode.ended(Array.isArray(last) ? { ...ended, last } : ended);
  }
}
