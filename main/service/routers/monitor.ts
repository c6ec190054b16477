import { z } from 'zod';

import { HOOK_KINDS, SUBSTITUTES } from '#core/monitor/news';

import type { Files } from '../files/files';
import type { Monitors } from '../monitor/monitors';
import { explaining, procedure } from '../procedure';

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

    readLog: procedure
      .input(z.object({ path: z.string() }))
      .handler(({ input }) => new Blob([files.readBytes(input.path, 'log')])),
  };
}
