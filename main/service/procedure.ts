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

/** Once a stream has started, `procedure` no longer sees its errors, and oRPC would hide their cause. */
export async function* explaining<T>(
  stream: AsyncIterable<T> | Iterable<T>,
): AsyncGenerator<T, void> {
  try {
    yield* stream;
  } catch (error) {
    throw new ORPCError('BAD_REQUEST', { message: messageOf(error), cause: error });
  }
}
