import { z } from 'zod';

import type { LiveLink } from '../live/link';
import { explaining, procedure } from '../procedure';

/** Running games, over the live link. */
export function liveRouter(link: LiveLink) {
  return {
    /** The link is on for as long as this stream is open. */
    follow: procedure.handler(({ signal }) => explaining(link.follow(signal))),
    watch: procedure
      .input(z.object({ tree: z.string(), agent: z.int() }).optional())
      .handler(({ input }) => void (link.games.watched = input)),
    send: procedure
      .input(z.object({ tree: z.string(), text: z.string() }))
      .handler(async ({ input }) => ({ refusal: await link.games.send(input.tree, input.text) })),
    renew: procedure.handler(() => link.renew()),
  };
}
