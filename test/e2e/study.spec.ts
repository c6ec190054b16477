import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

import type { Page } from '@playwright/test';

import { button, option } from './support/editor';
import { board, cellsOf, saved, showWorkspace, upload } from './support/play';
import { expect, test } from './support/studio';

const [PERSON, BOT, TITLE] = ['<b>x</b>', '=1+1', '</script><i>Trial</i>'];
const SEED = '918273';
const TURNS = 48;

test.use({
  files: {
    'duel.json': JSON.stringify({
      world: 'arena',
      turns: 300,
      map: ['S........', '....#....', '.........', '...S.....', '........S'],
      opponents: [
        {
          name: BOT,
          tree: '(world arena)\n(Do LookLeft (Aim (AgentLocation NearestEnemy)) Fire)\n',
        },
      ],
    }),
    'tally.csv':
      '\uFEFFOur votes\r\n\r\nClip;First_Player;Second_Player;First;Second;Both;Neither;Dont_Know;No_Sense\r\n' +
      '1;Ana;Bot;6;1;1;2;0;0\r\n2;Bot;Ana;1;1;0;0;4;4\r\n',
  },
});

/** The keys that go down before some turns. Each is held until the next of these turns. */
const KEYS: Record<number, string[]> = {
  0: ['d', 'c'],
  6: ['s', 'c'],
  10: ['f', 'Space'],
  22: ['a', 'f', 'Space'],
  30: ['1', 'w', 'z'],
  36: ['2', 'q', 'f', 'Space'],
};

/** Plays on a clock that only the test moves, and gives what the player saw after each turn. */
async function playByKeyboard(page: Page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.keyboard.press('p');
  await expect(board(page)).toHaveAttribute('data-running', 'true');
  const seen = [];
  let held: string[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    if (KEYS[turn]) {
      for (const key of held) await page.keyboard.up(key);
      held = KEYS[turn];
      for (const key of held) await page.keyboard.down(key);
    }
    await page.clock.runFor(100);
    await expect(page.getByRole('timer')).toHaveAttribute('data-turn', String(turn + 1));
    seen.push(
      await page.getByRole('complementary', { name: 'Dashboard' }).evaluate((aside) => {
        const [life, , frags, deaths] = [...aside.querySelectorAll('b')].map((b) => b.textContent);
        const ammo = /\D(\d*)$/.exec(aside.querySelector('[aria-current=true]')!.textContent)![1];
        return { life, frags, deaths, ammo: life === '0' ? '' : ammo };
      }),
    );
  }
  for (const key of held) await page.keyboard.up(key);
  await page.keyboard.press('p');
  await page.clock.resume();
  return seen;
}

async function stepThroughReplay(page: Page) {
  const replay = page.getByRole('group', { name: 'Replay' });
  const seen = [];
  await replay.press('Home');
  for (let turn = 0; turn < TURNS; turn++) {
    await page.keyboard.press('ArrowRight');
    seen.push(
      await replay
        .locator('li:has(.vitals)')
        .first()
        .evaluate((row) => {
          const [life, frags, deaths] = [...row.querySelectorAll('.tally')].map(
            (tally) => tally.textContent,
          );
          const ammo = /(\d*)$/.exec(row.querySelector('.tally + span')!.textContent)![1];
          return { life, frags, deaths, ammo: life === '0' ? '' : ammo };
        }),
    );
  }
  return seen;
}

