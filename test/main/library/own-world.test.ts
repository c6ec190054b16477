import { expect, test } from 'vitest';

import { project } from '#test/support/installation';
import { forageFiles } from '#test/support/own-world';

test("the library plays a user's world only in a call that trusts it, and then lets the script end", () => {
  const script = `import { evaluate, evolve, load } from 'espalier';
    const tree = load('lazy.bt');
    const refusal = () => evaluate(tree).catch(({ message }) => message.includes('not trusted'));
    const before = await refusal();
    const options = { trust: true, episodes: 50, workers: 1 };
    const { better, measures } = await evaluate(tree, options);
    const search = { finalEpisodes: 10 };
    const { champion } = await evolve({ ...options, world: 'world.json', population: 30, generations: 4, search });
    const eats = (await evaluate(champion, options)).measures.eaten > 0;
    console.log(JSON.stringify([before, better, Object.keys(measures), eats, await refusal()]));`;
  const node = project(forageFiles('program') as Record<string, string>);
  expect(JSON.parse(node('--input-type=module', '--eval', script))).toEqual([
    true,
    'higher',
    ['ended', 'outOfTurns', 'eaten', 'halts'],
    true,
    true,
  ]);
});
