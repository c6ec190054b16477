import { expect, test } from 'vitest';

import { espalier, json, read, write } from '../support';

interface Result {
  front: { tree: string; text: string; nodes: number; escaped: number; kills: number }[];
}

const RUN = {
  objectives: ['kills', 'Nodes'],
  scenario: { turns: 30 },
  population: 24,
  generations: 4,
  championEpisodes: 20,
  search: { finalEpisodes: 60 },
};

test('a front is archived, exported and imported with its run', () => {
  write('run.json', JSON.stringify(RUN));
  const { front } = json<Result>('evolve --run run.json --workers 1');
  expect(front.length).toBeGreaterThan(1);
  expect(espalier(`fmt ${front[0]!.tree}`).stdout).toBe(front[0]!.text);
  expect(espalier('resume 1').stdout).toContain('The front for higher kills and lower nodes');

  expect(espalier('export run:1 --format run --out whole.json').stderr).toBe('');
  json('import whole.json --archive other.db');
  expect(json<Result>('resume 1 --archive other.db').front).toEqual(front);

  const extended = 'resume 1 --extend 2 --workers 1';
  const longer = json<Result>(extended).front;
  expect(longer[0]!.tree).toMatch(/^run:1\/5\//);
  expect(json<Result>(`${extended} --archive other.db`).front).toEqual(longer);

  write(
    'bad.json',
    read('whole.json').replace('"front":[{"generation":3', '"front":[{"generation":9'),
  );
  expect(espalier('import bad.json').stderr).toContain('its front does not have');
});
