import { z } from 'zod';

import { InputError } from '#core/errors';
import type { Control, HookKind, Substitute } from '#core/monitor/news';
import type { RunningTree } from '#core/monitor/running-tree';

import { Announcements, type Connection, unlessRefusal } from './connection';

/** A hook's `position`, which is otherwise after the tick. */
const BEFORE_TICK = 0;
const MODES = { breakpoint: 0, replace: 1 } as const;
/** The result by which a hook lets its node be ticked as usual. */
const NO_RESULT = 'SKIPPED';

const Listed = z.array(z.object({ uid: z.int(), enabled: z.boolean() }));

async function hooksOf(connection: Connection): Promise<z.infer<typeof Listed>> {
  return Listed.parse(JSON.parse(String(await connection.ask('listHooks')) || '[]'));
}

/** The publisher looks for a client every 10 ms, on a thread that a busy machine may delay. */
const WAKING_MS = 250;

/**
 * A publisher disables the hooks of a client that has gone silent, and enables them again soon after the
 * next request from anyone. So this is a connection's first request, and it keeps them as it found them.
 * It gives the nodes that have such a hook.
 */
export async function keepDisabled(connection: Connection): Promise<number[]> {
  const listed = await hooksOf(connection);
  if (listed.length === 0 || listed.some(({ enabled }) => enabled)) return [];
  for (const end = performance.now() + WAKING_MS; performance.now() < end;)
    // oxlint-disable-next-line no-await-in-loop -- without a pause, so that they wake for one exchange at most
    await connection.ask('disableAllHooks');
  return listed.map(({ uid }) => uid);
}

/** The nodes that have a hook of ours. It outlasts a connection, so that the next can remove them. */
export type OwnHooks = Map<number, HookKind>;

/** All that changes a program, over one connection. Until it is armed, it only removes what we left. */
export class Hooks {
  private isArmed = false;
  private pausedAt: number | undefined;
  private foreign = new Set<number>();
  /** An announcement can arrive after its hook has been removed. */
  private readonly everOwn: Set<number>;
  private announcements: Announcements;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    private readonly tree: RunningTree,
    private readonly own: OwnHooks,
    private readonly onChange: (control: Control) => void,
  ) {
    this.everOwn = new Set(own.keys());
    this.announcements = this.listen();
  }

  get armed(): boolean {
    return this.isArmed;
  }

  /** Without its announcements, the program could wait at a breakpoint and nobody would know. */
  get isDeaf(): boolean {
    return !this.announcements.isOpen;
  }

  arm(): Promise<void> {
    return this.inTurn(async () => {
      await this.announcements.opened;
      if (this.isDeaf) await (this.announcements = this.listen(this.announcements)).opened;
      if (this.isDeaf) {
        const port = this.connection.address.port + 1;
        throw new InputError(
          `Port ${port}, on which the program announces its breakpoints, cannot be reached.`,
        );
      }
      const listed = await hooksOf(this.connection);
      this.foreign = new Set(listed.map(({ uid }) => uid).filter((uid) => !this.own.has(uid)));
      this.isArmed = true;
    });
  }

  /** Removes ours, which releases a program that waits at one. Other clients' stay. */
  disarm(): Promise<void> {
    return this.inTurn(async () => {
      this.isArmed = false;
      await this.remove([...this.own.keys()]);
    });
  }

  /** Without a kind, it removes them. */
  set(uids: readonly number[], kind: HookKind | undefined): Promise<void> {
    return this.whileArmed(() => (kind ? this.insert(uids, kind) : this.remove(uids)));
  }

  /** Lets the program go on, by ticking the node or by giving a result in its place this once. */
  resume(result: Substitute | undefined): Promise<void> {
    return this.whileArmed(async () => {
      const uid = this.pausedAt;
      // The library would remember it, and pass the next breakpoint.
      if (uid === undefined) throw new InputError('The program is not paused.');
      this.pausedAt = undefined;
      const unlock = {
        uid,
        position: BEFORE_TICK,
        desired_status: result?.toUpperCase() ?? NO_RESULT,
        remove_when_done: false,
      };
      await this.connection.ask('unlock', JSON.stringify(unlock));
    });
  }

  /** Other clients' too. */
  removeAll(): Promise<void> {
    return this.whileArmed(async () => {
      await this.connection.ask('removeAllHooks');
      for (const uid of this.foreign) this.everOwn.add(uid);
      this.own.clear();
      this.foreign.clear();
      this.pausedAt = undefined;
    });
  }

  close(): void {
    this.announcements.close();
  }

  private async insert(uids: readonly number[], kind: HookKind): Promise<void> {
    const { own } = this;
    if (uids.some((uid) => !this.tree.byUid.has(uid)))
      throw new InputError('The program has no such node.');
    const isBreakpoint = kind === 'breakpoint';
    // The library announces both kinds alike, so a late substitute would pass for a pause.
    if (isBreakpoint && uids.some((uid) => (own.get(uid) ?? kind) !== kind))
      throw new InputError('Remove the substituted result first.');
    // They are noted first, since the program may reach one before it answers, or may never answer.
    for (const uid of uids) {
      own.set(uid, kind);
      this.everOwn.add(uid);
      this.foreign.delete(uid);
      if (!isBreakpoint && uid === this.pausedAt) this.pausedAt = undefined;
    }
    const hooks = uids.map((uid) => ({
      uid,
      enabled: true,
      once: false,
      position: BEFORE_TICK,
      mode: isBreakpoint ? MODES.breakpoint : MODES.replace,
      desired_status: isBreakpoint ? NO_RESULT : kind.toUpperCase(),
    }));
    await this.connection.ask('insertHook', JSON.stringify(hooks));
  }

  private async remove(uids: readonly number[]): Promise<void> {
    // Whichever may hold the program goes last, so that it meets none of the others.
    const rankOf = (uid: number): number =>
      Number(this.own.get(uid) === 'breakpoint') + Number(uid === this.pausedAt);
    const ours = uids.filter((uid) => this.own.has(uid)).toSorted((a, b) => rankOf(a) - rankOf(b));
    const removals = ours.map(async (uid) => {
      // A refusal means that it has gone already.
      await this.connection
        .ask('removeHook', JSON.stringify({ uid, position: BEFORE_TICK }))
        .catch(unlessRefusal);
      this.own.delete(uid);
      if (uid === this.pausedAt) this.pausedAt = undefined;
    });
    await Promise.all(removals);
  }

  private listen(inPlaceOf?: Announcements): Announcements {
    inPlaceOf?.close();
    return new Announcements(this.connection.address, (uid) => {
      if (this.own.get(uid) === 'breakpoint') this.pausedAt = uid;
      else if (this.everOwn.has(uid) || this.foreign.has(uid) || !this.tree.byUid.has(uid)) return;
      else this.foreign.add(uid);
      this.report();
    });
  }

  private whileArmed(work: () => Promise<void>): Promise<void> {
    return this.inTurn(() => {
      if (!this.isArmed) throw new InputError('Arm the monitor first.');
      return work();
    });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work).finally(() => this.report());
    this.queue = done.catch(() => undefined);
    return done;
  }

  private report(): void {
    const { isArmed, pausedAt } = this;
    const foreign = [...this.foreign].filter((uid) => this.tree.byUid.has(uid));
    this.onChange({ isArmed, pausedAt, hooks: [...this.own], foreign });
  }
}
