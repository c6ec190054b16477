import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, linkSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

import { beforeEach, describe, expect, test } from 'vitest';

import { BIN, espalier, folder, read, write } from '../support';

const onWindows = process.platform === 'win32';
const SMALL = '--population 4 --generations 1 --episodes 10 --workers 1 --archive a.db';

beforeEach(() => {
  write('part.bt', '(define Leave (GoTo NearestExit))');
  write(
    'seed.bt',
    '(use "part.bt") (param low 5 0 9) (Select (When (Greater low (Ammo Me)) Leave) Wait)',
  );
  write('run.json', '{ "from": [{ "file": "seed.bt" }] }');
  cpSync('examples/maps/river.json', join(folder(), 'river.json'));
  cpSync('examples/museum', folder(), { recursive: true });
  cpSync('test/fixtures/archives/schema-2.sqlite', join(folder(), 'other.db'));
});

function expectRefusal(line: string, out: string, cause: string): void {
  const before = readFileSync(join(folder(), out));
  const { status, stderr } = espalier(`${line} --out ${out}`);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(cause) });
  expect(readFileSync(join(folder(), out)).equals(before)).toBe(true);
}

describe('--out', () => {
  test.each([
    [`evolve --from seed.bt ${SMALL}`, 'seed.bt'],
    [`evolve --from seed.bt ${SMALL}`, 'part.bt'],
    [`evolve --run run.json ${SMALL}`, 'run.json'],
    [`evolve --test-on river.json ${SMALL}`, 'river.json'],
    [`tune seed.bt ${SMALL}`, 'part.bt'],
    [`tune seed.bt --scenario river.json ${SMALL}`, 'river.json'],
    ['export seed.bt --format json', 'part.bt'],
    ['export guard.bt --format json', 'museum.json'],
  ])('"%s" does not replace %s, and says so before any work', (line, out) => {
    expectRefusal(
      line,
      out,
      `Cannot write ${out}: it is one of the files that this result is made`,
    );
    expect(existsSync(join(folder(), 'a.db'))).toBe(false);
  });

  test('an import replaces neither its file nor its vocabulary', () => {
    espalier('export guard.bt --format json --out guard.json');
    for (const out of ['guard.json', 'museum.json'])
      expectRefusal('import guard.json', out, 'it is one of the files');
  });

  test.skipIf(onWindows)('an input is known through either kind of link', () => {
    symlinkSync('part.bt', join(folder(), 'soft.bt'));
    linkSync(join(folder(), 'part.bt'), join(folder(), 'hard.bt'));
    for (const out of ['soft.bt', 'hard.bt'])
      expectRefusal('export seed.bt --format dot', out, 'it is one of the files');
  });

  test.each([`evolve ${SMALL}`, 'export seed.bt --format svg'])(
    '"%s" spares any database',
    (line) => expectRefusal(line, 'other.db', 'Cannot write other.db: it is a database.'),
  );

  test('resume spares the files that its run began from, and replaces an earlier result', () => {
    espalier(`evolve --from seed.bt --scenario river.json ${SMALL}`);
    for (const out of ['seed.bt', 'part.bt', 'river.json'])
      expectRefusal('resume 1 --archive a.db', out, 'it is one of the files');
    expectRefusal('export run:1 --format json --archive a.db', 'seed.bt', 'it is one of the files');
    write('best.bt', 'an earlier result');
    expect(espalier('resume 1 --archive a.db --out best.bt').status).toBe(0);
    expect(espalier('check best.bt').status).toBe(0);
  });

  test('tune may update its own file', () => {
    expect(espalier(`tune seed.bt --runs 1 ${SMALL} --out seed.bt`).status).toBe(0);
    expect(read('seed.bt')).toMatch(/^\(use "part.bt"\) \(param low \d 0 9\) \(Select/);
    expect(espalier('resume 1 --archive a.db --out seed.bt').status).toBe(0);
    write('seed.bt', read('seed.bt').replace(/low \d 0 9/, 'low 4.5 0 9'));
    expectRefusal('resume 1 --archive a.db', 'seed.bt', 'has changed since run 1 began');
  });
});

describe.skipIf(process.platform !== 'linux')('standard output', () => {
  function inShell(script: string, line: string) {
    const args = ['-c', script, 'sh', process.execPath, BIN, ...line.split(' ')];
    const { status, stderr } = spawnSync('sh', args, { cwd: folder(), encoding: 'utf8' });
    return { status, stderr };
  }

  test.each(['export seed.bt --format ts', 'eval seed.bt --episodes 5 --team 4 --json'])(
    '"%s" fails when its output is cut short',
    (line) =>
      expect(inShell('ulimit -f 1 && exec "$@" > out.txt', line)).toEqual({
        status: 1,
        stderr: 'Cannot write the output: it would be larger than the system allows.\n',
      }),
  );

  test.each(['export seed.bt --format json', 'fmt seed.bt', 'eval seed.bt --episodes 5'])(
    '"%s" says in a sentence that the disk is full',
    (line) =>
      expect(inShell('exec "$@" > /dev/full', line)).toEqual({
        status: 1,
        stderr: 'Cannot write the output: the disk is full.\n',
      }),
  );
});
