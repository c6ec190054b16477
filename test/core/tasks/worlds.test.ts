import { describe, expect, test } from 'vitest';

import { call } from '#core/language/program/node';
import { printProgram } from '#core/language/program/print';
import { TASKS } from '#core/language/vocabulary/tasks';
import { ARENA } from '#core/worlds/arena/world';
import { LEFT4SIM } from '#core/worlds/left4sim/world';

import { randomProgram } from '#test/support/random-program';
import { propertyRandom, SCALE } from '#test/support/seeds';

describe('(Sequence A) plays exactly the episodes of A', () => {
  test.each([
    { world: LEFT4SIM, programs: 300, episodes: 4 },
    { world: ARENA, programs: 25, episodes: 1 },
  ])('in $world.title', ({ world, programs, episodes }) => {
    const random = propertyRandom(17);
    for (let count = 0; count < programs * SCALE; count++) {
      const scenario = world.scenario(random.pick(world.scenarioNames))!;
      const team = world === LEFT4SIM ? 1 + random.below(3) : 1;
      const program = randomProgram(world.vocabulary, random, { team });
      const trees = program.trees.map((tree) => call(TASKS.Sequence, [tree]));
      const seeds = Array.from({ length: episodes }, () => random.below(2 ** 32));
      expect(scenario.play({ ...program, trees }, seeds), printProgram(program)).toEqual(
        scenario.play(program, seeds),
      );
    }
  });
});
