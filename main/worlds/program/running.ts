import { required } from '#core/errors';
import { LIMITS } from '#core/limits';
import { isJsonObject } from '#core/worlds/files/editing';
import { blame, type Conditions, type Episode, type Sight } from '#core/worlds/own/episode';
import { settingsOn } from '#core/worlds/own/ranges';
import { endingOf } from '#core/worlds/own/simulation';

import type { Calls } from './calls';
import type { RemoteAgents } from './remote-agent';
import { misanswered, type Session } from './session';
import type { StateTable } from './state-table';
import { GuessingTurns, type Turns, WaitingTurns } from './turns';

/** The lists of a request that have one entry for an episode. */
export const LISTS = ['end', 'start', 'act', 'play'] as const;
export type List = (typeof LISTS)[number];

const isWhole = (value: unknown): value is number => Number.isInteger(value);

/** An episode that is under way in the program. */
export class Running {
  /** The list that its next entry goes in. */
  list: List = 'start';
  turn = 0;
  private readonly turns: Turns;
  private members = 0;
  /** Whose turn it is. */
  private member = 0;
  private isBetweenTurns = true;
  /** Each member's, while the program plays the table. */
  private states: readonly unknown[] = [];
  private ending: 'ended' | 'outOfTurns' | 'faulted' = 'ended';

  constructor(
    readonly id: number,
    readonly episode: Episode,
    private readonly conditions: Conditions,
    private readonly session: Session,
    private readonly agents: RemoteAgents,
    /**
     * A team that has one is sent no readings ahead, even where it is ticked here. It then makes the
     * same calls either way, which matters if a reading draws random numbers.
     */
    readonly table: StateTable | undefined,
    /** It is being played again to find the turn of a crash. */
    private readonly isTracing: boolean,
  ) {
    this.turns =
      agents.makesCalls(episode.team) && session.takesCalls
        ? new GuessingTurns(id, episode)
        : new WaitingTurns(id, episode, session);
  }

  /** What it next asks of the program, besides the calls that it adds. Some turns need those alone. */
  entry(calls: Calls): unknown {
    const { id, list, episode } = this;
    if (list === 'end') return id;
    if (list === 'start') return this.request();
    if (list === 'play')
      return { episode: id, states: this.states, turns: this.conditions.turns - this.turn };
    if (this.isBetweenTurns) this.turn++;
    this.isBetweenTurns = false;
    try {
      return this.turns.play(this.member, (this.turn - 1) * episode.team.vocabulary.turnMs, calls);
    } catch (error) {
      this.fail(error);
      return id;
    }
  }

  /** Takes the answer to its entry, and its last readings if that was its end. */
  take(answer?: unknown, last?: unknown): void {
    try {
      if (this.list === 'end') this.ended(answer, last);
      else if (this.list === 'start') this.started(answer);
      else if (this.list === 'play') this.played(answer);
      else if (this.turns.settle()) this.acted(answer);
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    blame(this.episode, error, this.turn);
    [this.list, this.ending] = ['end', 'faulted'];
  }

  private request(): object {
    const { seed, team, observer } = this.episode;
    return {
      episode: this.id,
      seed,
      settings: settingsOn(this.conditions, seed),
      team: team.roots.length,
      readings: team.roots.map((root) =>
        this.table ? [] : this.agents.subscriptionOf(root).names,
      ),
      isWatched: observer !== undefined,
    };
  }

  private started(state: unknown): void {
    const { roots } = this.episode.team;
    const { agents = roots.length, readings } = isJsonObject(state) ? state : {};
    if (!Array.isArray(readings) || !isWhole(agents))
      throw misanswered('start', state, 'an object with "agents" and "readings" for each episode');
    const trees = Array.from(
      { length: Math.min(agents, LIMITS.team + 1) },
      (_, member) => roots[member] ?? required(roots[0]),
    );
    const { table } = this;
    this.turns.seat(this.agents.agentsFor(this.turns, trees, table !== undefined));
    [this.members, this.turns.readings, this.list] = [agents, readings, 'act'];
    this.episode.observer?.afterTurn(0, this.look.bind(this));
    const { team, observer } = this.episode;
    const needsEachTurn = this.isTracing || observer !== undefined || team.unprobed !== team;
    if (!table || table.hasGaps || needsEachTurn) return;
    this.states = trees.map((_, member) => table.starts[member] ?? table.starts[0]);
    this.list = 'play';
  }

  private played(answer: unknown): void {
    const { turns, states, isLost } = isJsonObject(answer) ? answer : {};
    if (isLost === true) {
      // Played again by the trees themselves, it goes on, or ends in the error that the answer deserves.
      required(this.table).hasGaps = true;
      [this.list, this.turn] = ['start', 0];
      return;
    }
    const room = this.conditions.turns - this.turn;
    if (!isWhole(turns) || turns < 0 || turns > room || !(states === null || Array.isArray(states)))
      throw misanswered('play', answer, 'the "turns" that it played, and "states" or null');
    this.turn += turns;
    if (states === null) this.list = 'end';
    else if (turns === room) [this.list, this.ending] = ['end', 'outOfTurns'];
    else this.states = states;
  }

  private acted(readings: unknown): void {
    const isLast = ++this.member === this.members;
    if (Array.isArray(readings)) this.turns.readings = readings;
    else if (readings !== null || !isLast) {
      const wanted = "the next member's readings, or null after the last turn";
      throw misanswered('act', readings, wanted);
    }
    if (!isLast) return;
    this.member = 0;
    this.isBetweenTurns = true;
    this.episode.observer?.afterTurn(this.turn, this.look.bind(this));
    if (readings === null) this.list = 'end';
    else if (this.turn >= this.conditions.turns) [this.list, this.ending] = ['end', 'outOfTurns'];
  }

  private ended(result: unknown, last: unknown): void {
    const { turn, ending } = this;
    if (ending === 'faulted') return;
    this.turns.release(turn);
    const ended = endingOf(this.conditions.declaration, result, turn, ending === 'outOfTurns');
    this.episode.ended(Array.isArray(last) ? { ...ended, last } : ended);
  }

  private look(readings: readonly string[], draw: boolean): Sight {
    const answer = this.session.ask({ look: { episode: this.id, readings, draw } });
    const seen = (member: number): unknown =>
      Array.isArray(answer['readings']) ? answer['readings'][member] : [];
    return {
      shapes: answer['shapes'],
      readings: Array.from({ length: this.members }, (_, member) => [seen(member)].flat()),
    };
  }
}
