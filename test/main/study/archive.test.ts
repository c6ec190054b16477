import { chmodSync, copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test } from 'vitest';

import { replayed } from '#core/play/game';
import { cutClips } from '#core/study/clips';
import { Archive } from '#main/archive/archive';
import { openArchive } from '#test/support/service';
import { ballotText, botMatch, shortGame, TALLY_2017 } from '#test/support/studies';

import { espalier, folder, write } from '../cli/support';

function open(fixture?: string): Archive {
  const path = join(folder(), 'a.db');
  if (fixture) copyFileSync(`test/fixtures/archives/${fixture}.sqlite`, path);
  return openArchive(path);
}

const CLIPS = await cutClips(
  { matches: [botMatch(1, 5)], clips: [{ match: 0, seats: [0, 1], from: 0, turns: 5 }] },
  1,
);

function addStudy({ studies }: Archive, title: string) {
  return studies.get(studies.add(title, CLIPS));
}

test('a game is kept as its inputs, and its one answer stays out of every study', () => {
  const archive = open();
  const study = addStudy(archive, 'Spring');
  const id = archive.games.add(shortGame(), { company: ['Expert'], isBlind: true });
  archive.games.answer(id, ['human']);
  expect(() => archive.games.answer(id, ['bot'])).toThrow('already named');
  expect(archive.games.get(id)).toMatchObject({
    game: shortGame(),
    impressions: ['human'],
    summary: { turns: 3 },
  });
  expect(archive.studies.get(study.id)).toEqual(study);
});

test('a game that two windows end is kept once, at its longest, unless they have parted ways', () => {
  const { games } = open();
  const whole = shortGame();
  const endedAfter = (...inputs: string[]) => ({
    ...whole,
    scenario: JSON.stringify({ ...JSON.parse(whole.scenario), turns: inputs.length }),
    person: { ...whole.person, inputs },
  });
  const how = { company: ['Expert'], isBlind: false, startedAt: '2026-01-01T10:00:00.000Z' };
  const early = { ...how, endedEarly: true };

  const id = games.add(endedAfter('LookLeft'), early);
  expect(games.list()).toMatchObject([{ id, turns: 1, endedEarly: true }]);
  expect([games.add(whole, how), games.add(whole, how)]).toEqual([id, id]);
  expect(games.add(endedAfter('LookLeft', ''), early)).toBe(id);
  expect(games.list()).toMatchObject([{ id, turns: 3, endedEarly: false }]);
  expect(games.get(id).game).toEqual(whole);

  expect(games.add(whole, { ...how, startedAt: undefined })).toBe(id);
  games.add(endedAfter('LookRight'), early);
  games.add(whole, { ...how, startedAt: '2026-01-01T11:00:00.000Z' });
  expect(games.list()).toHaveLength(3);
});

test('a judge counts once, by the ballot saved last, in whatever order the files come', () => {
  const archive = open();
  const study = addStudy(archive, 'Spring');
  const early = ballotText(study, ['first']);
  const late = ballotText(study, ['second'], { savedAt: '2026-01-01T12:30:00+02:00' });
  const foreign = ballotText(addStudy(archive, 'Autumn'), ['both'], { id: 'two' });
  const sources = [early, early, foreign, late, early].map((text) => ({ file: 'b.json', text }));
  expect(archive.studies.importBallots(study.id, sources).map(({ outcome }) => outcome)).toEqual([
    'counted',
    'repeated',
    'refused',
    'changed',
    'repeated',
  ]);
  expect(archive.studies.get(study.id)).toMatchObject({
    judges: 1,
    score: { clips: [{ votes: { first: 0, second: 1, both: 0 } }] },
  });
});

test('a ballot that was removed can be put back as it was', () => {
  const archive = open();
  const { id, ...study } = addStudy(archive, 'Spring');
  archive.studies.importBallots(id, [{ file: 'b.json', text: ballotText(study, ['both']) }]);
  const before = archive.studies.get(id);
  const removed = archive.studies.removeBallot(id, before.ballots[0].id);
  expect(archive.studies.get(id).judges).toBe(0);
  archive.studies.importBallots(id, [removed!]);
  expect(archive.studies.get(id)).toEqual(before);
});

test('an archive of schema 1 takes games, and a read-only one opens as it is', () => {
  const archive = open('schema-1');
  chmodSync(archive.path, 0o444);
  const before = readFileSync(archive.path);
  expect(archive.runs.list()).toHaveLength(1);
  expect([archive.games.list(), archive.studies.list()]).toEqual([[], []]);
  expect(readFileSync(archive.path).equals(before)).toBe(true);
  chmodSync(archive.path, 0o644);
  expect(archive.games.add(shortGame(), { company: ['Expert'], isBlind: false })).toBe(1);
  expect(archive.runs.list()).toHaveLength(1);
});

test('the stored archive of schema 2 opens, with its game, its study and its ballot', () => {
  const archive = open('schema-2');
  expect(replayed(archive.games.get(1).game).table.turns).toEqual(Int32Array.of(3));
  expect(archive.studies.get(1)).toMatchObject({ title: 'Fixture', judges: 1 });
  expect(archive.studies.judgesCopy(1).clips[0]?.frames).toHaveLength(5);
});

test('the command line scores a tally, and imports and scores ballots', () => {
  write('t.csv', TALLY_2017);
  expect(espalier('study score t.csv').stdout).toMatch(
    /Nizorbot +57 +122 +46\.7% +27\.6% to 66\.9% +no/,
  );
  expect(espalier('study score --csv t.csv').stdout).toContain('"Nizorbot",57,122,');
  expect(espalier('study score t.csv --csv votes').stderr).toContain('players, clips or bias');

  const study = addStudy(open(), 'Spring');
  write('good.json', ballotText(study, ['second']));
  write('half.json', ballotText(study, [null], { id: 'two' }));
  expect(espalier('study import study:1 half.json good.json --archive a.db')).toMatchObject({
    status: 1,
    stdout: 'good.json is counted.\nStudy 1 has 1 judge.\n',
    stderr: expect.stringContaining('half.json has 0 votes for 1 clip'),
  });
  expect(
    JSON.parse(espalier('study score study:1 --json --archive a.db').stdout).players,
  ).toMatchObject([
    { name: 'Mirror', votes: 1, humanness: 1 },
    { name: 'Expert', votes: 0, humanness: 0 },
  ]);
});
