import { describe, expect, test } from 'vitest';

import type { Random } from '#core/random';
import { atOnce } from '#core/steps';
import { TickError } from '#core/tasks/task';
import { Checkpoints } from '#core/tracing/checkpoints';
import { openReplay as openMatch } from '#core/worlds/arena/replay/replay';
import type { Preparable } from '#core/worlds/controllers/recording';
import type { OwnRecording } from '#core/worlds/own/recording';
import { replayOf } from '#core/worlds/own/replay';
import { parseProgram } from '#core/worlds/registry';
import { arenaOf, bot, tree } from '#test/core/worlds/arena/support';
import { programAt, scenarioOf, seedsTo } from '#test/core/worlds/left4sim/support';
import { taskProgram } from '#test/support/bench';
import { openReplay } from '#test/support/left4sim-replay';
import { randomScenarioFile } from '#test/support/random-scenario';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom } from '#test/support/seeds';

function counter(lastTurn: number, bytes = 0) {
  const counts = { turn: 0, played: 0, saved: 0 };
  const episode = {
    playTurn() {
      counts.turn++;
      counts.played++;
    },
    save() {
      const { turn } = counts;
      counts.saved++;
      return [() => void (counts.turn = turn)];
    },
  };
  const checkpoints = new Checkpoints(episode, lastTurn, { bytes, nodes: 1 });
  const costOf = (turn: number, lead?: number): number => {
    const { played } = counts;
    checkpoints.windTo(turn, lead);
    expect(counts.turn).toBe(turn);
    return counts.played - played;
  };
  return { counts, costOf };
}

test('once the end has been reached, no turn is far from a checkpoint', () => {
  const { costOf } = counter(100_000);
  expect(costOf(100_000)).toBe(100_000);
  for (const turn of [99_999, 3, 77_777, 0, 50_001, 50_000]) expect(costOf(turn)).toBeLessThan(250);
  expect(costOf(50_001)).toBe(1);
  expect(costOf(40_001, 20)).toBeGreaterThanOrEqual(20);
});

test('large states are saved seldom, and stepping back is still cheap on most steps', () => {
  const { counts, costOf } = counter(100_000, 4_000_000);
  costOf(99_000);
  expect(counts.saved).toBeLessThanOrEqual(14);
  const costs = seedsTo(30).map((back) => costOf(99_000 - back));
  expect(Math.max(...costs)).toBeLessThan(32);
});

describe('a turn that is wound to from a checkpoint is the one that was first played', () => {
  /** `open` gives a fresh replay, of which one is only ever played forwards. */
  function expectAnyOrder(
    random: Random,
    open: () => { lastTurn: number; frameAt(turn: number): unknown } & Preparable,
  ): void {
    const [steady, jumping] = [open(), open()];
    if (random.chance(0.5)) atOnce(jumping.preparing());
    const wanted = [0, ...seedsTo(7).map(() => random.below(steady.lastTurn + 1))];
    const frames = new Map<number, unknown>();
    for (const turn of wanted.toSorted((a, b) => a - b)) {
      // Both are under way at once, and take turns in Left4Sim's kernel.
      jumping.frameAt(steady.lastTurn - turn);
      frames.set(turn, steady.frameAt(turn));
    }
    for (const turn of wanted)
      expect(jumping.frameAt(turn), `turn ${turn}`).toEqual(frames.get(turn));
  }

  test('in Left4Sim', () => {
    const random = propertyRandom(1);
    for (let round = 0; round < 30; round++) {
      const file = randomScenarioFile(random) as { survivor: object };
      const survivor = { ...file.survivor, fullLife: 5000, startLife: 5000, suicideWaits: 500 };
      const scenario = scenarioOf({ ...file, survivor, turns: 150 });
      const program =
        round % 3 === 0
          ? programAt('examples/scouts.bt')
          : parseProgram(randomTaskText(random, LEFT4SIM_LEAVES));
      expectAnyOrder(random, () => openReplay(scenario, program, round));
    }
  });

  test('in the arena', () => {
    const random = propertyRandom(2);
    const roamer = tree(`(var laps 0)
      (Sequence (Timeout 3s (Reach NearestBoundary)) LookAround (Script "laps += 1") (Sleep 1s))`);
    for (const [round, program] of [bot('Mirzor'), bot('Expert'), roamer].entries()) {
      const scenario = arenaOf({ extends: random.pick(['brawl', 'catacombs']), turns: 500 });
      expectAnyOrder(random, () => openMatch(scenario, program, round));
    }
  });

  test("in a user's world", () => {
    const random = propertyRandom(3);
    const drawn = (choices: readonly (string | boolean)[]) =>
      seedsTo(3000).map(() => random.pick(choices));
    const answers = [
      ...Array.from('ABCDE', (name) => [name, drawn(['SUCCESS', 'FAILURE', 'RUNNING', 'RUNNING'])]),
      ...Array.from('PQR', (name) => [name, drawn([true, false])]),
    ];
    const recording = { seed: 1, lastTurn: 120, answers: [answers], row: [] } as unknown;
    let compared = 0;
    for (let round = 0; round < 40; round++) {
      const program = taskProgram(randomTaskText(random, { depth: 3 }));
      const open = () => {
        const replay = replayOf(program, recording as OwnRecording);
        return { ...replay, frameAt: (turn: number) => replay.decisionsAt(turn) };
      };
      try {
        open().frameAt(120);
      } catch (error) {
        if (!(error instanceof TickError)) throw error;
        continue;
      }
      expectAnyOrder(random, open);
      compared++;
    }
    expect(compared).toBeGreaterThan(20);
  });
});
