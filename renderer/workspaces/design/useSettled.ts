import { useDeferredValue } from 'react';

import type { OpenDocument } from '../../state/documents/document';

/**
 * The document as it was before an edit, until that edit has been drawn. It is for a pane that reads the
 * whole tree, which must be a `memo` to gain by it. Any other change, such as of the selection, comes at once.
 */
export function useSettled(document: OpenDocument): OpenDocument {
  const deferred = useDeferredValue(document);
  return deferred.id === document.id && deferred.parsed !== document.parsed ? deferred : document;
}
