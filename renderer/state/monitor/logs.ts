import { create } from 'zustand';

import { assertLogFits, isLogName, type Log } from '#core/monitor/log';
import { recordingOf } from '#core/monitor/packed-log';
import type { TreeRecording } from '#core/monitor/recording';
import { baseName } from '#core/wording';

import { service } from '../../connection/service';
import { withProgress } from '../../ui/dialogs';
import { nextTurn } from '../../ui/time-slicing';
import { openFile, rememberFile } from '../documents/files';
import { useDocuments } from '../documents/store';
import { runJob } from '../jobs/run';
import { showRunningTree } from './documents';

export interface OpenLog extends Pick<Log, 'start' | 'transitions' | 'warning'> {
  readonly name: string;
  readonly recording: TreeRecording;
}

/** By the tab that each is shown on. */
const useLogs = create<Readonly<Record<string, OpenLog | undefined>>>(() => ({}));

export function useLog(documentId: string): OpenLog | undefined {
  return useLogs((logs) => logs[documentId]);
}

export function closeLog(documentId: string): void {
  useLogs.setState({ [documentId]: undefined });
}

export function showLog(log: OpenLog): void {
  const id = showRunningTree(log.recording.tree);
  useLogs.setState({ [id]: log });
}

type Fetch = (signal: AbortSignal, onProgress: (done: number) => void) => Promise<Blob>;

/** Of the time that opening a log takes. */
const SHARE_FOR_FETCHING = 0.3;

/** Tells whether it was opened, and not cancelled. */
async function openLog(name: string, fetch: Fetch): Promise<boolean> {
  const packed = await withProgress(`Opening ${name}`, async (signal, report) => {
    const content = await fetch(signal, (done) => report(SHARE_FOR_FETCHING * done));
    assertLogFits(name, content.size);
    const onProgress = (done: number): void =>
      report(SHARE_FOR_FETCHING + (1 - SHARE_FOR_FETCHING) * done);
    return runJob('readLog', { name, content }, { signal, onProgress });
  });
  if (!packed) return false;
  const { start, transitions, warning } = packed;
  const recording = recordingOf(packed);
  // Closing the dialog, drawing the tab and drawing its timeline would otherwise be one long task.
  await nextTurn();
  showRunningTree(recording.tree);
  await nextTurn();
  showLog({ name, start, transitions, warning, recording });
  return true;
}

/** A log that is still being written is read as far as it reached at first. */
function fetching(path: string): Fetch {
  return async (signal, onProgress) => {
    const pieces: Blob[] = [];
    let [start, end] = [0, Infinity];
    while (start < end) {
      // oxlint-disable-next-line no-await-in-loop -- one message at a time leaves room for others
      const { size, piece } = await service.monitor.readLog({ path, start }, { signal });
      pieces.push(piece);
      start += piece.size;
      end = Math.min(end, size);
      onProgress(start / end);
    }
    return new Blob(pieces);
  };
}

export async function openTreeOrLog(path: string): Promise<void> {
  if (!isLogName(path)) await openFile(path);
  else if (await openLog(baseName(path), fetching(path))) rememberFile(path);
}

/** Logs come last, so that each can be shown on a tree that came with it. */
export async function openEach(
  names: readonly string[],
  open: (name: string) => Promise<unknown>,
): Promise<void> {
  await Promise.all(names.filter((name) => !isLogName(name)).map(open));
  await Promise.all(names.filter(isLogName).map(open));
}

/** A log is never saved, so one from the user's own computer needs no upload. `take` gets the other files. */
export async function openLogsAmong(
  files: readonly File[],
  take: (others: File[]) => Promise<void>,
): Promise<void> {
  const others = files.filter(({ name }) => !isLogName(name));
  if (others.length > 0) await take(others);
  await Promise.all(
    files
      .filter(({ name }) => isLogName(name))
      .map((file) => openLog(file.name, () => Promise.resolve(file))),
  );
}

useDocuments.subscribe(({ documents }) => {
  for (const [id, log] of Object.entries(useLogs.getState()))
    if (log && !documents.some((document) => document.id === id)) closeLog(id);
});
