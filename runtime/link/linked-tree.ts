import { getOrInsert } from '#core/collections';
import { messageOf } from '#core/errors';
import { fingerprintOf } from '#core/live/fingerprint';
import { type Batch, LINK_LIMITS, type Orders, type Report } from '#core/live/protocol';
import type { Blackboard } from '#core/tasks/blackboard';
import type { Clock } from '#core/tasks/task';
import { shortened } from '#core/wording';
import type { AgentDriver } from '#core/worlds/agents/driver';

import type { AgentBrain } from '../brain.js';
import type { Linkable, LoadedFile, ProbeMaker, RunnableTree } from '../linkable.js';
import type { Status } from '../types.js';
import { randomId } from './platform.js';
import { type Listing, Roster } from './roster.js';
import { carryVars } from './vars.js';
import { Watch } from './watch.js';

/** The file that the game loaded, or one that the studio sent. */
interface Version extends LoadedFile {
  readonly fingerprint: string;
}

/** A version, bound to one agent. */
interface Binding extends RunnableTree {
  readonly version: Version;
  readonly driver: AgentDriver;
}

interface LinkedAgent extends Listing {
  /** The last version that it was offered, whether or not it could take it. */
  offered?: Version;
  /** What it takes up on its next turn. */
  next?: Binding;
  running?: Binding;
}

const messageFor = (error: unknown): string => shortened(messageOf(error), LINK_LIMITS.message);

/** Plays the turns of a tree's agents, so as to record one of them and to swap edits in. */
export class LinkedTree {
  private readonly id = randomId();
  private readonly roster = new Roster<LinkedAgent>((listing) => listing);
  private readonly clocks = new WeakMap<Blackboard, Clock>();
  private readonly original: Version;
  private latest: Version;
  private wanted: number | undefined;
  private watch: Watch | undefined;
  /** Whom that watches. */
  private subject: Omit<Batch, 'frames'> | undefined;
  private answer: Report['answer'];
  private notice: string | undefined;

  constructor(private readonly linkable: Linkable) {
    this.latest = this.original = this.versionOf(linkable.file);
  }

  get isWatched(): boolean {
    return this.wanted !== undefined;
  }

  tick(brain: AgentBrain, now: number | undefined): Status {
    const agent = this.roster.ticked(brain);
    if (agent.offered !== this.latest) this.offerLatest(brain, agent);
    if (agent.next) this.swap(brain, agent, agent.next);
    const watch = agent.id === this.wanted ? this.watchOf(agent) : undefined;
    if (!watch) return brain.play(now);
    let error: string | undefined;
    try {
      return brain.play(now);
    } catch (thrown) {
      error = messageFor(thrown);
      throw thrown;
    } finally {
      watch.endTurn(error);
    }
  }

  report(): Report {
    const { id, latest, subject, answer, notice, roster } = this;
    const frames = this.watch?.take() ?? [];
    this.answer = undefined;
    return {
      id,
      file: shortened(latest.file.file, LINK_LIMITS.message),
      fingerprint: latest.fingerprint,
      agents: roster.takeChangedList(),
      count: roster.present.size,
      batch: subject && frames.length > 0 ? { ...subject, frames } : undefined,
      answer,
      notice,
    };
  }

  /** Follows each exchange, which has no orders if the studio was not there. */
  obey(orders: Orders | undefined, waitedMs: number): void {
    this.roster.age(waitedMs);
    if (!orders || orders.wantsAgents) this.roster.hasChanged = true;
    if (orders?.watch !== this.wanted) this.stopWatching();
    this.wanted = orders?.watch;
    if (orders?.edit)
      this.answer = { edit: orders.edit.id, refusal: this.refusalOf(orders.edit.text) };
  }

  /** Takes an edit if every agent can run it, and otherwise changes nothing. */
  private refusalOf(text: string): string | undefined {
    let name: string | undefined;
    try {
      const version = this.versionOf(text);
      const bindings = Array.from(this.roster.present, ([brain, agent]) => {
        name = agent.name;
        return [agent, bind(brain, version)] as const;
      });
      for (const [agent, binding] of bindings) [agent.offered, agent.next] = [version, binding];
      [this.latest, this.notice] = [version, undefined];
      return undefined;
    } catch (error) {
      return messageFor(name === undefined ? error : `${name}: ${messageOf(error)}`);
    }
  }

  /** For an agent that was not there when the latest version came. */
  private offerLatest(brain: AgentBrain, agent: LinkedAgent): void {
    agent.offered = this.latest;
    try {
      agent.next = bind(brain, this.latest);
    } catch (error) {
      this.notice = messageFor(`${agent.name} runs an older tree. ${messageOf(error)}`);
      if (!agent.running && !agent.next) agent.next = bind(brain, this.original);
    }
  }

  /** It waits for the agent's turn, since a halt calls methods, which a game expects only then. */
  private swap(brain: AgentBrain, agent: LinkedAgent, next: Binding): void {
    [agent.running, agent.next] = [next, undefined];
    try {
      brain.halt();
    } finally {
      carryVars(brain, next.driver.board);
      brain.swap(next.program, next.driver);
    }
  }

  private watchOf({ id, running }: LinkedAgent): Watch | undefined {
    if (!running || this.watch?.driver === running.driver) return this.watch;
    const { driver, version, program, tree } = running;
    this.stopWatching();
    const member = program.trees.indexOf(tree.root);
    this.subject = { agent: id, fingerprint: version.fingerprint, member };
    return (this.watch = new Watch(driver, running, this.clocks.get(driver.board)));
  }

  private stopWatching(): void {
    this.watch?.stop();
    this.watch = undefined;
  }

  private versionOf(exported: unknown): Version {
    const loaded = this.linkable.load(exported, this.probeOf);
    return { ...loaded, fingerprint: fingerprintOf(loaded.file) };
  }

  /** Every agent is ready to be traced, so that choosing one does not disturb what it is doing. */
  private readonly probeOf: ProbeMaker = ({ trees }) => ({
    trees,
    attach: ({ clock }, board) => void this.clocks.set(board, clock),
    wrap: (node, evaluate, vars) => {
      let traced: WeakMap<Watch, typeof evaluate> | undefined;
      return (me) => {
        const { watch } = this;
        if (watch?.driver !== me) return evaluate(me);
        traced ??= new WeakMap();
        return getOrInsert(traced, watch, () => watch.tracer.wrap(node, evaluate, vars))(me);
      };
    },
  });
}

function bind(brain: AgentBrain, version: Version): Binding {
  const runnable = version.treeFor(brain.options.member, brain.options.params);
  return { ...runnable, version, driver: brain.driverFor(runnable.tree) };
}
