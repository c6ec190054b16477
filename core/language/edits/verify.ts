import { InputError } from '../../errors';
import { errorsOf, isDrawable, type TreeDocument } from '../checking/document';
import { applyChange, type Change } from './text-edit';

/**
 * The document after a change, which must bring no error. Every gesture passes through here, so none
 * can break a type, a name or a limit, whatever it overlooks. XML can be edited with errors in it.
 */
export function verified(
  document: TreeDocument,
  change: Change,
  parse: (text: string) => TreeDocument,
): TreeDocument {
  const after = parse(applyChange(document.source.text, change));
  const old = document.xml ? errorsOf(document) : [];
  const errors = errorsOf(after);
  const error = errors.find(({ message }) => !old.some((each) => each.message === message));
  // One fault may take the place of another, as when a node that lacks two children gets the first.
  if (error && (errors.length > old.length || !isDrawable(after)))
    throw new InputError(error.message);
  return after;
}
