import type { Clipping } from '#core/language/edits/clipboard';

/*
 * The clipboard holds only the copied text, which is what other programs want. Its declarations wait
 * in the browser's storage, where another tab finds them too, and so does this one after a reload.
 */

const KEY = 'espalier-copied';

/** `from` is the id of the document that it was copied from. */
type Copied = Clipping & { readonly from?: string };

let unstored: Copied | undefined;

export function remember(from: string, clipping: Required<Clipping>): void {
  unstored = undefined;
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...clipping, from }));
  } catch {
    // A subtree can be larger than the storage.
    localStorage.removeItem(KEY);
    unstored = { ...clipping, from };
  }
}

/** The clipboard's text, with its declarations if it was copied in Espalier. */
export function clippingOf(pasted: string): Copied {
  const text = pasted.replaceAll('\r\n', '\n');
  const stored = JSON.parse(localStorage.getItem(KEY) ?? 'null') as Copied | null;
  return [stored, unstored].find((each) => each?.text === text) ?? { text };
}
