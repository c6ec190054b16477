export function graphElement(): HTMLElement | null {
  return document.querySelector<HTMLElement>('[data-graph]');
}

/** Gives the graph the keyboard, once whatever is being rendered now is on screen. */
export function focusGraph(): void {
  requestAnimationFrame(() => graphElement()?.focus());
}

/** Where the node that starts at `offset` is drawn, if it is. */
export function elementOfSite(offset: number): Element | null {
  return (
    graphElement()?.querySelector(`.card[data-site="${offset}"], .pill[data-site="${offset}"]`) ??
    null
  );
}
