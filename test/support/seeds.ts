import { deriveSeed, Random } from '#core/random';

/** vitest.config.ts has already turned `fresh` into a number, and printed it. */
const { TEST_SEED, TEST_SCALE } = process.env;

/** How many times their usual length the fuzzers, the long property tests and the agreement test run. */
export const SCALE = Number(TEST_SCALE || 1);

/** The seed of a property test: its usual one, unless TEST_SEED asks for others. */
export function propertySeed(usual = 1): number {
  return TEST_SEED ? deriveSeed(Number(TEST_SEED), usual) : usual;
}

/** For a check that must hold whatever is drawn. One that rests on its draws makes its own `Random`. */
export function propertyRandom(usual = 1): Random {
  return new Random(propertySeed(usual));
}
