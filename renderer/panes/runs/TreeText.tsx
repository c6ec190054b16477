import type { ReactNode } from 'react';

import { decimalValue } from '#core/language/syntax/syntax';
import type { Vocabulary } from '#core/language/vocabulary/vocabulary';

const LONGEST_SHOWN = 20_000;
/** In characters: how much further in a wrapped line goes on, and the furthest that leaves it room. */
const HANG = { step: 4, most: 28 };

/** A tree to read but not edit, coloured by type. */
export function TreeText({
  text,
  vocabulary,
}: {
  readonly text: string;
  readonly vocabulary: Vocabulary;
}): ReactNode {
  const typeOf = (word: string): string | undefined => {
    if (word === 'true' || word === 'false') return 'condition';
    if (decimalValue(word) !== undefined) return 'number';
    return vocabulary.find(word)?.type ?? (/^[^\s();]/.test(word) ? 'other' : undefined);
  };
  return (
    <pre className="tree-text code" aria-label="Tree" tabIndex={0}>
      {[...text.slice(0, LONGEST_SHOWN).matchAll(/.*\n|.+/g)].map(({ 0: line, index: start }) => {
        const hang = Math.min(line.search(/[^ ]|$/) + HANG.step, HANG.most);
        return (
          <span key={start} style={{ paddingLeft: `${hang}ch`, textIndent: `${-hang}ch` }}>
            {[...line.matchAll(/;.*|[^\s();]+|[\s()]+/g)].map(({ 0: word, index }) => (
              <span key={index} data-type={typeOf(word)}>
                {word}
              </span>
            ))}
          </span>
        );
      })}
      {text.length > LONGEST_SHOWN && '…\nOpen it in the editor to see the rest.'}
    </pre>
  );
}
