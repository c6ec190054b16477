import { Maximize2, Minimize2, X } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';

import { episodeSeed } from '#core/analysis/episodes';
import type { TreeDocument } from '#core/language/checking/document';
import { worldOrUsual } from '#core/worlds/registry';

import type { Stops } from '../../panes/debugger/breakpoints';
import { PlanView } from '../../panes/debugger/PlanView';
import { useDebugging, useStops } from '../../panes/debugger/session';
import { TickFault } from '../../panes/debugger/TickFault';
import { LayerMenu, MapView, ReplayLegend } from '../../panes/replay/MapView';
import { type Playback, Player, Transport, usePlayback } from '../../panes/replay/Player';
import { TeamStatus } from '../../panes/replay/Screen';
import type { ReplayView } from '../../panes/world/view';
import { useMarkedCell } from '../../state/annotations';
import { type OpenDocument, playable, whyUnplayable } from '../../state/documents/document';
import { usePreferences } from '../../state/preferences';
import { useScenarios } from '../../state/scenarios';
import { watch, type Watching } from '../../state/tests';
import { SteadyButton } from '../../ui/Button';
import { Direction, fitnessText } from '../../ui/figures';
import { Empty } from '../../ui/notices';
import { replayOrRefusal } from '../../worlds/registry';

interface ReplayPaneProps {
  readonly document: OpenDocument;
  readonly watching: Watching;
}

/** Plays one seed with whatever the tree now is, so an edit shows in the same episode at the same turn. */
export function ReplayPane({ document, watching }: ReplayPaneProps): ReactNode {
  const shown = useDeferredValue(document.shown);
  const program = playable(shown)?.program;
  const { scenario } = useScenarios(worldOrUsual(shown)).chosen;
  const enlarged = usePreferences((preferences) => preferences.largeReplay);
  const seed = episodeSeed(
    usePreferences((preferences) => preferences.seed),
    watching.episode,
  );
  const { replay, refusal } = useMemo(
    () => (program ? replayOrRefusal(scenario, program, seed) : {}),
    [scenario, program, seed],
  );
  const stops = useStops(replay, shown, document);
  const playback = usePlayback(watching, replay?.lastTurn ?? 0, {
    stops: stops?.turns,
    pausedAt: watching.turn,
  });

  return (
    <Player className="pane player" aria-label="Replay" playback={playback} showing={watching}>
      <header className="pane-header">
        <h2>Episode {watching.episode + 1}</h2>
        <span className="grow faint ellipsis figure">
          {scenario.name}
          {replay &&
            !replay.fault &&
            ` · fitness ${fitnessText(scenario.fitness(replay.table)[0])}`}
          {replay && !replay.fault && <Direction better={scenario.better} />}
        </span>
        <div className="toolbar">
          {replay && <LayerMenu replay={replay} />}
          <SteadyButton
            look="icon"
            icon={enlarged ? Minimize2 : Maximize2}
            label={enlarged ? 'Show the text again' : "Take the text's room too"}
            onClick={() => usePreferences.setState({ largeReplay: !enlarged })}
          />
          <SteadyButton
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
          replay={replay}
          shown={shown}
          playback={playback}
          stops={stops}
        />
      ) : (
        <Empty title="This tree cannot be played yet" advice={refusal ?? whyUnplayable(shown)} />
      )}
    </Player>
  );
}

interface DebuggedReplayProps {
  readonly document: OpenDocument;
  readonly replay: ReplayView;
  readonly shown: TreeDocument;
  readonly playback: Playback;
  readonly stops: Stops | undefined;
}

function DebuggedReplay({ document, ...debugged }: DebuggedReplayProps): ReactNode {
  const { replay, playback } = debugged;
  const { turn } = playback;
  const frame = useMemo(() => replay.frameAt(turn), [replay, turn]);
  const [chosen, setChosen] = useState<number>();
  const agent = chosen !== undefined && chosen < frame.agents.length ? chosen : undefined;
  const marked = useMarkedCell();
  const { agents } = frame;
  const session = useDebugging(document, { ...debugged, agents, chosen: agent, unit: 'turn' });
  return (
    <>
      <TickFault session={session} />
      <MapView replay={replay} frame={frame} agent={agent} marked={marked} />
      <ReplayLegend replay={replay} />
      <TeamStatus frame={frame} chosen={agent} onChoose={setChosen} />
      <PlanView session={session} />
      <Transport playback={playback} markers={replay.markers} />
    </>
  );
}
