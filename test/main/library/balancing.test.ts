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
    const mistyped = await evaluate(tree, { scenario: { turns: 5 } }).catch(String);
    console.log(JSON.stringify([found.score.measures.escaped, measures.escaped, missed.reached, refusal, mistyped]));`;
  const node = project({
    'hall.json':
      '{ "turns": 1, "spawning": { "start": { "zombies": 0 }, "wave": { "zombies": 0 } }, "map": ["S..X"] }',
  });
  expect(JSON.parse(node('--input-type=module', '--eval', script))).toEqual([
    1,
    1,
    false,
    expect.stringContaining('vary takes one setting'),
    "InputError: Give a scenario's name or its file's path, as a string.",
  ]);
});

test('a script gets a front, whose trees score as it says', () => {
  const script = `import { evaluate, evolve } from 'espalier';
    const options = { scenario: 'hall.json', episodes: 4, workers: 1 };
    const search = { population: 30, generations: 3, search: { finalEpisodes: 4 } };
    const { front } = await evolve({ ...options, ...search, objectives: ['suicide:max', 'nodes'] });
    const { measures } = await evaluate(front[0].tree, options);
    console.log(front.length, front[0].nodes, front[0].score.measures.suicide, measures.suicide);`;
  const hall = { turns: 20, survivor: { suicideWaits: 2 }, map: ['S..X'] };
  const node = project({ 'hall.json': JSON.stringify(hall) });
  expect(node('--input-type=module', '--eval', script)).toBe('1 1 1 1\n');
});
