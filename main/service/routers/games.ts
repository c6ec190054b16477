import { z } from 'zod';

import { Game } from '#core/play/game';

import type { Archive } from '../../archive/archive';
import { ById, procedure, type Writing } from '../procedure';

/** A game is played in the window, and comes here when it is over. */
export function gamesRouter({ games }: Archive, writing: Writing) {
  const byId = procedure.input(ById);
  return {
    list: procedure.handler(() => games.list()),
    get: byId.handler(({ input }) => games.get(input.id)),
    add: writing
      .input(
        z.object({
          game: Game,
          company: z.array(z.string()).readonly(),
          isBlind: z.boolean(),
          startedAt: z.iso.datetime().optional(),
          endedEarly: z.boolean().optional(),
        }),
      )
      .handler(({ input }) => games.add(input.game, input)),
    answer: writing
      .input(ById.extend({ impressions: z.array(z.enum(['human', 'bot', 'unsure'])) }))
      .handler(({ input }) => games.answer(input.id, input.impressions)),
    delete: writing.input(ById).handler(({ input }) => games.delete(input.id)),
  };
}
