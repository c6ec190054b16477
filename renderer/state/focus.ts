import { create } from 'zustand';

/* Commands and panes pass the keyboard between the graph and the text, without knowing either. */

export const GRAPH = '[data-graph]';

export function graphElement(): HTMLElement | null {
  return document.querySelector<HTMLElement>(GRAPH);
}

/** Gives the graph the keyboard at once, so that no key is lost, and again when whatever is being rendered is on screen. */
export function focusGraph(): void {
  graphElement()?.focus();
  requestAnimationFrame(() => graphElement()?.focus());
}

/** A request for the text pane to take the focus, which it meets as soon as Monaco has loaded. */
export const useCursorRequest = create<{ request?: { readonly offset?: number } }>(() => ({}));

export function focusText(offset?: number): void {
  useCursorRequest.setState({ request: { offset } });
}
