/** Lets a fixed number through at a time. Those who are urgent go first, and the rest in turn. */
export class Gate {
  private readonly urgent: (() => void)[] = [];
  private readonly patient: (() => void)[] = [];

  constructor(private room: number) {}

  async enter(urgent: boolean): Promise<void> {
    if (this.room > 0) this.room--;
    else await new Promise<void>((admit) => (urgent ? this.urgent : this.patient).push(admit));
  }

  leave(): void {
    const admit = this.urgent.shift() ?? this.patient.shift();
    if (admit) admit();
    else this.room++;
  }
}
