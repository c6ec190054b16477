import { create } from 'zustand';

import { messageOf } from '#core/errors';
import type { LiveAgent, LiveTree } from '#core/live/protocol';
import { type LiveRecording, recordingAfter } from '#core/live/recording';
import type { LinkNews } from '#main/service/live/link';

import { connectionStatus } from '../../connection/status';
import type { LiveSource } from './source';

/** The agent that is being recorded. It stays chosen after it has gone. */
export interface Chosen extends LiveAgent {
  readonly tree: string;
  readonly file: string;
}

export interface LiveState {
  /** There is none while the link is off, as it is whenever the window opens. */
  readonly source?: LiveSource;
  readonly address?: string;
  /** What is wrong with the link itself. */
  readonly warning?: string;
  readonly trees: readonly LiveTree[];
  readonly chosen?: Chosen;
  readonly recording?: LiveRecording;
  /** The game plays on, so a pause keeps the recording that it began with. */
  readonly pause?: { readonly recording: LiveRecording; readonly turn: number };
  /** Why the last edit is not running. */
  readonly refusal?: string;
  /** For a moment after a game has taken an edit. */
  readonly taken?: { readonly file: string };
}

const OFF: LiveState = { trees: [] };

export const useLive = create<LiveState>(() => OFF);

let following: AbortController | undefined;

export function switchOn(source: LiveSource): void {
  if (useLive.getState().source === source) return;
  useLive.setState({ ...OFF, source }, true);
  void follow(source);
}

export function switchOff(): void {
  following?.abort();
  useLive.setState(OFF, true);
}

export function choose({ id: tree, file }: LiveTree, agent: LiveAgent): void {
  useLive.setState({ recording: undefined, pause: undefined });
  record({ ...agent, tree, file });
}

function record(chosen: Chosen): void {
  useLive.setState({ chosen });
  // It fails only with the connection, and is asked again when that is back.
  useLive
    .getState()
    .source?.watch({ tree: chosen.tree, agent: chosen.id })
    .catch(() => undefined);
}

async function follow(source: LiveSource): Promise<void> {
  following?.abort();
  const { signal } = (following = new AbortController());
  try {
    for await (const news of await source.follow(signal)) if (!signal.aborted) take(news);
  } catch (error) {
    if (!signal.aborted)
      useLive.setState({ address: undefined, trees: [], warning: messageOf(error) });
  }
}

function take(news: LinkNews): void {
  const { chosen, recording, pause } = useLive.getState();
  if ('address' in news) {
    useLive.setState({ address: news.address, warning: news.warning });
    if (chosen) record(chosen);
  } else if ('trees' in news) {
    useLive.setState({ trees: news.trees });
    if (!news.trees.some(({ id }) => id === chosen?.tree)) chooseAmong(news.trees, chosen);
  } else if (news.tree === chosen?.tree && news.batch.agent === chosen.id) {
    // Whoever sends an edit wants to see it run, and a pause in the old tree no longer fits the graph.
    const isSameTree = pause?.recording.fingerprint === news.batch.fingerprint;
    useLive.setState({
      recording: recordingAfter(recording, news.batch),
      pause: isSameTree ? pause : undefined,
    });
  }
}

/** At first that is any agent. After a game has started again, it is the one of the same name. */
function chooseAmong(trees: readonly LiveTree[], before: Chosen | undefined): void {
  const tree = trees.findLast(
    ({ file, agents }) => agents.length > 0 && (!before || file === before.file),
  );
  const agent = tree?.agents.find(({ name }) => name === before?.name) ?? tree?.agents[0];
  if (!tree || !agent) return;
  useLive.setState({ recording: undefined, refusal: undefined });
  record({ ...agent, tree: tree.id, file: tree.file });
}

connectionStatus.subscribe((status) => {
  const { source } = useLive.getState();
  if (status === 'connected' && source) void follow(source);
});
