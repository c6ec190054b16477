import { Maximize2, Minimize2, X } from 'lucide-react';
import { type ReactNode, useDeferredValue, useEffect, useMemo, useRef, useState } from 'react';

import { episodeSeed } from '#core/analysis/episodes';
import type { TreeDocument } from '#core/language/program/document';
import { worldOrUsual } from '#core/worlds/registry';

import { PlanView } from '../../panes/debugger/PlanView';
import { leadOf, nodesAt, useBreakpointTurns, useDebugging } from '../../panes/debugger/session';
import { FilmLegend, LayerMenu } from '../../panes/replay/layers';
import { Stage } from '../../panes/replay/MapView';
import { TeamStatus } from '../../panes/replay/Screen';
import { onPlayerClick, onPlayerKey, Transport } from '../../panes/replay/Transport';
import { type Playback, usePlayback } from '../../panes/replay/usePlayback';
import type { Film } from '../../panes/world/replay-view';
import { useMarkedCell } from '../../state/annotations';
import type { OpenDocument } from '../../state/documents/document';
import { playable, whyUnplayable } from '../../state/documents/playable';
import { usePreferences } from '../../state/preferences';
import { useScenarios } from '../../state/scenarios';
import { watch, type Watching } from '../../state/tests';
import { SteadyButton } from '../../ui/Button';
import { Direction } from '../../ui/Direction';
import { Empty } from '../../ui/Empty';
import { fitnessText } from '../../ui/figures';
import { filmOrRefusal } from '../../worlds/registry';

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
  const { film, refusal } = useMemo(
    () => (program ? filmOrRefusal(scenario, program, seed) : {}),
    [scenario, program, seed],
  );
  const stops = useBreakpointTurns(film, shown, document.breakpoints);
  const playback = usePlayback(watching, film?.lastTurn ?? 0, stops, watching.turn);

  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    // So that Space pauses at once, unless the arrow keys are going through the list of episodes.
    if (!window.document.activeElement?.matches('[role=listbox]:focus-visible'))
      element.current?.focus();
  }, [watching]);

  return (
    <section
      ref={element}
      className="pane player"
      aria-label="Replay"
      tabIndex={-1}
      onKeyDown={(event) => onPlayerKey(playback, event)}
      onClick={onPlayerClick}
    >
      <header className="pane-header">
        <h2>Episode {watching.episode + 1}</h2>
        <span className="grow faint ellipsis figure">
          {scenario.name}
          {film && ` · fitness ${fitnessText(scenario.fitness(film.table)[0])}`}
          {film && <Direction better={scenario.better} />}
        </span>
        <div className="toolbar">
          {film && <LayerMenu film={film} />}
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
      {film ? (
        <Player document={document} film={film} shown={shown} playback={playback} />
      ) : (
        <Empty title="This tree cannot be played yet" advice={refusal ?? whyUnplayable(shown)} />
      )}
    </section>
  );
}

interface PlayerProps {
  readonly document: OpenDocument;
  readonly film: Film;
  readonly shown: TreeDocument;
  readonly playback: Playback;
}

function Player({ document, film, shown, playback }: PlayerProps): ReactNode {
  const { turn } = playback;
  const still = useMemo(() => film.stillAt(turn), [film, turn]);
  const [chosen, setChosen] = useState<number>();
  const agent = chosen !== undefined && chosen < still.agents.length ? chosen : undefined;
  // While it plays, a lead that followed the selected node would keep changing.
  const interests = playback.playing ? [] : [document.breakpoints, [document.selection]];
  const lead =
    agent ??
    leadOf(
      still.agents,
      turn,
      interests.map((starts) => nodesAt(shown, starts)),
    );
  const marked = useMarkedCell();
  useDebugging({ shown, film, still, agent: lead, playback });
  return (
    <>
      <Stage film={film} still={still} agent={agent} marked={marked} />
      <FilmLegend film={film} />
      <TeamStatus still={still} chosen={agent} onChoose={setChosen} />
      <PlanView
        shown={shown}
        agent={still.agents[lead]}
        named={still.agents.length > 1}
        turn={turn}
        playing={playback.playing}
      />
      <Transport playback={playback} moments={film.moments} />
    </>
  );
}
