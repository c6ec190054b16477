/** The separate streams of a match. */
export const STREAM = { player: 0, order: 1 } as const;

/** What a player's rolls on one turn are for. A shot at the n-th player adds n to the last. */
export const PURPOSE = { facing: 0, start: 1, coin: 2, hit: 100 } as const;
