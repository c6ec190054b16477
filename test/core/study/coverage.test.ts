import { describe, expect, test } from 'vitest';

import { mean } from '#core/analysis/moments';
import { Random } from '#core/random';
import type { Answer } from '#core/study/ballot';
import { scoreStudy } from '#core/study/score';
import { tallyOf } from '#core/study/study';
import { coverageOf, leastCoverage, normal } from '#test/support/coverage';

const TRIALS = 600;

/** `lean` is the players' log-odds of being taken for human, and the spreads are of those. */
interface Design {
  readonly judges: number;
  readonly players: number;
  readonly clips: number;
  readonly lean: number;
  readonly clipSpread: number;
  readonly judgeSpread: number;
}

const logistic = (odds: number) => 1 / (1 + Math.exp(-odds));

function humannessIn({ lean, clipSpread, judgeSpread }: Design): number {
  const [random, spread] = [new Random(2), Math.hypot(clipSpread, judgeSpread)];
  return mean(Array.from({ length: 100_000 }, () => logistic(lean + spread * normal(random))));
}

/** Players look more human in some clips than in others, and some judges are more easily convinced. */
function simulate(design: Design, random: Random, hasBallots: boolean) {
  const { judges, players, clips, lean, clipSpread, judgeSpread } = design;
  const cast = Array.from({ length: clips }, (_, clip) => ({
    firstPlayer: `P${clip % players}`,
    secondPlayer: `P${(clip + 1) % players}`,
    source: '',
  }));
  const looks = cast.map(() => [0, 1].map(() => lean + clipSpread * normal(random)));
  const ballots = Array.from({ length: judges }, () => {
    const credulity = judgeSpread * normal(random);
    return looks.map((sides): Answer => {
      const [first, second] = sides.map((look) => random.chance(logistic(look + credulity)));
      if (first) return second ? 'both' : 'first';
      return second ? 'second' : 'neither';
    });
  });
  return scoreStudy(tallyOf(cast, ballots), hasBallots ? ballots : undefined);
}

const USUAL = { judges: 20, players: 4, clips: 8, lean: -0.3, clipSpread: 0.6, judgeSpread: 0.8 };

const DESIGNS: [string, Design][] = [
  ['four clips of each player', USUAL],
  ['two clips of each and 61 judges', { ...USUAL, judges: 61, players: 6, clips: 6 }],
  ['one clip', { ...USUAL, players: 2, clips: 1 }],
  ['two clips', { ...USUAL, judges: 40, players: 2, clips: 2 }],
  ['clips that differ much', { ...USUAL, judges: 50, clipSpread: 1.5, judgeSpread: 0 }],
  ['few judges who differ much', { ...USUAL, judges: 8, clips: 40, judgeSpread: 1.5 }],
  ['players who fool few', { ...USUAL, lean: -2.5 }],
  ['independent votes', { ...USUAL, clipSpread: 0, judgeSpread: 0 }],
];

describe.each([
  ['ballots', true],
  ['a tally', false],
])('from %s', (_source, hasBallots) => {
  test.each(DESIGNS)('the 95%% intervals of humanness and bias hold with %s', (_name, design) => {
    const random = new Random(3);
    const scores = Array.from({ length: TRIALS }, () => simulate(design, random, hasBallots));
    const [players, biases] = [
      scores.map((score) => score.players.find(({ name }) => name === 'P0')!),
      scores.map(({ bias }) => bias ?? { low: 0, high: 1 }),
    ];
    const humanness = coverageOf(humannessIn(design), TRIALS, () => players.pop()!);
    const bias = coverageOf(0.5, TRIALS, () => biases.pop()!);
    expect(humanness.coverage).toBeGreaterThan(leastCoverage(TRIALS));
    expect(bias.coverage).toBeGreaterThan(leastCoverage(TRIALS));
  });
});

test('a large study still gives a narrow interval', () => {
  const design = { ...USUAL, judges: 100, clips: 100 };
  const { width } = coverageOf(0, 10, (random) => simulate(design, random, true).players[0]!);
  expect(width).toBeLessThan(0.12);
});
