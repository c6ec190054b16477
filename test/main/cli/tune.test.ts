import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { espalier, json, read, write } from './support';

interface Tuned {
  readonly params: Record<string, number>;
  readonly playOff: { isOriginal: boolean; params: Record<string, number> }[];
}

const SMALL = '--archive a.sqlite --workers 1 --scenario short.json --population 4';

test('it pauses, locks on resuming, and saves a file elsewhere with its comments and its uses', () => {
  write('short.json', '{ "turns": 30 }');
  write('bots/parts.bt', '(param low 5 0 40) (define IsLow (Greater low (Ammo Me)))');
  const text =
    '; Mine.\n(use "parts.bt")\n(param odds  10 0 100) ; why\n\n(When (Or IsLow (Chance odds 1)) LookLeft)\n';
  write('bots/mine.bt', text);
  write('out/other.bt', '');
  const tune = `tune bots/mine.bt ${SMALL} --method interactive --generations 3 --episodes 5`;
  expect(espalier(`${tune} --out bots/parts.bt`).stderr).toContain('is made from');
  expect(json(`${tune} --pause-at 2`)).toMatchObject({ run: 1, status: 'paused', generations: 2 });

  const resume = 'resume 1 --archive a.sqlite --workers 1';
  const result = json<Tuned>(`${resume} --lock low=33 --out out/best.bt`);
  expect(result).toMatchObject({ generations: 3, champion: { episodes: 5 }, params: { low: 33 } });
  expect(read('out/best.bt')).toBe(
    text
      .replace('parts.bt', '../bots/parts.bt')
      .replace('odds  10', `odds  ${result.params.odds}`)
      .replace('(When', '(param low 33 0 40)\n\n(When'),
  );

  // Once the tree is another, the archive's copy stands in for it.
  write('bots/mine.bt', 'Wait');
  const original = result.playOff.findIndex(({ isOriginal }) => isOriginal) + 1;
  const { stdout, stderr } = espalier(`${resume} --pick ${original} --out out/other.bt`);
  expect(stdout).toMatch(/Original .*low +0 to 40 +5 +33 +locked/s);
  expect(stderr).toContain("the archive's copy");
  expect(read('out/other.bt')).toMatch(/\(param low 5 0 40\).*\(define IsLow/s);
  const refused = espalier('tune bots/mine.bt');
  expect([refused.status, refused.stderr]).toEqual([
    1,
    expect.stringContaining('(param threshold 5 0 20)'),
  ]);
});

test('an arena bot can be tuned, and can seed the evolution of trees', () => {
  write('short.json', '{ "world": "arena", "turns": 40 }');
  write('mirror.bt', readFileSync('examples/arena/mirror.bt', 'utf8'));
  const short = `${SMALL} --generations 2 --episodes 2`;
  const { params, playOff } = json<Tuned>(`tune mirror.bt ${short} --runs 2`);
  expect([Object.keys(params).length, playOff.length]).toEqual([12, 3]);
  const { stdout } = espalier(
    `evolve --from run:1 ${short} --search finalEpisodes=2 --search rounds=2 --json`,
  );
  expect(JSON.parse(stdout)).toMatchObject({
    run: 2,
    champion: {
      text: expect.stringContaining('(world arena)') as string,
      frags: expect.any(Number) as number,
    },
  });
});
