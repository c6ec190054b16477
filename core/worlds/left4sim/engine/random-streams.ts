import { CHANCE } from '../../controllers/random-streams';

/** The separate streams of an episode. */
export const STREAM = { spawning: 0, zombie: 1, survivor: 2, doors: 3 } as const;

/** What an agent's further rolls on one turn are for. Its n-th attack adds n to the last two. */
export const PURPOSE = {
  facing: 0,
  stall: 1,
  coin: 2,
  chance: CHANCE,
  prey: 100,
  hit: 200,
} as const;
