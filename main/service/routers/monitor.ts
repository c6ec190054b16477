import { z } from 'zod';

import { HOOK_KINDS, SUBSTITUTES } from '#core/monitor/news';

import type { Files } from '../files/files';
import type { Monitors } from '../monitor/monitors';
import { explaining, procedure } from '../procedure';

const LOG_PIECE_BYTES = 2_000_000;

const Session = z.object({ id: z.string() });

/** Programs that run BehaviorTree.CPP, and their logs. */
export function monitorRouter(monitors: Monitors, files: Files) {
  return {
    /** It is connected for as long as this stream is open, and removes its hooks as that closes. */
    follow: procedure
      .input(Session.extend({ address: z.string() }))
      .handler(({ input, signal }) => explaining(monitors.follow(input.id, input.address, signal))),

    /** The next observations wait for this. Without it for a few seconds, the monitor disarms itself. */
    acknowledge: procedure
      .input(Session)
      .handler(({ input }) => monitors.sessionOf(input.id).acknowledge()),

    arm: procedure.input(Session).handler(({ input }) => monitors.sessionOf(input.id).hooks.arm()),
    disarm: procedure
      .input(Session)
      .handler(({ input }) => monitors.sessionOf(input.id).hooks.disarm()),

    setHooks: procedure
      .input(Session.extend({ uids: z.array(z.int()), kind: z.enum(HOOK_KINDS).optional() }))
      .handler(({ input }) => monitors.sessionOf(input.id).hooks.set(input.uids, input.kind)),
    resume: procedure
      .input(Session.extend({ result: z.enum(SUBSTITUTES).optional() }))
      .handler(({ input }) => monitors.sessionOf(input.id).hooks.resume(input.result)),
    removeAllHooks: procedure
      .input(Session)
      .handler(({ input }) => monitors.sessionOf(input.id).hooks.removeAll()),

    /** The piece of a log that begins at a byte, and the size of the whole. */
    readLog: procedure
      .input(z.object({ path: z.string(), start: z.int().min(0).default(0) }))
      .handler(({ input: { path, start } }) => {
        const { size, bytes } = files.readPart(path, 'log', start, LOG_PIECE_BYTES);
        return { size, piece: new Blob([bytes]) };
      }),
  };
}
