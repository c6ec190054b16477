import { create } from 'zustand';

/** A request for the text pane to take the focus, which it meets as soon as Monaco has loaded. */
export const useCursorRequest = create<{ request?: { readonly offset?: number } }>(() => ({}));

export function focusText(offset?: number): void {
  useCursorRequest.setState({ request: { offset } });
}
