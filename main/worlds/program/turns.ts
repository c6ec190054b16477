import { getOrInsert } from '#core/collections';
import { required } from '#core/errors';
import type { AgentDriver } from '#core/worlds/agents/driver';
import type { AgentMethod } from '#core/worlds/own/answers';
import { Checkpoint } from '#core/worlds/own/checkpoint';
import { type Episode, seated } from '#core/worlds/own/episode';

import type { Asker, Calls } from './calls';
import { type Guess, Guesses } from './guesses';
import type { Caller, Reply, TaskCall } from './remote-agent';
import type { Session } from './session';

/** A way to play the turns of one episode's members in a program. */
export interface Turns extends Caller {
  seat(agents: readonly object[]): void;
  /** Plays as much of a member's turn as it can. It gives its entry for `act`, if it got that far. */
  play(member: number, now: number, calls: Calls): unknown[] | undefined;
  /** Once the answer has come, says whether the program carried that entry out. If not, `play` goes on. */
  settle(): boolean;
  /** Gives the drivers back to their team. */
  release(turns: number): void;
}

const readingsIn = ({ readings }: Reply): unknown[] | undefined =>
  Array.isArray(readings) ? readings : undefined;

/** Each call waits for its own answer. Every program allows this, and it suits a tree that makes none. */
export class WaitingTurns implements Turns {
  readings: readonly unknown[] | undefined;
  /** The episode's id, and then the steps, as the entry has them. */
  steps: unknown[] = [];
  private drivers: readonly AgentDriver[] = [];

  constructor(
    private readonly id: number,
    private readonly episode: Episode,
    private readonly session: Session,
  ) {}

  seat(agents: readonly object[]): void {
    this.drivers = seated(this.episode, agents);
  }

  play(member: number, now: number): unknown[] {
    this.steps = [this.id];
    required(this.drivers[member]).play(now);
    return this.steps;
  }

  call({ name }: AgentMethod, given: readonly unknown[], task?: TaskCall): Reply {
    const reply = this.session.ask({ call: { episode: this.id, name, arguments: given, task } });
    this.readings = readingsIn(reply) ?? this.readings;
    return reply;
  }

  settle(): boolean {
    return true;
  }

  release(turns: number): void {
    this.episode.team.release(this.drivers, turns);
  }
}

/** What follows a wrong guess was sent in vain, so a request holds no more of one episode's calls. */
const MOST_CALLS = 32;

/** These let a tick run on to its end once it is past what can be guessed, which is quicker than a throw. */
const [STILL_RUNNING, NOTHING]: [Reply, Reply] = [{ value: 'RUNNING' }, {}];

const checkpoints = new WeakMap<AgentDriver, Checkpoint>();

/**
 * No call waits. A turn is played at once on guessed answers, and its calls are sent with those
 * guesses. The program makes each only if all before it answered as guessed, so it makes just the
 * calls that the tree would. If it stops short, the turn is played again from a checkpoint, with the
 * answers that are now known.
 */
export class GuessingTurns implements Turns, Asker {
  readings: readonly unknown[] | undefined;
  steps: unknown[] = [];
  private members: readonly { checkpoint: Checkpoint; guesses: Guesses }[] = [];
  /** A probe or an observer must see each turn once, so its drivers play one only when it is settled. */
  private watched: readonly AgentDriver[] | undefined;

  private member = 0;
  private now = 0;
  private firstReadings: readonly unknown[] | undefined;
  /** To this turn's calls: first the `known`, which the program has made, and then the guessed. */
  private replies: Reply[] = [];
  private known = 0;
  /** How many calls this playing of the turn has come to. */
  private reached = 0;
  private calls: Calls | undefined;
  /** One for each call that has been asked for and not yet answered. */
  private asked: Guess[] = [];
  /** Whether the turn has met a call with no guess, or an error, so that its steps mean nothing. */
  private isCutShort = false;
  /** The call at which the program stopped, or -1. */
  private stop = -1;

  constructor(
    readonly id: number,
    private readonly episode: Episode,
  ) {}

  seat(agents: readonly object[]): void {
    const { team, seed, observer } = this.episode;
    this.members = team.unprobed.seat(agents, seed).map((driver) => ({
      checkpoint: getOrInsert(checkpoints, driver, () => new Checkpoint(driver)),
      guesses: new Guesses(),
    }));
    if (observer || team.unprobed !== team) this.watched = seated(this.episode, agents);
  }

  play(member: number, now: number, calls: Calls): unknown[] | undefined {
    const { checkpoint } = required(this.members[member]);
    if (this.known > 0) checkpoint.restore();
    else {
      checkpoint.save();
      this.member = member;
      this.now = now;
      this.firstReadings = this.readings;
      this.replies = [];
    }
    this.calls = calls;
    this.asked = [];
    this.isCutShort = false;
    this.stop = -1;
    try {
      this.playOn(checkpoint.driver);
    } catch (error) {
      // An error that follows a guess may never happen. If it does, it will come again.
      if (this.asked.length > 0) return void (this.isCutShort = true);
      this.showWatchers();
      throw error;
    }
    return this.isCutShort ? undefined : this.steps;
  }

  call(method: AgentMethod, given: readonly unknown[], task?: TaskCall): Reply {
    const reply =
      this.replies[this.reached] ??
      this.ask(method, given, task) ??
      (task ? STILL_RUNNING : NOTHING);
    this.reached++;
    if (task) this.readings = readingsIn(reply);
    return reply;
  }

  hear(order: number, reply: Reply): void {
    if (this.stop >= 0) return;
    this.stop = order;
    while (this.replies.length > order) this.replies.pop();
    this.replies.push(reply);
  }

  settle(): boolean {
    const { asked, replies, known } = this;
    for (let at = known; at < replies.length; at++) asked[at - known]?.learn(replies[at]?.value);
    const isOver = this.stop < 0 && !this.isCutShort;
    if (isOver) this.showWatchers();
    this.known = isOver ? 0 : replies.length;
    return isOver;
  }

  release(turns: number): void {
    const { team } = this.episode;
    const drivers = this.members.map(({ checkpoint }) => checkpoint.driver);
    team.unprobed.release(drivers, turns);
    if (this.watched) team.release(this.watched, 0);
  }

  private playOn(driver: AgentDriver): void {
    this.readings = this.firstReadings;
    this.reached = 0;
    this.steps = [this.id];
    driver.play(this.now);
  }

  private showWatchers(): void {
    const driver = this.watched?.[this.member];
    if (driver) this.playOn(driver);
  }

  /** Adds a call to the request, and gives the guess at its answer. */
  private ask(method: AgentMethod, given: readonly unknown[], task?: TaskCall): Reply | undefined {
    this.isCutShort ||= this.asked.length === MOST_CALLS;
    if (this.isCutShort) return undefined;
    const guess = required(this.members[this.member]).guesses.of(method, this.reached, task);
    const form = guess.form();
    required(this.calls).add(this, form, given);
    this.asked.push(guess);
    if (form.guessed) this.replies.push(form.guessed);
    else this.isCutShort = true;
    return form.guessed;
  }
}
