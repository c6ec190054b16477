import { expect, test } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import { printNode } from '#core/language/program/print';
import type { Program } from '#core/language/program/program';
import { deriveSeed } from '#core/random';
import { applyCuts } from '#core/simplify/measured/cuts';
import { type Play, prune } from '#core/simplify/measured/prune';
import { ownDefinesOf, proposalOf } from '#core/simplify/proposal';
import { playOrFault } from '#core/worlds/faults';
import type { Scenario } from '#core/worlds/world';
import { builtIn, seedsTo } from '#test/core/worlds/left4sim/support';
import { parse } from '#test/support/language';

async function pruned(text: string, scenario: Scenario, play?: Play) {
  const document = parse(text);
  const request = {
    program: document,
    defines: ownDefinesOf(document),
    scenario,
    episodes: 60,
    seed: 1,
  };
  const work = prune(
    request,
    play ?? ((program, seeds) => Promise.resolve(scenario.play(program, seeds))),
  );
  const progress: number[] = [];
  let step = await work.next();
  for (; !step.done; step = await work.next()) progress.push(step.value);
  return { ...step.value, ...proposalOf(document, applyCuts(document, step.value.cuts)), progress };
}

test('what never runs on a scenario goes, and what matters, is locked or is unused stays', async () => {
  const kept = '(define Spare (Do Wait Wait))\n';
  const { text, cuts, difference, progress } = await pruned(
    `${kept}(define Go (IfElse AmIHurt Wait (GoTo NearestBoundary)))\n(Select (GoTo NearestMediKit) (lock (Face AttackerLocation)) Go)`,
    builtIn('escape'),
  );
  expect(text).toBe(
    `${kept}(define Go (GoTo NearestBoundary))\n(Select (lock (Face AttackerLocation)) Go)`,
  );
  expect(cuts.map(({ rule }) => rule)).toEqual(['no-effect', 'no-effect']);
  // What never ran in so few episodes may yet matter in one of twenty.
  expect(difference).toEqual({ mean: 0, low: expect.closeTo(-0.195), high: expect.closeTo(0.195) });
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
});

const STEPS = 40;
const LONG = `(Do ${seedsTo(STEPS)
  .map((step) => `(Face (Cell ${step} Turn))`)
  .join(' ')})`;

/** A world in which each step that is cut from `LONG` costs a little, amid noise. */
function costing(cost: number, noise: number, seen: Uint32Array[] = []): Play {
  const { measures } = builtIn('survive').world;
  return ({ trees }: Program, seeds) => {
    seen.push(seeds);
    const steps = printNode(trees[0]).match(/\d+/g)?.map(Number) ?? [];
    const values = [...seeds].flatMap((seed) => {
      const lifeScore =
        (STEPS - steps.length) * cost + (noise * deriveSeed(seed, ...steps)) / 2 ** 32;
      return measures.map(({ key }) => ({ survived: 1, lifeScore })[key] ?? 0);
    });
    return Promise.resolve({
      agents: 1,
      turns: new Int32Array(seeds.length),
      values: Float64Array.from(values),
    });
  };
}

test('losses that are each too small to see do not add up', async () => {
  const { cuts, difference } = await pruned(LONG, builtIn('survive'), costing(0.002, 0.05));
  expect(cuts.length).toBeGreaterThan(0);
  expect(difference.mean).toBeLessThan((STEPS * 0.002) / 3);
});

test('cuts that were harmless only on the seeds that decided them are taken back', async () => {
  const deciding = new Set(episodeSeeds(1, 120).slice(60));
  const lucky: Play = (program, seeds) =>
    costing(deciding.has(seeds[0]) ? 0 : 0.01, 0.01)(program, seeds);
  const { cuts, text } = await pruned(LONG, builtIn('survive'), lucky);
  expect({ cuts, text }).toEqual({ cuts: [], text: LONG });
});

test('the figures come from seeds that decided nothing', async () => {
  const seen: Uint32Array[] = [];
  const { before, cuts } = await pruned(LONG, builtIn('survive'), costing(0, 0.01, seen));
  const reported = new Set(seen.slice(-2).flatMap((seeds) => [...seeds]));
  expect(cuts.length).toBeGreaterThan(0);
  expect([before.episodes, reported.size]).toEqual([60, 60]);
  expect(seen.slice(0, -2).filter((seeds) => seeds.some((seed) => reported.has(seed)))).toEqual([]);
});

test('a task tree loses needless branches and decorators, but no cut may end in an error', async () => {
  const [scenario, faults] = [builtIn('escape'), new Set()];
  const { text } = await pruned(
    `(ReactiveFallback
  (Switch3 Turn 0 Wait -1 Wait -2 Wait (Reach NearestMediKit))
  ; Walk (node name)
  (Timeout 900s (Sequence (Script "n := 1") (Until "n > 1" (GoTo NearestBoundary)))))`,
    scenario,
    (program, seeds) => {
      const table = playOrFault(scenario, program, seeds);
      faults.add(table.fault);
      return Promise.resolve(table);
    },
  );
  expect(text).toBe('; Walk (node name)\n(GoTo NearestBoundary)');
  expect([...faults]).toContainEqual(expect.stringContaining('"n > 1"'));
});
