/** Each use of randomness has a stream of its own, for each generation and slot. */
export const STREAM = {
  breeding: 1,
  scoring: 2,
  finals: 3,
  report: 4,
  seedRace: 5,
  challenge: 6,
  pickChallenge: 7,
  pickReport: 8,
  bestOfSeries: 9,
  extension: 10,
} as const;
