import { useAfterFrame } from '../../ui/useAfterFrame';
import type { OpenDocument } from './document';

/**
 * The document as it was before an edit, until that edit has been drawn. It is for what is slow to render
 * and need not share the edit's frame, which must be a `memo` to gain by it. Any other change, such as of the selection, comes at once.
 */
export function useSettled(document: OpenDocument): OpenDocument {
  const deferred = useAfterFrame(document);
  return deferred.id === document.id && deferred.parsed !== document.parsed ? deferred : document;
}
