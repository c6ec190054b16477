import { ORPCError, os } from '@orpc/server';

import { InputError, messageOf } from '#core/errors';

/** The start of every procedure. oRPC hides a plain error's message, and ours are for the user. */
export const procedure = os.use(async ({ next }) => {
  try {
    return await next();
  } catch (error) {
    if (error instanceof ORPCError) throw error;
    const code = error instanceof InputError ? 'BAD_REQUEST' : 'INTERNAL_SERVER_ERROR';
    throw new ORPCError(code, { message: messageOf(error), cause: error });
  }
});
