/** A world numbers its own actions from 1 to 15. */
export const WAIT = 0;

/** The target of an action that has none. */
export const NO_TARGET = -1;

/** Actions with their targets worked out, each a cell or some other small whole number. */
export class Plan {
  length = 0;
  /** How many have been carried out. */
  done = 0;
  private steps: Int32Array;

  constructor(capacity = 64) {
    this.steps = new Int32Array(capacity);
  }

  clear(): void {
    this.length = 0;
    this.done = 0;
  }

  add(action: number, target: number): void {
    if (this.length === this.steps.length) {
      const larger = new Int32Array(2 * this.length);
      larger.set(this.steps);
      this.steps = larger;
    }
    this.steps[this.length++] = (target << 4) | action;
  }

  /** Exchanges the actions of two plans, of which none has been carried out. */
  swap(other: Plan): void {
    const { steps, length } = this;
    this.steps = other.steps;
    this.length = other.length;
    other.steps = steps;
    other.length = length;
  }

  /** Takes over at most so many of the actions that another plan has still to carry out. */
  takeFrom(other: Plan, count: number): void {
    for (; count > 0 && other.done < other.length; count--)
      this.add(other.actionAt(other.done), other.targetAt(other.done++));
  }

  /** Gives a function that brings back the actions that are now still to be carried out. */
  save(): () => void {
    return this.done === this.length ? () => this.clear() : this.saveFrom(this.done);
  }

  /** Likewise for all of its actions, with those that have been carried out. */
  saveWhole(): () => void {
    return this.saveFrom(0);
  }

  private saveFrom(first: number): () => void {
    const [steps, done] = [this.steps.slice(first, this.length), this.done - first];
    return () => {
      this.clear();
      for (const step of steps) this.add(step & 15, step >> 4);
      this.done = done;
    };
  }

  actionAt(index: number): number {
    return this.steps[index]! & 15;
  }

  targetAt(index: number): number {
    return this.steps[index]! >> 4;
  }
}
