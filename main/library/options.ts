import { InputError } from '#core/errors';
import { listed, nearestName, shortened } from '#core/wording';

import { createFiles, type Files } from '../service/files/files';

/** A script may change its folder between calls. */
export function filesHere(): Files {
  return createFiles({ folder: process.cwd(), confined: false });
}

/** Plain JavaScript has no compiler to catch a mistyped option, which would be passed over in silence. */
export function assertKnown<Options extends object>(
  options: Options,
  known: readonly (keyof Options & string)[],
): void {
  const stray = Object.keys(options).find((key) => !known.some((each) => each === key));
  if (stray === undefined) return;
  const nearest = nearestName(stray, known);
  const advice = nearest ? `Did you mean "${nearest}"?` : `Choose ${listed(known, 'or')}.`;
  throw new InputError(`Unknown option "${shortened(stray)}". ${advice}`);
}

export function assertString(value: unknown, wanted: string): void {
  if (typeof value !== 'string') throw new InputError(`${wanted}, as a string.`);
}
