import { create } from 'zustand';

import { messageOf, required } from '#core/errors';
import { addressText, parseAddress } from '#core/monitor/address';
import { type Control, type MonitorNews, record, UNARMED } from '#core/monitor/news';
import { placingOf } from '#core/monitor/placing';
import { TreeRecorder, type GrowingRecording } from '#core/monitor/recording';
import { type RunningNode, runningTreeOf } from '#core/monitor/running-tree';

import { service } from '../../connection/service';
import { ConnectionError, connectionStatus } from '../../connection/status';
import { activeDocument, useDocuments } from '../documents/store';
import { isShowing } from '../navigation';
import { usePreferences } from '../preferences';
import { showRunningTree } from './documents';
import { closeLog } from './logs';

/** How many of the latest transitions and values the timeline keeps. */
const CAPACITY = 200_000;

export interface MonitorState {
  readonly isOpen: boolean;
  /** There is none until the user connects, as whenever the window opens. */
  readonly session?: { readonly id: string; readonly address: string };
  readonly isConnected: boolean;
  /** Why it is not connected, while it keeps trying. */
  readonly waiting?: string;
  readonly warning?: string;
  /** It outlasts its connection. */
  readonly recording?: GrowingRecording;
  /** Of the recording, in milliseconds since 1970. */
  readonly start: number;
  /** Of the view alone, which keeps the recording that it began with. */
  readonly pause?: { readonly recording: GrowingRecording; readonly turn: number };
  readonly control: Control;
}

const UNCONNECTED = { isConnected: false, waiting: undefined, control: UNARMED } as const;
const CLOSED: MonitorState = { ...UNCONNECTED, isOpen: false, start: 0 };

export const useMonitor = create<MonitorState>(() => CLOSED);

/** The `SubTree` whose statuses its definition shows, in a log or the monitor, if the user has chosen one. */
export const useChosenUse = create<{ readonly use?: RunningNode }>(() => ({}));

let following: AbortController | undefined;
/** The user has just connected, and waits to see the tree. */
let isAsked = false;

export function connect(typed: string): void {
  const address = addressText(parseAddress(typed));
  usePreferences.setState({ monitorAddress: typed.trim() });
  isAsked = true;
  void follow(address);
}

/** The service removes the monitor's hooks as its stream closes. */
export function disconnect(): void {
  following?.abort();
  useMonitor.setState({ ...UNCONNECTED, session: undefined, warning: undefined });
}

export function closeMonitor(): void {
  disconnect();
  useMonitor.setState(CLOSED, true);
}

async function follow(address: string): Promise<void> {
  following?.abort();
  const { signal } = (following = new AbortController());
  const session = { id: crypto.randomUUID(), address };
  useMonitor.setState({ ...UNCONNECTED, session, warning: undefined });
  try {
    for await (const news of await service.monitor.follow(session, { signal }))
      if (!signal.aborted) take(news, session);
    if (!signal.aborted) disconnect();
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof ConnectionError)
      return useMonitor.setState({ ...UNCONNECTED, waiting: error.message });
    disconnect();
    useMonitor.setState({ warning: messageOf(error) });
  }
}

function take(news: MonitorNews, { id }: { readonly id: string }): void {
  const { recording } = useMonitor.getState();
  if ('observations' in news) {
    const { recorder } = required(recording);
    for (const observation of news.observations) record(recorder, observation);
    const isNews = news.observations.some((each) => !('vars' in each) || each.vars.length > 0);
    if (isNews) useMonitor.setState({ recording: recorder.recording() });
    service.monitor.acknowledge({ id }).catch(() => undefined);
  } else if ('connected' in news) {
    useMonitor.setState({ isConnected: true, waiting: undefined });
    if (news.connected !== 'again') begin(news.connected, recording);
  } else if ('control' in news) {
    const { control } = news;
    // Whoever decides how a paused program goes on must see where it is, and not an earlier step.
    const hasPaused = ![undefined, useMonitor.getState().control.pausedAt].includes(
      control.pausedAt,
    );
    useMonitor.setState(hasPaused ? { control, pause: undefined } : { control });
  } else useMonitor.setState('waiting' in news ? { ...news, isConnected: false } : news);
}

function begin({ xml, start }: { xml: string; start: number }, before?: GrowingRecording): void {
  const tree = runningTreeOf(xml);
  const shown = activeDocument()?.shown;
  const wasInView =
    shown && (isAsked || (before && placingOf(before.tree, shown))) && isShowing('design');
  useMonitor.setState({
    start,
    pause: undefined,
    recording: new TreeRecorder(tree, CAPACITY).recording(),
  });
  isAsked = false;
  // A program that changes its tree must not take the user from other work.
  if (wasInView) closeLog(showRunningTree(tree));
}

connectionStatus.subscribe((status) => {
  const { session } = useMonitor.getState();
  if (status === 'connected' && session) void follow(session.address);
});

// With the last tab goes the pane.
useDocuments.subscribe(({ documents }) => {
  if (documents.length === 0 && useMonitor.getState().isOpen) closeMonitor();
});
