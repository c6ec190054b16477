/** A call of an action's method, with the arguments that were worked out as it was planned. */
export type Step = () => unknown;

/**
 * A plan holds only numbers, so this numbers the steps that are in plans. Each action of a tree
 * holds one number at a time, which keeps memory level however long a game runs.
 */
export class Steps {
  private steps: Step[] = [];
  /** The latest number of each action, by its place. */
  private held: (number | undefined)[] = [];
  private free: number[] = [];
  /** An action that is halted and starts again within a turn may still have its old step in that turn's plan. */
  private readonly replaced: number[] = [];

  /** Numbers the step of the action at a place, instead of the one that it planned before. */
  add(place: number, step: Step): number {
    const before = this.held[place];
    if (before !== undefined) this.replaced.push(before);
    const number = this.free.pop() ?? this.steps.length;
    this.steps[number] = step;
    this.held[place] = number;
    return number;
  }

  carryOut(number: number): void {
    this.steps[number]!();
  }

  /** Between turns. */
  copy(): Steps {
    const copy = new Steps();
    copy.steps = this.steps.slice();
    copy.held = this.held.slice();
    copy.free = this.free.slice();
    return copy;
  }

  endTurn(): void {
    while (this.replaced.length > 0) this.free.push(this.replaced.pop()!);
  }
}
