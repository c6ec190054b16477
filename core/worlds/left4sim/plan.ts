/** The actions that take a turn, numbered as in `ACTION_NAMES`. */
export const WAIT = 0;
export const GO_TO = 1;
export const ATTACK = 2;
export const AVOID = 3;
export const FACE = 4;
export const LOOK_LEFT = 5;
export const LOOK_RIGHT = 6;
export const SHARE_MAP = 7;

/** The target of an action that has none. */
export const NO_TARGET = -1;

/** Actions with their targets worked out: a cell, or for ShareMap an ally's place in the team. */
export class Plan {
  length = 0;
  /** How many have been carried out. */
  done = 0;
  private steps = new Int32Array(64);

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
    this.steps[this.length++] = (target << 3) | action;
  }

  actionAt(index: number): number {
    return this.steps[index]! & 7;
  }

  targetAt(index: number): number {
    return this.steps[index]! >> 3;
  }
}
