import { wholeDial } from '../dials';

/** What every tuner can be given. */
export const PLAY_OFF_DIALS = {
  playOffEpisodes: wholeDial(
    'Play-off episodes',
    [10, 1, 10_000],
    'What each finalist plays first. Those that stay close to the leader then play more.',
  ),
};
