import { Maximize2, Minimize2, X } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';

import { episodeSeed } from '#core/analysis/episodes';
import { unlessRefused } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import { teamFor } from '#core/testing/rates';
import { takingOver } from '#core/testing/takeover';
import type { EpisodeChoice } from '#core/worlds/recording';

import { CommandButton } from '../../commands/controls';
import type { Stops } from '../../panes/debugger/breakpoints';
import { PlanView } from '../../panes/debugger/PlanView';
import { useDebugging, useStops } from '../../panes/debugger/session';
import { TickFault } from '../../panes/debugger/TickFault';
import { ReplayLegend } from '../../panes/replay/MapView';
import { type Playback, Player, Transport, usePlayback } from '../../panes/replay/Player';
import { Printed, Troubles } from '../../panes/replay/Reports';
import { TeamStatus } from '../../panes/replay/Screen';
import { Stage, StageOptions } from '../../panes/replay/Stage';
import { AwaitedReplay, RecordingSpinner } from '../../panes/replay/waiting';
import type { ReplayView } from '../../panes/world/view';
import { useMarkedCell } from '../../state/annotations';
import { askToOpen } from '../../state/consent';
import { type OpenDocument, playable, whyUnplayable } from '../../state/documents/document';
import { useImported } from '../../state/documents/imports';
import { usePreferences } from '../../state/preferences';
import { useScenarios } from '../../state/scenarios';
import { type Staged, watch, type Watching } from '../../state/tests';
import { failureTitle, usualWorld, useWorldState } from '../../state/worlds';
import { Button } from '../../ui/Button';
import { Direction, fitnessText } from '../../ui/figures';
import { Empty } from '../../ui/notices';
import { useReplays } from '../../worlds/registry';
import { PIN_COMMANDS } from './tests/commands';

interface ReplayPaneProps {
  readonly document: OpenDocument;
  readonly watching: Watching;
}

/** Plays one seed with whatever the tree now is, so an edit shows in the same episode at the same turn. */
export function ReplayPane({ document, watching: asked }: ReplayPaneProps): ReactNode {
  const latest = useDeferredValue((useImported(document) ?? document).shown);
  const state = useWorldState(latest);
  const { standing, world = usualWorld(), reason } = state;
  const { scenario: usual } = useScenarios(world).chosen;
  const { staged } = asked;
  const chosen = staged?.scenario ?? usual;
  const enlarged = usePreferences((preferences) => preferences.largeReplay);
  const testSeed = usePreferences((preferences) => preferences.seed);
  const wanted = useMemo(() => {
    const program = playable(latest)?.program;
    if (program && standing === 'opening') return 'awaited';
    if (!program || standing !== 'ready') return [];
    const seed = staged?.seed ?? episodeSeed(testSeed, asked.episode);
    const team = unlessRefused(() =>
      staged?.takeover
        ? takingOver(program, staged.takeover)
        : teamFor(program, { team: staged?.team }),
    );
    return [{ scenario: chosen, program: team ?? program, seed, shown: latest }];
  }, [latest, standing, chosen, testSeed, asked.episode, staged]);
  const { replays, refusal, isPending } = useReplays(wanted);
  const [episode] = replays ?? [];
  const { replay, shown = latest, scenario = chosen } = episode ?? {};
  // The last episode stays as it is until the next has been recorded.
  const [watching, setWatching] = useState(asked);
  if (watching !== asked && !isPending) setWatching(asked);
  const stops = useStops(replay, shown, document);
  const playback = usePlayback(watching, replay?.lastTurn ?? 0, {
    stops: stops?.turns,
    awaitsStops: stops?.isPartial,
    pausedAt: watching.turn,
  });

  return (
    <Player className="pane player" aria-label="Replay" playback={playback} showing={asked}>
      <header className="pane-header">
        <h2 className="ellipsis">{watching.staged?.title ?? `Episode ${watching.episode + 1}`}</h2>
        <span className="grow faint ellipsis figure">
          {scenario.name}
          {replay?.fitness !== undefined && (
            <>
              {` · fitness ${fitnessText(replay.fitness)}`}
              <Direction better={scenario.better} />
            </>
          )}
        </span>
        {isPending && <RecordingSpinner />}
        <div className="toolbar">
          {replay && <StageOptions replay={replay} />}
          <Button
            look="icon"
            icon={enlarged ? Minimize2 : Maximize2}
            label={enlarged ? 'Show the text again' : "Take the text's room too"}
            onClick={() => usePreferences.setState({ largeReplay: !enlarged })}
          />
          <Button
            look="icon"
            icon={X}
            label="Close the replay"
            onClick={() => watch(document.id, undefined)}
          />
        </div>
      </header>
      {replay ? (
        <DebuggedReplay
          document={document}
          episode={episode}
          staged={watching.staged}
          replay={replay}
          shown={shown}
          playback={playback}
          stops={stops}
        />
      ) : isPending ? (
        <AwaitedReplay />
      ) : (
        <Empty
          title={standing === 'failed' ? failureTitle(state) : 'This tree cannot be played yet'}
          advice={refusal ?? whyUnplayable(shown) ?? reason}
        >
          {(standing === 'untrusted' || standing === 'unopened') && (
            <Button label="Run the simulator" action={() => askToOpen(shown)} />
          )}
        </Empty>
      )}
    </Player>
  );
}

interface DebuggedReplayProps {
  readonly document: OpenDocument;
  readonly episode: EpisodeChoice | undefined;
  readonly staged: Staged | undefined;
  readonly replay: ReplayView;
  readonly shown: TreeDocument;
  readonly playback: Playback;
  readonly stops: Stops | undefined;
}

function DebuggedReplay({ document, staged, ...debugged }: DebuggedReplayProps): ReactNode {
  const { replay, playback } = debugged;
  const { turn, seek } = playback;
  const frame = useMemo(() => replay.frameAt(turn), [replay, turn]);
  const [chosen, setChosen] = useState<number>();
  const [lastStaged, setLastStaged] = useState<Staged>();
  if (staged !== lastStaged) {
    setLastStaged(staged);
    setChosen(frame.agents.length > 1 ? staged?.member : undefined);
  }
  const agent = chosen !== undefined && chosen < frame.agents.length ? chosen : undefined;
  const marked = useMarkedCell();
  const { agents } = frame;
  const session = useDebugging(document, {
    ...debugged,
    agents,
    chosen: agent,
    unit: 'turn',
    isOutgoing: debugged.shown !== document.shown,
  });
  return (
    <>
      <TickFault session={session} />
      <Troubles replay={replay} turn={turn} seek={seek} />
      <Stage
        replay={replay}
        frame={frame}
        turn={turn}
        seek={seek}
        agent={agent}
        plotted={session.agent}
        marked={marked}
      />
      <ReplayLegend replay={replay} />
      <TeamStatus frame={frame} chosen={agent} onChoose={setChosen} />
      {staged?.takeover && turn < staged.takeover.turn && (
        <p className="banner" role="note">
          Until turn {staged.takeover.turn}, the tree plays as it was when this was pinned.
        </p>
      )}
      <PlanView session={session}>
        <CommandButton command={PIN_COMMANDS.does} />
        <CommandButton command={PIN_COMMANDS.never} />
      </PlanView>
      <Printed replay={replay} turn={turn} seek={seek} />
      <Transport playback={playback} markers={replay.markers} />
    </>
  );
}
