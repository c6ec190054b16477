import { expect, test } from 'vitest';

import { project } from '#test/support/installation';

test('a script gets the balanced file, or is told that there is none', () => {
  const script = `import { writeFileSync } from 'node:fs';
    import { balance, evaluate, parse } from 'espalier';
    const tree = parse('(Select (GoTo NearestExit) LookLeft)');
    const options = { scenario: 'hall.json', target: { escaped: 1 }, workers: 1, episodes: 20 };
    const found = await balance(tree, { ...options, vary: { turns: [1, 20] } });
    writeFileSync('long.json', found.text);
    const { measures } = await evaluate(tree, { scenario: 'long.json', episodes: 20, workers: 1 });
    const missed = await balance(tree, { ...options, vary: { turns: [1, 2] } });
    const refusal = await balance(tree, options).catch(({ message }) => message);
    console.log(JSON.stringify([found.score.measures.escaped, measures.escaped, missed.reached, refusal]));`;
  const node = project({
    'hall.json':
      '{ "turns": 1, "spawning": { "start": { "zombies": 0 }, "wave": { "zombies": 0 } }, "map": ["S..X"] }',
  });
  expect(JSON.parse(node('--input-type=module', '--eval', script))).toEqual([
    1,
    1,
    false,
    expect.stringContaining('vary takes one setting'),
  ]);
});
