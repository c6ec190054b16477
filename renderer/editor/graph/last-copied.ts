import type { Clipping } from '#core/language/edits/clipboard';

/*
 * The clipboard holds only the subtree, which is what other programs want. Its declarations wait in
 * the browser's storage, where another tab finds them too, and so does this one after a reload.
 */

const TEXT_KEY = 'espalier-copied-text';
const DECLARATIONS_KEY = 'espalier-copied-declarations';

let unstored: Clipping | undefined;

export function remember(clipping: Required<Clipping>): void {
  unstored = undefined;
  localStorage.removeItem(TEXT_KEY);
  try {
    localStorage.setItem(DECLARATIONS_KEY, clipping.declarations);
    localStorage.setItem(TEXT_KEY, clipping.text);
  } catch {
    // A subtree can be larger than the storage.
    localStorage.removeItem(DECLARATIONS_KEY);
    unstored = clipping;
  }
}

/** The clipboard's text, with its declarations if it was copied from a graph. */
export function clippingOf(pasted: string): Clipping {
  const text = pasted.replaceAll('\r\n', '\n');
  if (localStorage.getItem(TEXT_KEY) === text)
    return { text, declarations: localStorage.getItem(DECLARATIONS_KEY) ?? '' };
  return unstored?.text === text ? unstored : { text };
}