test('a match played by keyboard replays alike, and is judged blind in an exported file', async ({
  studio,
  page,
  browser,
}) => {
  await showWorkspace(page, 'Play');
  await button(page, 'Open a scenario file…').click();
  await option(page, 'duel.json').click();
  await page.getByLabel('Your name').fill(PERSON);
  await page.getByLabel('Kind of seed').selectOption('fixed');
  await page.getByRole('textbox', { name: 'at', exact: true }).fill(SEED);
  await button(page, 'Take your seat').click();
  const played = await playByKeyboard(page);
  expect(new Set(played.map(({ life }) => life)).size).toBeGreaterThan(2);
  expect(new Set(played.map(({ ammo }) => ammo)).size).toBeGreaterThan(2);
  await button(page, 'End and keep').click();
  expect(await stepThroughReplay(page)).toEqual(played);

  await showWorkspace(page, 'Study');
  await page.getByLabel('Title').fill(TITLE);
  await button(page, 'Add played games').click();
  await page.getByRole('menuitem', { name: `Game 1: ${PERSON} against ${BOT}` }).click();
  await page.getByLabel('Seconds each').fill('2');
  await page.getByLabel('How many').fill('1');
  await button(page, 'Suggest clips').click();
  await expect(page.getByRole('list', { name: 'Warnings' })).toContainText('odd number of clips');
  await page.getByRole('button', { name: /^Cut a clip/ }).click();
  await page.getByRole('slider', { name: 'Start of the clip' }).press('End');
  await page.getByRole('list', { name: 'Clips' }).getByRole('button').first().click();
  await page.getByRole('slider', { name: 'Start of the clip' }).press('Home');
  await expect(page.getByText('Everyone appears equally often')).toBeVisible();
  await button(page, 'Create the study').click();
  await expect(page.getByRole('heading', { name: TITLE })).toBeVisible();
  const file = await saved(page, studio.folder, () => button(page, 'Export for judges').click());

  const html = readFileSync(file, 'utf8');
  const data = JSON.parse(/id="study">(.*?)<\/script>/.exec(html)![1]!);
  for (const secret of [PERSON, BOT, SEED, 'duel', 'Game 1', 'NearestEnemy', 'LookLeft']) {
    expect(html).not.toContain(secret);
    expect(JSON.stringify(data.clips)).not.toContain(secret);
  }
  expect(Object.keys(data)).toEqual(['key', 'title', 'clips']);
  const words = new Set(JSON.stringify(data.clips).match(/[a-z]+/gi));
  const ofPictures =
    'map spots frames players x y aim life shield null shots turn player from to victim damage falls cell';
  expect([...words].filter((word) => !ofPictures.split(' ').includes(word))).toEqual([]);

  const judge = await (await browser.newContext({ offline: true })).newPage();
  const problems: string[] = [];
  judge.on('pageerror', ({ message }) => problems.push(message));
  judge.on('console', (message) => problems.push(message.text()));
  await judge.goto(pathToFileURL(file).href);
  await expect(judge.getByRole('heading', { level: 1 })).toHaveText(TITLE);
  await judge.keyboard.type('<u>Jo</u>\n');
  await judge.getByRole('radio', { name: 'Neither' }).check();
  await button(judge, 'Next').click();
  await button(judge, 'Next').click({ force: true });
  await judge.reload();
  await expect(judge.getByRole('status')).toHaveText('Clip 2 of 2');
  await judge.keyboard.type('1\n');
  await expect(judge.getByText('Every clip has your answer')).toBeVisible();
  await button(judge, 'Clip 1, answered').click();
  await judge.keyboard.type('1\n');
  await button(judge, 'Next').click();
  const ballot = await saved(judge, studio.folder, () => button(judge, 'Save my ballot').click());
  expect(problems).toEqual([]);
  await judge.context().close();

  const foreign = { ...JSON.parse(readFileSync(ballot, 'utf8')), study: 'x', title: 'Spring' };
  studio.write('foreign.json', JSON.stringify(foreign));
  await upload(page, 'Import ballots…', [ballot, `${studio.folder}/foreign.json`]);
  await expect(page.getByText('2 files: 1 counted and 1 refused.')).toBeVisible();
  await expect(page.getByRole('list', { name: 'Warnings' })).toContainText('Spring');
  await upload(page, 'Import ballots…', [ballot]);
  await expect(page.getByText('1 file: 1 already counted.')).toBeVisible();

  // The judge named the followed player both times, and each was followed once.
  const even = ['50.0%', '1.1% to 98.9%', '1 of 2', '1 of 2'];
  const rows = await cellsOf(page, 'Humanness');
  expect(rows.toSorted((a, b) => (a[0] < b[0] ? -1 : 1))).toEqual([
    [`${PERSON} Passes`, ...even],
    [`${BOT} Passes`, ...even],
  ]);
  await expect(page.getByText('2 of 2 went to the one that the camera followed')).toBeVisible();
  await expect(page.getByRole('table', { name: 'Ballots' })).toContainText('<u>Jo</u>');
  await button(page, 'CSV').click();
  const csv = await saved(page, studio.folder, () =>
    page.getByRole('menuitem', { name: 'Humanness of each player' }).click(),
  );
  const names = readFileSync(csv, 'utf8').match(/^[^,\r\n]+/gm)!;
  expect(names.slice(1).toSorted()).toEqual([`"'${BOT}"`, `"${PERSON}"`]);
});

