import { setTimeout as delay } from 'node:timers/promises';

import { getOrInsert } from '#core/collections';
import { InputError, messageOf } from '#core/errors';
import type { PublisherAddress } from '#core/monitor/address';
import { type MonitorNews, type Observation, UNARMED } from '#core/monitor/news';

import { Connection, unlessRefusal } from './connection';
import { Hooks, keepDisabled, type OwnHooks } from './hooks';
import { Observer } from './observer';

/** With the 1,000 transitions that a publisher keeps, this follows some 40,000 a second. */
const POLL_MS = 20;
const NEWS_MS = 100;
/** Past so many transitions and values that the page has yet to take, the publisher is left to drop its own. */
const MOST_WAITING = 10_000;
const RETRY_MS = 250;
/** A page that is cut off, or a machine that sleeps, closes nothing. So the page must keep answering. */
const LEASE_MS = 5000;

const HOOKS_LEFT =
  'The connection broke while hooks were set, so the monitor is disarmed. The program disables them after 5 s of silence, and they are removed if it answers again.';

const HOOKS_FOUND =
  'The program has disabled hooks that another client left, and they stay disabled. To clear them, arm the monitor and remove all.';

function sizeOf(observations: readonly Observation[]): number {
  const entriesOf = (each: Observation): readonly unknown[] =>
    'transitions' in each ? each.transitions : 'vars' in each ? each.vars : each.statuses;
  return observations.reduce((size, each) => size + 1 + entriesOf(each).length, 0);
}

/** Watches one address until it is stopped, and connects again whenever it must. */
export class Session {
  private readonly stopping = new AbortController();
  private readonly running: Promise<void>;
  private observer: Observer | undefined;
  private current: Hooks | undefined;
  private connecting: Connection | undefined;
  private acknowledged = Date.now();
  private isPageReady = true;
  private warning: string | undefined;

  /** `ownHooks` has those of each run of a program, by its uuid. */
  constructor(
    private readonly address: PublisherAddress,
    private readonly ownHooks: Map<string, OwnHooks>,
    private readonly tell: (news: MonitorNews) => void,
  ) {
    this.running = this.run();
  }

  get hooks(): Hooks {
    if (!this.current) throw new InputError('The monitor is not connected.');
    return this.current;
  }

  /** The page has taken the last observations, and so is still there. */
  acknowledge(): void {
    this.acknowledged = Date.now();
    this.isPageReady = true;
  }

  /** Resolves when the program is as it was found, or cannot be reached. */
  stop(): Promise<void> {
    this.stopping.abort();
    this.connecting?.close();
    return this.running;
  }

  private get isStopped(): boolean {
    return this.stopping.signal.aborted;
  }

  private rest(milliseconds: number): Promise<void> {
    return delay(milliseconds, undefined, { signal: this.stopping.signal }).catch(() => undefined);
  }

  private warn(warning: string): void {
    if (warning !== this.warning) this.tell({ warning });
    this.warning = warning;
  }

  private async run(): Promise<void> {
    let told: string | undefined;
    while (!this.isStopped) {
      let connection: Connection | undefined;
      try {
        connection = new Connection(this.address);
        // oxlint-disable-next-line no-await-in-loop -- one connection follows another
        await this.watch(connection, () => (told = undefined));
      } catch (error) {
        const waiting = messageOf(error);
        if (waiting !== told && !this.isStopped) this.tell({ waiting });
        told = waiting;
      } finally {
        connection?.close();
      }
      // oxlint-disable-next-line no-await-in-loop -- likewise
      await this.rest(RETRY_MS);
    }
  }

  private async watch(connection: Connection, onConnected: () => void): Promise<void> {
    this.connecting = connection;
    const disabled = (await keepDisabled(connection).catch(unlessRefusal)) ?? [];
    const xml = String(await connection.ask('tree').finally(() => (this.connecting = undefined)));
    const known = this.observer?.tree.xml === xml ? this.observer : undefined;
    const observer = known ?? new Observer(xml, (warning) => this.warn(warning));
    const own = getOrInsert(this.ownHooks, connection.uuid, (): OwnHooks => new Map());
    const hooks = new Hooks(connection, observer.tree, own, (control) => {
      if (this.current === hooks) this.tell({ control });
    });
    try {
      const isAnyForeign = disabled.some((uid) => !own.has(uid));
      // A broken connection may have left some of ours.
      await hooks.disarm();
      const observe = await observer.begin(connection);
      [this.observer, this.current, this.warning] = [observer, hooks, undefined];
      onConnected();
      this.tell({ connected: known ? 'again' : { xml, start: observer.start } });
      if (isAnyForeign) this.warn(HOOKS_FOUND);
      await this.poll(connection, observe, hooks);
    } finally {
      this.current = undefined;
      await this.leave(connection, hooks).catch(() => undefined);
      hooks.close();
      this.tell({ control: UNARMED });
      if (own.size > 0) this.warn(HOOKS_LEFT);
      else this.ownHooks.delete(connection.uuid);
    }
  }

  private async poll(
    connection: Connection,
    observe: () => Promise<Observation[]>,
    hooks: Hooks,
  ): Promise<void> {
    const observations: Observation[] = [];
    let due = 0;
    try {
      /* oxlint-disable no-await-in-loop -- each poll follows the last */
      while (!this.isStopped) {
        const danger = hooks.armed && this.dangerTo(hooks);
        if (danger) {
          await hooks.disarm();
          this.tell({ warning: `The monitor disarmed itself, because ${danger}.` });
        }
        if (sizeOf(observations) < MOST_WAITING) observations.push(...(await observe()));
        // Any request shows that the program is there, and keeps its hooks enabled.
        else await connection.ask('statuses');
        if (this.isPageReady && performance.now() >= due) {
          this.isPageReady = false;
          this.tell({ observations: observations.splice(0) });
          due = performance.now() + NEWS_MS;
        }
        await this.rest(POLL_MS);
      }
      /* oxlint-enable no-await-in-loop */
    } finally {
      // The last moments before a crash matter most.
      if (observations.length > 0) this.tell({ observations });
    }
  }

  private dangerTo(hooks: Hooks): string | undefined {
    if (hooks.isDeaf) return "the program's breakpoints could no longer be heard";
    return Date.now() - this.acknowledged > LEASE_MS ? 'this window stopped answering' : undefined;
  }

  private async leave(connection: Connection, hooks: Hooks): Promise<void> {
    await hooks.disarm();
    await connection.ask('recording', 'stop').catch(unlessRefusal);
  }
}
