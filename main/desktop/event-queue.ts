import type { HostEvent } from '../service/host';

/** Keeps each event until the window takes it, so that none is lost while the page loads. */
export class EventQueue {
  private readonly waiting: HostEvent[] = [];
  private readonly sleepers = new Set<() => void>();

  push(event: HostEvent): void {
    this.waiting.push(event);
    this.wake();
  }

  async *take(signal: AbortSignal | undefined): AsyncGenerator<HostEvent, void> {
    signal?.addEventListener('abort', () => this.wake(), { once: true });
    while (!signal?.aborted) {
      const event = this.waiting.shift();
      if (event) yield event;
      else await new Promise<void>((resolve) => this.sleepers.add(resolve));
    }
  }

  private wake(): void {
    for (const resume of this.sleepers) resume();
    this.sleepers.clear();
  }
}
