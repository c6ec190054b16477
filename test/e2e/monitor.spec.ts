import { readFileSync } from 'node:fs';

import { AxeBuilder } from '@axe-core/playwright';

import {
  COOK,
  logOf,
  SMOKE_AT_SECOND_LOOK,
  transitionsOf,
  WRITTEN_COOK,
} from '../support/btcpp-log';
import { StandInPublisher } from '../support/publisher';
import { button, node, openFile, option } from './support/editor';
import { expect, test } from './support/studio';

test.use({ files: { 'cook.xml': WRITTEN_COOK } });

test('a program is watched on its own file, paused, and released by closing the page', async ({
  page,
}) => {
  const publisher = await StandInPublisher.start(COOK);
  const pane = page.getByRole('region', { name: 'Monitor' });
  try {
    await openFile(page, 'cook.xml');
    await button(page, 'Monitor').click();
    await page.keyboard.type(`${publisher.address}\n`);
    await expect(pane).toContainText(`Watching ${publisher.address}`);
    await expect(pane.getByRole('slider', { name: 'Step' })).toHaveValue('1');
    publisher.play(SMOKE_AT_SECOND_LOOK);
    await expect(node(page, 'SmokeSeen')).toContainText('success');
    await expect(node(page, 'Sequence')).toContainText('running · Air::7');
    await pane.getByLabel('Subtrees show').selectOption('Air::2');
    await expect(node(page, 'SmokeSeen')).toContainText('failure');
    publisher.blackboards = { Cook: { dish: 'soup' } };
    await expect(pane.getByLabel('dish', { exact: true })).toHaveText('"soup"');
    expect(publisher.requests).toMatch(/^D[TrStB]+$/);

    await button(page, 'Arm…').click();
    await button(page, 'Arm').click();
    await pane
      .getByRole('option', { name: /^OpenWindow/ })
      .first()
      .click();
    await button(page, 'Pause the program here').click();
    await expect(node(page, 'OpenWindow')).toContainText('pauses the program in Air::2');
    expect([...publisher.hooks.keys()]).toEqual([5]);
    await pane.getByRole('button', { name: /^Pause$/ }).click();
    await expect(pane).toContainText('The view is paused');
    const released = publisher.reach(5);
    await expect(pane).toContainText('The program is paused before OpenWindow in Air::2');
    await expect(pane.getByRole('button', { name: /^Pause$/ })).toBeVisible();
    expect((await new AxeBuilder({ page }).include('.recorded').analyze()).violations).toEqual([]);

    await page.reload();
    expect(await released).toBe('SKIPPED');
    await expect.poll(() => publisher.isRecording).toBe(false);
    expect(publisher.hooks.size).toBe(0);
  } finally {
    publisher.stop();
  }
});

test('a log opens on its own tree or on an open file, even if it was cut short', async ({
  page,
  studio,
}) => {
  const pane = page.getByRole('region', { name: 'Log', exact: true });
  studio.write('notes.btlog', 'These are only notes.');
  await button(page, 'Open…').click();
  await option(page, 'notes.btlog').click();
  await expect(page.getByText(/notes.btlog: byte 0: /)).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();

  studio.write('kitchen.btlog', readFileSync('test/fixtures/ticks/kitchen.btlog'));
  await button(page, 'Open…').click();
  await option(page, 'kitchen.btlog').click();
  await expect(page.getByRole('tab', { name: 'Kitchen.xml', selected: true })).toBeVisible();
  await button(page, 'Next halt').click();
  await expect(page.getByLabel('Why it was halted')).toContainText('On step 4, CSmoke succeeded');
  await expect(node(page, 'AStir')).toContainText('halted');
  await expect(pane.getByRole('timer')).toContainText('407 ms of 1.22 s');

  await openFile(page, 'cook.xml');
  const cut = logOf(COOK, transitionsOf(`${SMOKE_AT_SECOND_LOOK} 10S`)).subarray(0, -3);
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([Uint8Array.from(bytes)], 'crash.btlog'));
      return dropped;
    },
    [...cut],
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await expect(pane.getByRole('alert')).toContainText('cut short');
  await expect(node(page, 'OpenWindow')).toContainText('running');
  await expect(page.getByRole('tab', { name: 'cook.xml', selected: true })).toBeVisible();
});
