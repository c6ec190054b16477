import type { Whereabouts } from '#core/worlds/own/simulation';

import { located } from './errors';
import type { WorldFiles } from './sources';

/** A run plays millions of turns, and a line for each would bury all else. */
const MOST_LINES = 20;

/** Where a simulator's own output goes: to a recording, or else to our standard error. */
export class Printing {
  private listener: ((text: string) => void) | undefined;
  private lines = 0;

  constructor(
    private readonly world: WorldFiles,
    private readonly write: (text: string) => void,
  ) {}

  /** `where` is asked only if the line is to be shown, since a stack is slow to take. */
  print(text: string, where: () => Whereabouts): void {
    if (this.listener) return this.listener(text);
    if (++this.lines <= MOST_LINES) this.write(located(this.world, text, where()));
    if (this.lines === MOST_LINES + 1)
      this.write(
        'The simulator prints more, which is left out. A replay shows all that its episode prints.',
      );
  }

  listening<T>(listener: (text: string) => void, work: () => T): T {
    this.listener = listener;
    try {
      return work();
    } finally {
      this.listener = undefined;
    }
  }
}
