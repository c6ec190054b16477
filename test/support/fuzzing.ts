import { expect } from 'vitest';

import { InputError } from '#core/errors';
import { deriveSeed, Random } from '#core/random';

import { propertySeed, SCALE } from './seeds';

const TOKEN = /"[^"\n]*"|[\p{L}\p{N}_.-]+|\s+|[^]/gu;
const NUMBERS = [
  '0',
  '-1',
  '-0',
  '0.5',
  '2',
  '17',
  '300',
  '4294967296',
  '1e308',
  '1e999',
  '1e-999',
];
const TEXTS = [
  '""',
  '" "',
  '"__proto__"',
  '"constructor"',
  '"{}"',
  '"{@}"',
  '"a\\nb"',
  '"\\ud800"',
  '"?"',
];
const VALUES = [
  'null',
  'true',
  '[]',
  '{}',
  '[[]]',
  '[null]',
  'NaN',
  'toString',
  ...NUMBERS,
  ...TEXTS,
];
const MARKS = '()[]{}<>/"\';:,|&=?\\\r\n\0\u2028\uFEFF\u202E\uD800'
  .split('')
  .concat('💥', '<!--', '/*');

type Mutation = (tokens: string[], at: number, random: Random) => void;

const kindOf = (token: string): string =>
  /^"|^-?\d|^\p{L}|^\s/u.exec(token)?.[0].replace(/-?\d/, '0').replace(/\p{L}/u, 'a') ?? '(';

/** A token of the same kind often leaves the syntax sound, and so reaches the checks behind it. */
const likeForLike: Mutation = (tokens, at, random) => {
  const kinds = tokens.map(kindOf);
  const words = kinds.flatMap((kind, place) => (/^["0a]$/.test(kind) ? [place] : []));
  const place = words.length > 0 ? random.pick(words) : at;
  const kind = kindOf(tokens[place] ?? '');
  const odd = kind === '0' ? NUMBERS : kind === '"' ? TEXTS : VALUES;
  const alike = tokens.filter((_, each) => kinds[each] === kind);
  tokens[place] = random.pick(
    random.chance(0.5) && alike.length > 0 ? alike : random.chance(0.7) ? odd : VALUES,
  );
};

function onLines(change: (lines: string[], at: number, random: Random) => unknown): Mutation {
  return (tokens, _at, random) => {
    const lines = tokens.splice(0).join('').split('\n');
    change(lines, random.below(lines.length), random);
    for (const token of lines.join('\n').match(TOKEN) ?? []) tokens.push(token);
  };
}

const MUTATIONS: readonly Mutation[] = [
  ...Array<Mutation>(6).fill(likeForLike),
  (tokens, at, random) => tokens.splice(at, 1 + random.below(6)),
  (tokens, at, random) => tokens.splice(at, 0, random.pick(MARKS)),
  (tokens, at, random) =>
    tokens.splice(
      at,
      0,
      tokens
        .slice(at, at + 1 + random.below(5))
        .join('')
        .repeat(random.pick([1, 3, 600])),
    ),
  (tokens, at) => tokens.splice(at),
  onLines((lines, at) => lines.splice(at, 1)),
  onLines((lines, at, random) => lines.splice(at, 0, random.pick(lines))),
];

function mutated(sample: string, random: Random): string {
  const tokens = [...(sample.match(TOKEN) ?? [])];
  do random.pick(MUTATIONS)(tokens, random.below(tokens.length + 1), random);
  while (random.chance(0.35));
  return tokens.join('');
}

/** Damaged copies of sound samples. The caller hands back what reading each one threw, if anything. */
function* hunt(samples: readonly string[], rounds: number): Generator<string, void, unknown> {
  for (const sample of samples) expect(yield sample).toBeUndefined();
  const causes = new Set<string>();
  let accepted = 0;
  for (let round = 0; round < rounds * SCALE; round++) {
    const random = new Random(deriveSeed(propertySeed(), round));
    const text = mutated(random.pick(samples), random);
    const error = yield text;
    if (error === undefined) accepted++;
    else if (error instanceof InputError && !/^$|\[object |\bundefined\b/.test(error.message))
      causes.add(error.message.replaceAll(/".*?"|\d+/g, ''));
    else throw new Error(`Round ${round} crashed on ${JSON.stringify(text)}`, { cause: error });
  }
  // Otherwise the damage never got past the first check, and the run has shown little.
  expect(accepted).toBeGreaterThan(0);
  expect(causes.size).toBeGreaterThan(4);
}

/**
 * Gives a reader damaged copies of sound samples. Each must be read, or refused with an `InputError`
 * that says something. A hang fails by the test's own time limit.
 */
export function fuzz(
  samples: readonly string[],
  rounds: number,
  read: (text: string) => unknown,
): void {
  const texts = hunt(samples, rounds);
  let error: unknown;
  for (let next = texts.next(); !next.done; next = texts.next(error)) {
    try {
      error = void read(next.value);
    } catch (thrown) {
      error = thrown;
    }
  }
}

export async function fuzzAsync(
  samples: readonly string[],
  rounds: number,
  read: (text: string) => Promise<unknown>,
): Promise<void> {
  const texts = hunt(samples, rounds);
  let error: unknown;
  for (let next = texts.next(); !next.done; next = texts.next(error)) {
    error = await read(next.value).then(
      () => undefined,
      (thrown: unknown) => thrown,
    );
  }
}
