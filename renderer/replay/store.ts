import { create } from 'zustand';

/** The episode that a document's replay shows. Each request is a new object, and starts it afresh. */
export interface Watching {
  /** Its place in the test's list, from 0. */
  readonly episode: number;
  /** The turn at which it opens, paused. With none, it plays from the start. */
  readonly turn?: number;
}

const useReplays = create<Readonly<Record<string, Watching | undefined>>>(() => ({}));

export function useWatching(documentId: string): Watching | undefined {
  return useReplays((replays) => replays[documentId]);
}

export function watch(documentId: string, watching: Watching | undefined): void {
  useReplays.setState({ [documentId]: watching });
}
