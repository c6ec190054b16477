import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, dirname, resolve } from 'node:path';

import { expect, test, vi } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import { espalier, json, read } from '#test/main/cli/support';
import { followGuide } from '#test/support/guide';

import { PYTHON } from './forage';

vi.stubEnv('PATH', dirname(PYTHON) + delimiter + process.env.PATH);

const LOOP = `import gymnasium, json, sys
env, total = gymnasium.make(sys.argv[1]), 0
for seed in json.loads(sys.argv[3]):
    seen, _ = env.reset(seed=seed)
    over = False
    while not over:
        seen = seen.tolist()
        seen, reward, terminated, truncated, _ = env.step(eval(sys.argv[2]))
        total, over = total + reward, terminated or truncated
print(total)`;

test.each([
  ['CartPole-v1', 'cartpole', 'int(seen[2] + seen[3] > 0)'],
  ['Acrobot-v1', 'acrobot', '2 * (seen[5] > 0)'],
  ['MountainCar-v0', 'mountain-car', '2 * (seen[1] > 0)'],
])(
  'the example of %s is what "new" writes, and scores what a loop over Gymnasium does',
  (id, name, rule) => {
    const seeds = JSON.stringify([...episodeSeeds(1, 20)]);
    const total = Number(execFileSync(PYTHON, ['-c', LOOP, id, rule, seeds], { encoding: 'utf8' }));
    expect(json(`eval ${resolve(`examples/gym/${name}.bt`)} --episodes 20 --trust`)).toMatchObject({
      fitness: expect.closeTo(total / 20, 9),
    });
    espalier(`new gym ${id} world`);
    const shipped = JSON.parse(readFileSync(`examples/gym/${name}.json`, 'utf8'));
    expect(JSON.parse(read('world/world.json'))).toEqual({
      ...shipped,
      simulator: expect.anything(),
    });
  },
);

test.each(['gym Pendulum-v1', 'gym Blackjack-v1', 'gym FrozenLake-v1', 'python'])(
  '"new %s" writes a world that plays and evolves',
  (kind) => {
    expect(espalier(`new ${kind} world --python ${PYTHON}`).status).toBe(0);
    expect(json('eval world/tree.bt --episodes 5 --trust')).toMatchObject({ episodes: 5 });
    const small = '--population 24 --generations 2 --episodes 5 --search finalEpisodes=4';
    expect(json(`evolve --world world/world.json ${small} --trust`)).toMatchObject({
      generations: 2,
    });
  },
);

test('environments are made with each draw of the ranges, and only the latest are kept open', () => {
  const script = `import gymnasium, espalier, espalier_gym
made, closed, make = [], [], gymnasium.make
def counted(*args, **settings):
    env = make(*args, **settings)
    made.append(env)
    env.close = lambda: closed.append(env)
    return env
def play(start):
    for g in [*range(100), 99, 36, 0]:
        episode = start(1, {"g": g})
        episode.end_turn()
        episode.result()
gymnasium.make, espalier.serve = counted, play
espalier_gym.serve("Pendulum-v1", ["Cos", "Sin", "Spin"], ["Push"])
print([[env.unwrapped.g for env in envs] for envs in (made, closed)])`;
  const env = { ...process.env, PYTHONPATH: resolve('python') };
  const printed = execFileSync(PYTHON, ['-B', '-c', script], { encoding: 'utf8', env });
  const upTo = (count: number): number[] => Array.from({ length: count }, (_, g) => g);
  expect(JSON.parse(printed)).toEqual([[...upTo(100), 0], upTo(37)]);
});

test("the guide's commands for Python work", () => {
  followGuide('## In Python', '## Examples');
  expect(json<{ fitness: number }>('eval cartpole/evolved.bt --trust').fitness).toBeGreaterThan(
    100,
  );
});

test('an unknown environment is refused in the words of Gymnasium', () => {
  expect(espalier('new gym CartPol-v1 world').stderr).toMatch(
    /^Cannot use CartPol-v1\. .*Did you mean: `CartPole`/,
  );
});
