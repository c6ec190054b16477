import { InputError } from '../../errors';
import { errorsOf, type TreeDocument } from '../checking/document';
import { applyChange, type Change } from './text-edit';

/**
 * The document after a change, which must have no errors. Every gesture passes through here, so none
 * can break a type, a name or a limit, whatever it overlooks.
 */
export function verified(
  document: TreeDocument,
  change: Change,
  parse: (text: string) => TreeDocument,
): TreeDocument {
  const after = parse(applyChange(document.source.text, change));
  const [error] = errorsOf(after);
  if (error) throw new InputError(error.message);
  return after;
}
