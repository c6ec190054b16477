/** Lets only so many through at a time. Those who are urgent go first, and the rest in turn. */
export class PrioritySemaphore {
  private readonly urgent: (() => void)[] = [];
  private readonly patient: (() => void)[] = [];
  private reservations = 0;

  constructor(private room: number) {}

  /**
   * Keeps all room for the urgent until the function that it gives is called. Someone who enters
   * again and again is not waiting in between, and would lose any room that came free just then.
   */
  reserve(): () => void {
    this.reservations++;
    return () => {
      this.reservations--;
      this.admit();
    };
  }

  enter(urgent: boolean): Promise<void> {
    return new Promise((resolve) => {
      (urgent ? this.urgent : this.patient).push(resolve);
      this.admit();
    });
  }

  leave(): void {
    this.widen(1);
  }

  /** Lets more through at a time, or fewer if `places` is negative. */
  widen(places: number): void {
    this.room += places;
    this.admit();
  }

  private admit(): void {
    for (; this.room > 0; this.room--) {
      const next =
        this.urgent.shift() ?? (this.reservations > 0 ? undefined : this.patient.shift());
      if (!next) return;
      next();
    }
  }
}
