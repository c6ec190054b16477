import { create } from 'zustand';

import { assertLogFits, isLogName, type Log, readLog } from '#core/monitor/log';
import { TreeRecorder, type TreeRecording } from '#core/monitor/recording';
import { baseName } from '#core/wording';

import { service } from '../../connection/service';
import { openFile, rememberFile } from '../documents/files';
import { useDocuments } from '../documents/store';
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

async function openLog(name: string, content: Blob): Promise<void> {
  assertLogFits(name, content.size);
  const log = readLog(name, new Uint8Array(await content.arrayBuffer()));
  const recorder = new TreeRecorder(log.tree);
  log.play(recorder);
  const { start, transitions, warning } = log;
  showLog({ name, start, transitions, warning, recording: recorder.recording() });
}

export async function openTreeOrLog(path: string): Promise<void> {
  if (isLogName(path)) {
    await openLog(baseName(path), await service.monitor.readLog({ path }));
    rememberFile(path);
  } else await openFile(path);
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
    files.filter(({ name }) => isLogName(name)).map((file) => openLog(file.name, file)),
  );
}

useDocuments.subscribe(({ documents }) => {
  for (const [id, log] of Object.entries(useLogs.getState()))
    if (log && !documents.some((document) => document.id === id)) closeLog(id);
});
