import { ORPCError, os } from '@orpc/server';
import { z } from 'zod';

import { InputError, messageOf } from '#core/errors';
import { SimulatorFailure } from '#core/worlds/own/failures';

export const ById = z.object({ id: z.int() });

function detailsOf(error: unknown): { message: string; data: unknown; cause: unknown } {
  const data = error instanceof SimulatorFailure ? error.data : undefined;
  return { message: messageOf(error), data, cause: error };
}

/** The start of every procedure. oRPC hides a plain error's message, and ours are for the user. */
export const procedure = os.use(async ({ next }) => {
  try {
    return await next();
  } catch (error) {
    if (error instanceof ORPCError) throw error;
    const code = error instanceof InputError ? 'BAD_REQUEST' : 'INTERNAL_SERVER_ERROR';
    throw new ORPCError(code, detailsOf(error));
  }
});

/** The start of procedures that write to the archive, which first wait for their turn to. */
export function procedureAfter(untilWritable: () => Promise<void>): typeof procedure {
  return procedure.use(async ({ next }) => {
    await untilWritable();
    return next();
  });
}

export type Writing = ReturnType<typeof procedureAfter>;

/** Once a stream has started, `procedure` no longer sees its errors, and oRPC would hide their cause. */
export async function* explaining<T>(
  stream: AsyncIterable<T> | Iterable<T>,
): AsyncGenerator<T, void> {
  try {
    yield* stream;
  } catch (error) {
    throw new ORPCError('BAD_REQUEST', detailsOf(error));
  }
}
