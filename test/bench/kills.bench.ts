import { execFileSync } from 'node:child_process';
import { existsSync, linkSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

import { expect, test } from '@playwright/test';

import { Random } from '#core/random';
import { Archive } from '#main/archive/archive';
import { startProgram } from '#test/support/program';

import { BIN, serveIn } from './served';

const KILLS = { runs: 34, saves: 33, imports: 33 };
const SEED = Number(process.env.KILL_SEED ?? Date.now() % 2 ** 32);
const random = new Random(SEED);

let cwd: string;
test.beforeEach(() => {
  test.setTimeout(1_800_000);
  cwd = mkdtempSync(join(tmpdir(), 'espalier-kills-'));
});
test.afterEach(() => rmSync(cwd, { recursive: true, force: true }));

const espalier = (line: string): string =>
  execFileSync(process.execPath, [BIN, ...line.split(' ')], { cwd, encoding: 'utf8' });

function timed(line: string): { output: string; milliseconds: number } {
  const started = performance.now();
  return { output: espalier(line), milliseconds: performance.now() - started };
}

/** Kills a command at a random moment of its usual time. False means that it ended first. */
async function killed(line: string, milliseconds: number): Promise<boolean> {
  const program = startProgram(BIN, line.split(' '), { cwd });
  await Promise.race([delay(random.fraction() * milliseconds), program.exited]);
  const code = await program.stop('SIGKILL');
  if (code !== null) expect({ code, ...program.output }).toMatchObject({ code: 0 });
  return code === null;
}

/** Opens an archive as the next process would, and checks every page and index of it. */
function inArchive<T>(name: string, read: (archive: Archive) => T): T {
  const archive = new Archive(join(cwd, name));
  try {
    const { connection } = archive;
    const checked = connection.read(() => connection.sql('PRAGMA integrity_check').pluck().get());
    expect(checked).toBe('ok');
    return read(archive);
  } finally {
    archive.close();
  }
}

/** Each run's generations, as their export has them. */
function generationsIn(archive: Archive): string[][] {
  const lines = (id: number): string[] => [...archive.exporter.pieces(id)].slice(1, -1);
  return archive.runs.list().map(({ id }) => lines(id).map((line) => line.replace(/,?\n$/, '')));
}

function summarise(what: string, moments: readonly string[]): void {
  const counts = [...new Set(moments)].map(
    (moment) => `${moments.filter((each) => each === moment).length} ${moment}`,
  );
  console.log(
    `${moments.length} kills of ${what}, and nothing lost: ${counts.join(', ')} (KILL_SEED=${SEED})`,
  );
}

test('killed repeats keep each generation, and resume to the unbroken result', async () => {
  const evolve = 'evolve --population 40 --generations 12 --repeats 2 --episodes 100 --json';
  const unbroken = timed(`${evolve} --archive whole.db`);
  const whole = inArchive('whole.db', generationsIn);
  const moments: string[] = [];
  for (let round = 0; moments.length < KILLS.runs; round++) {
    const name = `${round}.db`;
    if (!(await killed(`${evolve} --archive ${name}`, unbroken.milliseconds))) continue;
    const runs = existsSync(join(cwd, name)) ? inArchive(name, ({ runs: all }) => all.list()) : [];
    const unfinished = runs.filter(({ status }) => status !== 'finished');
    if (runs.length === 0) {
      moments.push('before the runs were archived');
      expect(espalier(`${evolve} --archive ${name}`)).toBe(unbroken.output);
    } else if (unfinished.length > 0) {
      moments.push(`in run ${Math.min(...unfinished.map(({ id }) => id))}`);
      for (const [place, kept] of inArchive(name, generationsIn).entries())
        expect(kept).toEqual(whole[place]!.slice(0, kept.length));
      expect(espalier(`resume 1 --json --archive ${name}`)).toBe(unbroken.output);
    } else moments.push('after both had finished');
    expect(inArchive(name, generationsIn)).toEqual(whole);
  }
  summarise('runs', moments);
});

test('a killed service keeps each file and draft as it was last saved, or as it was being saved', async () => {
  const textOf = (version: number): string =>
    `; version ${version}\n`.repeat(20_000 + 1000 * (version % 7)) + 'Wait\n';
  const saved = { 'plain.bt': 0, 'linked.bt': 0, draft: 0 };
  const names = ['plain.bt', 'linked.bt', 'draft'] as const;
  for (const name of names.slice(0, 2)) writeFileSync(join(cwd, name), textOf(0));
  linkSync(join(cwd, 'linked.bt'), join(cwd, 'link.bt'));
  inArchive('a.db', ({ workspace }) => workspace.save('draft', textOf(0)));

  const moments: string[] = [];
  while (moments.length < KILLS.saves) {
    const { program, api } = await serveIn(cwd, 'a.db');
    await api.app.info();
    const death = delay(50 + 400 * random.fraction()).then(() => program.stop('SIGKILL'));
    const died = death.then(() => 'died');
    let name: (typeof names)[number];
    for (;;) {
      name = random.pick(names);
      const text = textOf(saved[name] + 1);
      const saving =
        name === 'draft'
          ? api.workspace.save({ key: name, value: text })
          : api.documents.write({ path: name, text });
      if ((await Promise.race([saving.catch(() => died), died])) === 'died') break;
      saved[name]++;
    }
    moments.push(`saving ${name}`);
    for (const each of names) {
      const found =
        each === 'draft'
          ? inArchive('a.db', ({ workspace }) => workspace.load().draft)
          : readFileSync(join(cwd, each), 'utf8');
      if (each === name && found === textOf(saved[each] + 1)) saved[each]++;
      expect(found === textOf(saved[each]), `${each} is version ${saved[each]}`).toBe(true);
    }
  }
  summarise('saves', moments);
});

test('a killed import is there whole or not at all, and harms no other run', async () => {
  espalier('evolve --preset thesis --population 200 --generations 25 --archive source.db');
  espalier('export run:1 --format run --out run.json --archive source.db');
  const [whole] = inArchive('source.db', generationsIn);
  const line = 'import run.json --archive a.db';
  const { milliseconds } = timed(line);
  const hidden = ({ connection }: Archive): unknown =>
    connection.read(() =>
      connection.sql("SELECT max(id) FROM runs WHERE status = 'importing'").pluck().get(),
    );

  const moments: string[] = [];
  while (moments.length < KILLS.imports) {
    const before = inArchive('a.db', hidden);
    const wasKilled = await killed(line, milliseconds);
    inArchive('a.db', (archive) => {
      const runs = generationsIn(archive);
      expect(runs).toEqual(runs.length > 1 ? [whole, whole] : [whole]);
      const isPartial = ![null, before].includes(hidden(archive));
      const moment = isPartial ? 'between two of its writes' : 'before its first write';
      if (wasKilled) moments.push(runs.length > 1 ? 'after its last write' : moment);
      if (runs.length > 1) archive.curation.delete([archive.runs.list()[0]!.id]);
    });
  }
  espalier(line);
  expect(inArchive('a.db', generationsIn)).toEqual([whole, whole]);
  expect(inArchive('a.db', hidden)).toBeNull();
  summarise('imports', moments);
});
