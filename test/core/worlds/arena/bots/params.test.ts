import { expect, test } from 'vitest';

import { withoutUnusedDeclarations } from '#core/language/program/program';
import { openReplay } from '#core/worlds/arena/replay/replay';

import { arenaOf, bot, scripted } from '../support';

const paramsOf = (name: string) =>
  withoutUnusedDeclarations(bot(name)).declarations.filter((each) => each.kind === 'param');

/** Roams, faces whoever it meets, and now and then stops, runs off or fires. */
const STRANGER = `(var restUntil 0)
  (Select
    (When (Greater restUntil Turn) Wait)
    (When (Chance 2 1) (Set restUntil (Add Turn 5)))
    (When (And EnemiesInSight (Chance 97 2))
      (Do
        (IfElse (Chance 50 3) (StrafeLeft (AgentLocation NearestEnemy)) (StrafeRight (AgentLocation NearestEnemy)))
        (Aim (AgentLocation NearestEnemy))
        (When (Chance 0.3 4) Fire)))
    (GoTo (Scatter Here 9)))`;

const DUEL = arenaOf({ turns: 1500 });
const MEETING = arenaOf({ turns: 1500, opponents: scripted(STRANGER) });

test.each([
  ['Expert', 26, [DUEL]],
  ['Mirror', 12, [DUEL, MEETING]],
])('each of the params of %s changes how it plays', (name, count, scenarios) => {
  const params = paramsOf(name);
  expect(params).toHaveLength(count);
  const idle = params.filter(({ name: param, least, greatest }) =>
    [1, 2, 3, 4].every((seed) =>
      scenarios.every((scenario) => {
        const [low, high] = [least, greatest].map((value) =>
          scenario.play(bot(name, { [param]: value }), [seed]).values.join(),
        );
        return low === high;
      }),
    ),
  );
  expect(idle.map((param) => param.name)).toEqual([]);
});

test("hybrids take their parents' modules in, and hold no copy", () => {
  for (const name of ['Mizor', 'Mirzor']) {
    const own = bot(name).declarations.filter(
      (each) => 'source' in each && each.source.file.endsWith(`${name.toLowerCase()}.bt`),
    );
    expect(own.map((each) => each.kind === 'define' && each.body.kind)).toEqual(
      own.map(() => 'reference'),
    );
    expect(own.length).toBeGreaterThan(0);
  }
  const actsOf = (name: string) => openReplay(DUEL, bot(name), 1).table.values.join();
  expect(new Set(['Nizor', 'Mirror', 'Mizor', 'Mirzor'].map(actsOf)).size).toBe(4);
});
