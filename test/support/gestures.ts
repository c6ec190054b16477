import { required } from '#core/errors';
import { outlineOf } from '#core/language/edits/outline';
import type { Change } from '#core/language/edits/text-edit';
import { verified } from '#core/language/edits/verify';

import { parse } from './language';

/**
 * The text after a gesture. In `marked`, ^ stands before the node that the gesture is on, and ~ before
 * a second one.
 */
export function after(marked: string, gesture: (document, site, other) => Change, others = {}) {
  const document = parse(marked.replaceAll(/[\^~]/g, ''), others);
  const siteAt = (mark: string, other: string) =>
    marked.includes(mark)
      ? required(outlineOf(document).startingAt(marked.replace(other, '').indexOf(mark)))
      : undefined;
  const change = gesture(document, siteAt('^', '~'), siteAt('~', '^'));
  return verified(document, change, (text) => parse(text, others)).source.text;
}
