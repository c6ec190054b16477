import type { ReactNode } from 'react';

import { decimalValue } from '#core/language/syntax';
import type { Vocabulary } from '#core/language/vocabulary';

const LONGEST_SHOWN = 20_000;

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
    return decimalValue(word) === undefined ? vocabulary.find(word)?.type : 'number';
  };
  return (
    <pre className="tree-text code" aria-label="Tree" tabIndex={0}>
      {[...text.slice(0, LONGEST_SHOWN).matchAll(/;.*|[^\s();]+|[\s()]+/g)].map(
        ({ 0: word, index }) => (
          <span key={index} data-type={typeOf(word)}>
            {word}
          </span>
        ),
      )}
      {text.length > LONGEST_SHOWN && '…\nOpen it in the editor to see the rest.'}
    </pre>
  );
}
