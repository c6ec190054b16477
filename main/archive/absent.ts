import { InputError } from '#core/errors';

/** The error for an id that names nothing, such as one that was mistyped or has been deleted. */
export function absent(what: 'run' | 'individual' | 'game' | 'study', id: number): InputError {
  return new InputError(`The archive has no ${what} ${id}.`);
}
