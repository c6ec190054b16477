import { Copy, Ellipsis, Radio, X } from 'lucide-react';
import { memo, type ReactNode, useMemo, useState } from 'react';

import type { TreeDocument } from '#core/language/checking/document';
import { placesOf } from '#core/live/documents';
import { planOf } from '#core/tracing/plan';
import type { LiveRecording, LiveReplay } from '#core/live/recording';

import { CommandButton, Menu } from '../../../commands/controls';
import type { Stops } from '../../../panes/debugger/breakpoints';
import { PlanView } from '../../../panes/debugger/PlanView';
import { useDebugging, useStops } from '../../../panes/debugger/session';
import { type Playback, Player, Transport } from '../../../panes/replay/Player';
import type { Marker } from '../../../panes/world/view';
import type { OpenDocument } from '../../../state/documents/document';
import { type LiveState, useLive } from '../../../state/live/store';
import { IconButton } from '../../../ui/Button';
import { Empty, FaultBanner } from '../../../ui/notices';
import { Agents } from './Agents';
import { lineFor, LIVE_COMMANDS } from './commands';
import { Notices } from './Notices';
import { useLivePlayback } from './playback';
import './live.css';

function statusOf({ address, trees, chosen, recording, pause }: LiveState): string {
  if (!address) return '';
  if (!chosen) return trees.length > 0 ? 'Linked, but no agent has had a turn' : 'Listening';
  const tree = trees.find(({ id }) => id === chosen.tree);
  if (!tree) return 'The game has stopped answering';
  if (!tree.agents.some(({ id }) => id === chosen.id)) return `${chosen.name} has left`;
  if (pause) return 'Paused, while the game plays on';
  return recording ? `Following ${chosen.name}` : `Waiting for ${chosen.name}'s next turn`;
}

/** The tab's last parse that is the recorded tree. While it is being edited, the timeline and the vars go on. */
function useRecordedParse(
  { id, shown }: OpenDocument,
  recording: LiveRecording | undefined,
): TreeDocument | undefined {
  const source = useLive((state) => state.source);
  const [kept, keep] = useState({ id, shown });
  const isRecorded = (parse: TreeDocument): boolean =>
    recording !== undefined && source?.runs(parse, recording.fingerprint) === true;
  if (!isRecorded(shown)) return kept.id === id && isRecorded(kept.shown) ? kept.shown : undefined;
  if (kept.shown !== shown) keep({ id, shown });
  return shown;
}

/** Shows an agent of a running game in the debugger. */
export function LivePane({ document }: { readonly document: OpenDocument }): ReactNode {
  const live = useLive();
  const recording = live.pause?.recording ?? live.recording;
  const shown = useRecordedParse(document, recording);
  const replay = useMemo(
    () => shown && recording?.replayOn(placesOf(shown, recording.member)),
    [shown, recording],
  );
  // Breakpoints are kept by their places in the text on screen.
  const stops = useStops(shown === document.shown ? replay : undefined, document.shown, document);
  const playback = useLivePlayback(live, useLive.setState, stops?.turns);
  return (
    <Player
      className="pane player live"
      aria-label="Live link"
      playback={playback}
      showing={live.source}
    >
      <header className="pane-header">
        <h2>Live link</h2>
        <span className="grow faint ellipsis" role="status">
          {statusOf(live)}
        </span>
        <Tools />
      </header>
      <Body document={document} hasGame={live.trees.length > 0} />
      {shown && replay && (
        <DebuggedAgent
          {...{ document, shown, replay, playback, stops }}
          name={live.chosen?.name ?? ''}
        />
      )}
    </Player>
  );
}

const Tools = memo(function Tools(): ReactNode {
  return (
    <div className="toolbar">
      <Menu groups={[[LIVE_COMMANDS.copyLine, LIVE_COMMANDS.renew]]}>
        <IconButton icon={Ellipsis} label="The line and its token" />
      </Menu>
      <CommandButton command={{ ...LIVE_COMMANDS.switchOff, icon: X }} />
    </div>
  );
});

interface BodyProps {
  readonly document: OpenDocument;
  readonly hasGame: boolean;
}

/** It keeps still while turns come in. */
const Body = memo(function Body({ document, hasGame }: BodyProps): ReactNode {
  return (
    <>
      <Notices document={document} />
      {hasGame ? <Agents /> : <Invitation />}
    </>
  );
});

function Invitation(): ReactNode {
  const address = useLive((state) => state.address);
  if (!address) return <Empty icon={Radio} title="Not listening yet" />;
  return (
    <div className="grow scroll live-invitation">
      <div className="row">
        <h3 className="grow">Waiting for a game</h3>
        <CommandButton
          command={{ ...LIVE_COMMANDS.copyLine, icon: Copy }}
          label="Copy the line"
          look="plain"
        />
      </div>
      <p className="soft">
        Put this line in your game, after <code>const tree = loadTree(…)</code>. It holds a token,
        so leave it out of what you publish.
      </p>
      <pre aria-label="The line for your game" role="note">
        {lineFor(address)}
      </pre>
    </div>
  );
}

function markersOf({ errors }: LiveReplay): Marker[] {
  return errors.map(({ turn }) => ({
    turn,
    label: 'An error',
    symbol: '✕',
    colour: 'danger',
    major: false,
  }));
}

interface DebuggedAgentProps {
  readonly document: OpenDocument;
  readonly name: string;
  readonly shown: TreeDocument;
  readonly replay: LiveReplay;
  readonly playback: Playback;
  readonly stops: Stops | undefined;
}

function DebuggedAgent({ document, name, ...debugged }: DebuggedAgentProps): ReactNode {
  const { replay, playback } = debugged;
  const { turn } = playback;
  const agents = useMemo(() => {
    const decision = replay.decisionAt(turn);
    return [{ name, isOut: false, decision, ...planOf(decision, turn) }];
  }, [name, replay, turn]);
  const session = useDebugging(document, { ...debugged, agents, chosen: 0, unit: 'turn' });
  const markers = useMemo(() => markersOf(replay), [replay]);
  return (
    <>
      <FaultBanner message={replay.errors.find((error) => error.turn === turn)?.message} />
      <PlanView session={session} opensVars />
      <Transport playback={playback} markers={markers} />
    </>
  );
}