test('bot matches make a balanced study, which judges vote on in the app', async ({
  studio,
  page,
}) => {
  await showWorkspace(page, 'Study');
  await button(page, 'Add bot matches…').click();
  await button(page, 'Open a scenario file…').click();
  await option(page, 'duel.json').click();
  for (const name of ['Expert', 'Nizor', 'Mirzor']) await page.getByLabel(name).check();
  await button(page, 'Play 3 duels').click();
  await page.getByLabel('Seconds each').fill('3');
  await page.getByLabel('How many').fill('3');
  await button(page, 'Suggest clips').click();
  await expect.poll(() => studio.stored()).toContain('"seats"');
  await page.reload();
  await showWorkspace(page, 'Study');
  await expect
    .poll(() => cellsOf(page, 'Balance'))
    .toEqual(['Expert', 'Nizor', 'Mirzor'].map((name) => [name, '2', '1']));
  const clips = page.getByRole('list', { name: 'Clips' }).getByRole('listitem');
  const cut = await clips.allTextContents();
  await button(page, 'Remove the clip').first().click();
  await page
    .getByRole('list', { name: 'Matches' })
    .getByRole('button', { name: /^Remove/ })
    .first()
    .click();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(clips).toHaveCount(2);
  await button(page, 'Undo in the study').click();
  await expect(clips).toHaveText(cut);
  await page.getByLabel('Title').fill(' ');
  await expect(button(page, 'Create the study')).toBeDisabled();
  await page.getByLabel('Title').fill('Bots');
  await button(page, 'Create the study').click();
  await expect(page.getByRole('dialog')).toContainText('No clip has a person in it');
  await button(page, 'Create').click();

  await button(page, 'Vote here').click();
  await button(page, 'Begin').click();
  await expect(page.getByRole('main')).not.toContainText(/Expert|Nizor|Mirzor/);
  await button(page, 'Clip 3, not answered').click();
  await page.keyboard.type('6\n');
  await expect(page.getByText('2 clips still to answer')).toBeVisible();
  await page.keyboard.type('\n3\n3\n');
  await button(page, 'Next').click();
  await button(page, 'Cast my ballot').click();
  await page.getByText('Thank you').waitFor();
  await button(page, 'Stop voting').click();
  await button(page, 'Remove the ballot…').click();
  await button(page, 'Remove').click();
  await expect(page.getByText('Nobody has voted yet')).toBeVisible();
  await button(page, 'Undo').click();
  await expect(page.getByText('1 clip is dropped')).toBeVisible();
  expect((await cellsOf(page, 'Humanness')).map((row) => row[1])).toEqual(Array(3).fill('100.0%'));

  await upload(page, 'Score a tally from a CSV file…', [`${studio.folder}/tally.csv`]);
  await expect(page.getByText('Humanness, from 10 judges')).toBeVisible();
  expect((await cellsOf(page, 'Humanness')).map((row) => row.slice(0, 2))).toEqual([
    ['Ana Passes', '70.0%'],
    ['Bot', '20.0%'],
  ]);
});
