import { useEffect, useEffectEvent } from 'react';
import { flushSync } from 'react-dom';

const commits = new Set<() => void>();

/** For a field whose text takes effect only as it is left, while it holds text that has not. */
export function usePendingField(isPending: boolean, commit: () => void): void {
  const commitLatest = useEffectEvent(commit);
  useEffect(() => {
    if (!isPending) return undefined;
    const own = (): void => commitLatest();
    commits.add(own);
    return () => void commits.delete(own);
  }, [isPending]);
}

/**
 * Takes what is being typed, as leaving its field would. A shortcut, a native menu and the closing
 * of the window all act without moving the focus.
 */
export function commitPendingFields(): void {
  // Rendered at once, or a blur that follows would commit the same text again.
  for (const commit of commits) flushSync(commit);
}
