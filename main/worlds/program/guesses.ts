import { getOrInsert } from '#core/collections';
import type { AgentMethod } from '#core/worlds/own/answers';

import { type CallForm, callForm } from './calls';
import type { TaskCall } from './remote-agent';

const MOST_CONFIDENCE = 2;
const FIRST_GUESSES = { task: 'RUNNING', can: true, halt: null, reading: null, action: null };

/** JSON would change the other numbers, and one of the world's own values may differ within. */
function canBeGuessed(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  return value === null || typeof value !== 'object';
}

/** What one call is likely to answer, from what it has answered. A habit outlasts one exception. */
export class Guess {
  private usual: unknown;
  private confidence = 0;
  /** With only a few answers to choose from, even a doubtful guess is often right. */
  private readonly isAlwaysMade: boolean;
  private latest: CallForm | undefined = undefined;

  constructor(
    readonly method: AgentMethod,
    private readonly order: number,
    private readonly task: TaskCall | undefined,
    readonly use: number,
  ) {
    const isCondition = method.fn.type === 'condition';
    this.isAlwaysMade = isCondition || method.role !== 'reading';
    this.usual = isCondition ? false : FIRST_GUESSES[method.role];
  }

  /** How to ask for the call now. It has no guess if one would most likely be wasted. */
  form(): CallForm {
    const guess = this.isAlwaysMade || this.confidence > 0 ? this.usual : undefined;
    if (this.latest && this.latest.heading.guess === guess) return this.latest;
    return (this.latest = callForm(this.order, { name: this.method.name, task: this.task, guess }));
  }

  learn(answer: unknown): void {
    const value = answer ?? null;
    if (value === this.usual) this.confidence = Math.min(MOST_CONFIDENCE, this.confidence + 1);
    else if (this.confidence > 0) this.confidence--;
    else if (canBeGuessed(value)) this.usual = value;
  }
}

/** One member's guesses. A tree tends to repeat itself, so a call is known by its order in the turn. */
export class Guesses {
  private readonly byMethod = new Map<AgentMethod, (Guess | undefined)[][]>();
  /** By order. With hundreds of episodes under way, each step of a look-up is a wait for memory. */
  private readonly latest: (Guess | undefined)[] = [];

  of(method: AgentMethod, order: number, task: TaskCall | undefined): Guess {
    const use = task ? 2 * task.place + Number(task.isStarting) : 0;
    const latest = this.latest[order];
    if (latest?.method === method && latest.use === use) return latest;
    const byUse = (getOrInsert(this.byMethod, method, () => [])[order] ??= []);
    return (this.latest[order] = byUse[use] ??= new Guess(method, order, task, use));
  }
}
