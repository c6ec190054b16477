import { expectAccessible } from './support/axe';
import { button, option } from './support/editor';
import { expect, test } from './support/studio';

test.use({
  files: {
    'tiny.json': `{
      "scenario": { "name": "short", "turns": 10 },
      "preset": "thesis", "population": 2, "generations": 2, "championEpisodes": 4,
      "repeets": 2 // two of each
    }`,
  },
});

test('an experiment is mended, given a factor, run, read and exported', async ({
  page,
  studio,
}) => {
  await button(page, 'Experiment').click();
  await button(page, 'Open an experiment file…').click();
  await option(page, 'tiny.json').click();
  await expect(page.getByRole('region', { name: 'Plan' })).toContainText('Did you mean repeats?');
  await button(page, 'Line 4').click();
  await page.keyboard.insertText('"repeats": 2 // two of each');
  await button(page, 'Add a factor').click();
  await page.getByRole('menuitem', { name: 'Team size' }).click();
  await expect(page.getByLabel('Size', { exact: true })).toContainText('2 groups × 2 repeats');

  await button(page, 'Start').click();
  await expect(page.getByText('4 of 4 runs finished')).toBeVisible();
  await expect(page.getByRole('table', { name: 'Tests' })).toContainText(/team 1.*team 2.*neither/);
  await expectAccessible(page, 'an experiment');

  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'Everything, to a folder…' }).click();
  await button(page, 'Save').click();
  await expect(page.getByText(/^Saved in/)).toBeVisible();
  expect(studio.read('experiment-1/curves.svg')).toContain('team 2');

  await page.getByRole('tab', { name: 'Runs' }).click();
  await page.getByRole('button', { name: /^#2 / }).click();
  await expect(page.getByRole('heading', { name: 'tiny: team 2, seed 1' })).toBeVisible();
});
