/** A clock, in milliseconds, that stands still while it is held. */
export class Stopwatch {
  private heldSince: number | undefined;
  private lost = 0;

  constructor(private readonly now = (): number => performance.now()) {}

  read(): number {
    return (this.heldSince ?? this.now()) - this.lost;
  }

  hold(isHeld: boolean): void {
    if (isHeld) this.heldSince ??= this.now();
    else if (this.heldSince !== undefined) {
      this.lost += this.now() - this.heldSince;
      this.heldSince = undefined;
    }
  }
}
