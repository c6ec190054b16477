import { create } from 'zustand';

/** Set while the text has the focus, for a command that must not load Monaco itself. */
export const focusedText: { selectAll?: () => void } = {};

/** A request for the text pane to take the focus, which it meets as soon as Monaco has loaded. */
export const useCursorRequest = create<{ request?: { readonly offset?: number } }>(() => ({}));

export function focusText(offset?: number): void {
  useCursorRequest.setState({ request: { offset } });
}
