import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test } from 'vitest';

import { openDatabase } from '#main/archive/sqlite';

import { espalier, folder, json, read, write } from '../support';

interface Tuned {
  readonly params: Record<string, number>;
  readonly playOff: { isOriginal: boolean; params: Record<string, number> }[];
}

const SMALL = '--archive a.sqlite --workers 1 --population 4';
/** A survivor that only waits there ends in suicide, and one that looks about survives. */
const EMPTY = `${SMALL} --scenario escape`;

test('it pauses, locks on resuming, and saves a file elsewhere with its comments and its uses', () => {
  write('bots/parts.bt', '(param low 5 0 40) (define IsLow (Greater low (Ammo Me)))');
  const text =
    '; Mine.\n(use "parts.bt")\n(param odds  0 0 100) ; why\n\n(When (Or IsLow (Chance odds 1)) LookLeft)\n';
  write('bots/mine.bt', text);
  write('out/other.bt', '');
  const tune = `tune bots/mine.bt ${EMPTY} --method interactive --generations 3 --episodes 5`;
  expect(espalier(`${tune} --out bots/parts.bt`).stderr).toContain('is made from');
  expect(json(`${tune} --pause-at 2`)).toMatchObject({ run: 1, status: 'paused', generations: 2 });

  const resume = 'resume 1 --archive a.sqlite --workers 1';
  const result = json<Tuned>(`${resume} --lock low=33 --out out/best.bt`);
  expect(result).toMatchObject({ generations: 3, champion: { episodes: 5 }, params: { low: 33 } });
  expect(read('out/best.bt')).toBe(
    text
      .replace('parts.bt', '../bots/parts.bt')
      .replace('odds  0', `odds  ${result.params.odds}`)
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
  const short = `${SMALL} --scenario short.json --generations 2 --episodes 2`;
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

test('values that do not beat the original are never saved, though a lock or --pick asks for them', () => {
  const text = `(param walk 100 0 100) (param idle 1 0 9)
(When (And (Greater walk 0) (Greater idle 0)) LookLeft)
`;
  write('good.bt', text);
  const tune = `tune good.bt ${EMPTY} --runs 2 --generations 2 --episodes 20`;
  const { stdout } = espalier(`${tune} --lock walk=0 --out best.bt`);
  expect(stdout).toContain('Nothing with the locked values proved better than the original');
  expect(read('best.bt')).toBe(text);

  const resume = 'resume 1 --archive a.sqlite --workers 1';
  const result = json<Tuned & { champion: { text: string } }>(resume);
  expect(result).toMatchObject({ params: { walk: 100 }, againstSeed: { kept: true } });
  expect(result.champion.text).toContain('(param walk 100 0 100)');
  const picked = espalier(`${resume} --pick 2 --out best.bt`);
  expect([picked.status, picked.stderr]).toEqual([
    1,
    expect.stringContaining('did not prove better'),
  ]);
  expect(read('best.bt')).toBe(text);

  espalier('export run:1 --archive a.sqlite --format run --out run.json');
  espalier('import run.json --archive b.sqlite');
  expect(json('resume 1 --archive b.sqlite')).toEqual(result);

  // An older release archived no contest, and made the first that kept to the locks its champion.
  const db = openDatabase(join(folder(), 'a.sqlite'));
  db.exec(`UPDATE events SET detail = NULL WHERE kind = 'finished';
    UPDATE events SET detail = json_set(detail, '$.winner', 1) WHERE kind = 'play-off'`);
  db.close();
  expect(espalier(`${resume} --out old.bt`).stderr).toContain("The original's values are kept");
  expect(read('old.bt')).toBe(text);
});

test("a task tree's time is tuned, and written back in its unit", () => {
  const tree = '(param rest 30000ms 0s 30s)\n(Sequence (Sleep rest) (Reach NearestBoundary))\n';
  write('rest.bt', tree);
  write('brief.json', '{ "turns": 30, "spawning": { "start": { "zombies": 0 } } }');
  const { stdout } = espalier(
    'tune rest.bt --scenario brief.json --population 6 --generations 4 --search runs=1 ' +
      '--episodes 20 --workers 1 --archive a.sqlite --out tuned.bt',
  );
  const [, seconds] = /^rest +0s to 30s +30s +(\d+)s/m.exec(stdout) ?? [];
  expect(Number(seconds), stdout).toBeLessThan(30);
  expect(read('tuned.bt')).toBe(tree.replace('30000ms', `${1000 * Number(seconds)}ms`));
});
