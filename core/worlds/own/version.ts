import { z } from 'zod';

import { LIMITS } from '../../limits';
import { isMeasureName } from './declaration';

/** What a few episodes of random trees show of a simulator. */
export const Survey = z.object({
  /** The numbers that its results gave. */
  measures: z.array(z.string().refine(isMeasureName)).max(LIMITS.ownMeasures),
  /** The least and the greatest. */
  fitness: z.tuple([z.number(), z.number()]),
  /** Of the longest. */
  turns: z.int().min(0),
  /** The values of each number that was read. Its quantiles run from the least to the greatest. */
  readings: z.array(
    z.object({ name: z.string(), quantiles: z.array(z.number()), isWhole: z.boolean() }),
  ),
  /** The readings that are taken once an episode is over, to tell behaviours apart. */
  lastReadings: z.array(z.string()),
  /** Each tree played just the same on another seed. */
  ignoresSeed: z.boolean(),
  /** Its episodes share some state, so it must play them one at a time. */
  isSerial: z.boolean(),
  /** Sentences on what is probably not meant. */
  warnings: z.array(z.string()),
});

/**
 * A user's world as it was at one time, which is all that reading its trees and its scores needs.
 * Jobs and archives carry it within each scenario. It holds no code, and nothing is ever run from it.
 */
export const WorldVersion = z.object({
  /** The whole path of the vocabulary file. */
  file: z.string(),
  /** Its text, with what would run left out. */
  vocabulary: z.string(),
  /** A hash of the vocabulary and of the simulator's files, wherever their folder is. */
  revision: z.string().regex(/^[\da-f]{16}$/),
  survey: Survey,
});

export type Survey = z.infer<typeof Survey>;
export type WorldVersion = z.infer<typeof WorldVersion>;

/** Of a simulator that has not been run. */
export const NO_SURVEY: Survey = {
  measures: [],
  fitness: [0, 1],
  turns: 1000,
  readings: [],
  lastReadings: [],
  ignoresSeed: false,
  isSerial: false,
  warnings: [],
};

/** The archive keeps a number, and 48 bits are exact in one. */
export function rulesVersionOf(revision: string): number {
  return Number.parseInt(revision.slice(0, 12), 16);
}
