import { createRouterClient } from '@orpc/server';
import { expect, onTestFinished, test, vi } from 'vitest';

import { createService } from '#main/service/service';
import { folderWith } from '#test/support/folders';
import { BUILT_WORKER, scenarioNamed } from '#test/support/search';

import { loadShell, openWindow } from './shell';

const PATIENCE = { timeout: 50_000 };
const ENDLESS = {
  scenario: scenarioNamed('basic').json,
  preset: 'thesis',
  team: 1,
  population: 12,
  generations: 100_000,
  seed: 1,
  from: [],
};

/** An open window with a run under way, and the means to answer the box that it shows. */
async function duringRun() {
  const shell = await openWindow(await loadShell());
  const api = shell.connect();
  const { id } = await api.runs.start(ENDLESS);
  let press = (_button: string) => {};
  shell.dialog.showMessageBox.mockImplementation(
    (_, { buttons }) =>
      new Promise((resolve) => {
        press = (button) => resolve({ response: buttons.indexOf(button) });
      }),
  );
  async function answer(button: string) {
    press(button);
    await new Promise((resolve) => setImmediate(resolve));
  }
  return { ...shell, id, answer, run: () => api.runs.get({ id }) };
}

test('with nothing under way or unsaved, the window closes without a question', async () => {
  const { window, dialog } = await openWindow(await loadShell());
  window.close();
  expect(window.isDestroyed()).toBe(true);
  expect(dialog.showMessageBox).not.toHaveBeenCalled();
});

test('closing during a run asks once, and the run goes on meanwhile and afterwards', async () => {
  const { window, dialog, answer, run } = await duringRun();
  window.close();
  window.close();
  expect(dialog.showMessageBox).toHaveBeenCalledOnce();
  const { generations } = await run();
  await expect.poll(async () => (await run()).generations, PATIENCE).toBeGreaterThan(generations);
  await answer('Keep running');
  expect(window.isDestroyed()).toBe(false);
  expect((await run()).status).toBe('running');
});

test('quitting during a run asks too, and the next launch can resume it', async () => {
  const { app, window, answer, run, id, archive } = await duringRun();
  await expect.poll(async () => (await run()).generations, PATIENCE).toBeGreaterThan(0);
  app.quit();
  expect(window.isDestroyed()).toBe(false);
  await answer('Stop and quit');
  await vi.waitFor(() => expect(app.exit).toHaveBeenCalledWith(), PATIENCE);

  const host = { folder: folderWith(), archivePath: archive, workers: 1, confined: true };
  const next = createService(host, BUILT_WORKER);
  onTestFinished(() => next.close());
  const { runs } = createRouterClient(next.router);
  const { status, generations } = await runs.get({ id });
  expect(status).toBe('interrupted');
  await runs.resume({ id });
  await expect
    .poll(async () => (await runs.get({ id })).generations, PATIENCE)
    .toBeGreaterThan(generations);
});

test('staying for unsaved work keeps the run going, and the next close asks afresh', async () => {
  const { window, dialog, answer, run } = await duringRun();
  const onUnsavedWork = (button: string) =>
    dialog.showMessageBoxSync.mockImplementation((_, { buttons }) => buttons.indexOf(button));
  window.hasUnsavedWork = true;
  onUnsavedWork('Stay');
  window.close();
  await answer('Stop and quit');
  expect(window.isDestroyed()).toBe(false);
  expect((await run()).status).toBe('running');

  onUnsavedWork('Leave');
  window.close();
  expect(window.isDestroyed()).toBe(false);
  await answer('Stop and quit');
  expect(window.isDestroyed()).toBe(true);
});

test('a run is archived as interrupted when Windows shuts down', async () => {
  const { window, run } = await duringRun();
  window.emit('session-end');
  expect((await run()).status).toBe('interrupted');
});
