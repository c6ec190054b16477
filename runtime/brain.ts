import { InputError } from '#core/errors';
import type { RuntimeProgram } from '#core/formats/runtime/read';
import type { Entry } from '#core/tasks/blackboard';
import { STATUS_NAMES, TickError } from '#core/tasks/task';
import { listed } from '#core/wording';
import { AgentDriver } from '#core/worlds/agents/driver';
import type { SharedTree } from '#core/worlds/agents/shared-tree';
import { fromGame, isOfType, shownGiven, toGame, wanted } from '#core/worlds/agents/values';

import type { Linkable, RunnableTree } from './linkable.js';
import type { Brain, Status } from './types.js';

interface AgentOptions {
  readonly seed: number;
  readonly member: number;
  readonly name: string | undefined;
  readonly params: ReadonlyMap<string, number>;
}

/** Stands between a game and the engine: it keeps the time, and checks what the game asks for. */
export class AgentBrain implements Brain {
  program: RuntimeProgram;
  driver: AgentDriver;
  /** The time of the latest turn. */
  private now = 0;
  /** The latest turn whose time the game gave. Counting from there lets no rounding add up. */
  private timedTurn = 1;
  private timedAt = 0;
  /** Whether the agent's methods are being called, which may themselves ask for a halt. */
  private isPlaying = false;
  private deferred: 'halt' | 'reset' | undefined = undefined;
  /** The vars that a swap took away, which the game's code may still read and write. */
  private retired: ReadonlyMap<string, Entry> | undefined = undefined;

  constructor(
    private readonly linkable: Linkable,
    { program, tree }: RunnableTree,
    readonly agent: object,
    readonly options: AgentOptions,
  ) {
    this.program = program;
    this.driver = this.driverFor(tree);
  }

  get turn(): number {
    return this.driver.episode.turn;
  }

  tick(now?: number): Status {
    if (this.isPlaying) throw new InputError("An agent's methods cannot tick its own tree.");
    const { link } = this.linkable;
    return link ? link.tick(this, now) : this.play(now);
  }

  play(now: number | undefined): Status {
    const turn = this.turn + 1;
    if (now !== undefined) {
      if (!Number.isFinite(now) || now < this.now) {
        throw new InputError(
          `tick takes the game's time in milliseconds, which has reached ${this.now}, and not ${shownGiven(now)}.`,
        );
      }
      this.timedTurn = turn;
      this.timedAt = now;
    }
    this.now = this.timedAt + (turn - this.timedTurn) * this.program.vocabulary.turnMs;
    this.isPlaying = true;
    try {
      return STATUS_NAMES[this.driver.play(this.now)];
    } catch (error) {
      throw this.located(error);
    } finally {
      this.isPlaying = false;
      if (this.deferred) this.stop(this.deferred);
    }
  }

  get(name: string): unknown {
    return toGame(this.entryOf(name).value);
  }

  set(name: string, value: unknown): void {
    const entry = this.entryOf(name);
    if (isOfType(value, entry.type)) return entry.write(fromGame(value, entry.type));
    throw new InputError(
      `${name} holds ${wanted(entry.type)}, and cannot be ${shownGiven(value)}.`,
    );
  }

  halt(): void {
    if (this.isPlaying) this.deferred ??= 'halt';
    else this.stop('halt');
  }

  reset(): void {
    if (this.isPlaying) this.deferred = 'reset';
    else this.stop('reset');
  }

  /** It throws if the agent lacks a method that the tree calls. */
  driverFor(tree: SharedTree): AgentDriver {
    const driver = new AgentDriver(tree, this.agent);
    driver.begin(this.options.seed, this.options.member);
    return driver;
  }

  /** Goes on from the same turn and time with another tree. It is for between turns, after a halt. */
  swap(program: RuntimeProgram, driver: AgentDriver): void {
    this.retired = new Map([...(this.retired ?? []), ...this.driver.board.entries]);
    driver.episode.turn = this.turn;
    if (program.vocabulary.turnMs !== this.program.vocabulary.turnMs)
      [this.timedTurn, this.timedAt] = [Math.max(1, this.turn), this.now];
    [this.program, this.driver] = [program, driver];
  }

  private stop(how: 'halt' | 'reset'): void {
    this.deferred = how;
    this.isPlaying = true;
    try {
      this.driver.halt(this.now);
    } catch (error) {
      throw this.located(error);
    } finally {
      // A method that was told of the halt may have made it a reset.
      if (this.deferred === 'reset') {
        this.now = this.timedAt = 0;
        this.timedTurn = 1;
        this.driver.begin(this.options.seed, this.options.member);
      }
      this.isPlaying = false;
      this.deferred = undefined;
    }
  }

  private entryOf(name: string): Entry {
    const { entries } = this.driver.board;
    const entry = entries.get(name) ?? this.retired?.get(name);
    if (entry) return entry;
    const has = listed([...entries.keys()]) || 'none';
    throw new InputError(`The tree has no var called ${name}. It has ${has}.`);
  }

  /** An error of the game's own passes as it is. */
  private located(error: unknown): unknown {
    if (!(error instanceof TickError)) return error;
    return new InputError(`${this.program.sourceOf(error.node)}: ${error.message}`);
  }
}
