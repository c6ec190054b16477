import { getOrInsert } from '#core/collections';
import type { AgentMethod } from '#core/worlds/own/answers';

import type { CallForm } from './calls';
import type { Reply, TaskCall } from './remote-agent';

const MOST_CONFIDENCE = 2;
const FIRST_GUESSES = { task: 'RUNNING', can: true, halt: null, reading: null, action: null };

/** JSON would change the other numbers, and one of the world's own values may differ within. */
function canBeGuessed(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  return value === null || typeof value !== 'object';
}

/** What one call is likely to answer, from what it has answered. A habit outlasts one exception. */
export class Guess {
  private usual: Reply;
  private confidence = 0;
  /** With only a few answers to choose from, even a doubtful guess is often right. */
  private readonly isAlwaysMade: boolean;
  private latest: CallForm | undefined = undefined;

  constructor(
    private readonly method: AgentMethod,
    private readonly order: number,
    private readonly task: TaskCall | undefined,
  ) {
    const isCondition = method.fn.type === 'condition';
    this.isAlwaysMade = isCondition || method.role !== 'reading';
    this.usual = { value: isCondition ? false : FIRST_GUESSES[method.role] };
  }

  /** How to ask for the call now. It has no guess if one would most likely be wasted. */
  form(): CallForm {
    const guessed = this.isAlwaysMade || this.confidence > 0 ? this.usual : undefined;
    if (this.latest && this.latest.guessed === guessed) return this.latest;
    const { method, order, task } = this;
    const heading = { name: method.name, task, guess: guessed?.value };
    return (this.latest = { order, heading, guessed, key: order + JSON.stringify(heading) });
  }

  learn(answer: unknown): void {
    const value = answer ?? null;
    if (value === this.usual.value)
      this.confidence = Math.min(MOST_CONFIDENCE, this.confidence + 1);
    else if (this.confidence > 0) this.confidence--;
    else if (canBeGuessed(value)) this.usual = { value };
  }
}

/** One member's guesses. A tree tends to repeat itself, so a call is known by its order in the turn. */
export class Guesses {
  private readonly byMethod = new Map<AgentMethod, (Guess | undefined)[][]>();

  of(method: AgentMethod, order: number, task: TaskCall | undefined): Guess {
    const byOrder = getOrInsert(this.byMethod, method, () => []);
    const use = task ? 2 * task.place + Number(task.isStarting) : 0;
    return ((byOrder[order] ??= [])[use] ??= new Guess(method, order, task));
  }
}
