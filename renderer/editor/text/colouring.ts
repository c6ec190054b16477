import { nameTypesOf, type NameTypes, tokensOf } from '#core/language/assist/colours';

import type { OpenDocument } from '../../documents/document';
import { LANGUAGE, monaco } from './monaco';

const STATELESS: monaco.languages.IState = { clone: () => STATELESS, equals: () => true };

let current: { readonly key: string; readonly provider: monaco.IDisposable } | undefined;

function providerFor(names: NameTypes): monaco.languages.TokensProvider {
  return {
    getInitialState: () => STATELESS,
    tokenize: (line) => ({
      endState: STATELESS,
      tokens: tokensOf(line, names).map(({ start, role, declared }) => ({
        startIndex: start,
        scopes: declared ? `${role}.declared` : role,
      })),
    }),
  };
}

/**
 * Colours by the names of the document on screen. Monaco's semantic tokens would come a moment after
 * each key and flicker, so the tokeniser itself is replaced whenever a name or its type changes.
 */
export function colourBy({ parsed, shown }: Pick<OpenDocument, 'parsed' | 'shown'>): void {
  const names = nameTypesOf(parsed, shown);
  const key = JSON.stringify([...names]);
  if (key === current?.key) return;
  const replaced = current?.provider;
  current = { key, provider: monaco.languages.setTokensProvider(LANGUAGE, providerFor(names)) };
  replaced?.dispose();
}
