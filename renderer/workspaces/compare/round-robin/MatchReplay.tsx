import { type ReactNode, useMemo, useState } from 'react';

import { episodeSeed } from '#core/analysis/episodes';
import { required } from '#core/errors';

import { LayerMenu, ReplayLegend } from '../../../panes/replay/layers';
import { MapView } from '../../../panes/replay/MapView';
import { TeamStatus } from '../../../panes/replay/Screen';
import { onPlayerClick, onPlayerKey, Transport } from '../../../panes/replay/Transport';
import { usePlayback } from '../../../panes/replay/usePlayback';
import type { ReplayView } from '../../../panes/world/replay-view';
import { useChoice, usePreferences } from '../../../state/preferences';
import { Empty } from '../../../ui/Empty';
import { CountInput, Field } from '../../../ui/Field';
import { replayOrRefusal } from '../../../worlds/registry';
import type { Entrant, Match } from './tournament';

interface MatchReplayProps {
  readonly match: Match;
  readonly entrants: readonly Entrant[];
}

/** Replays any episode of one pairing. */
export function MatchReplay({
  match: { scenario, entrant, rival },
  entrants,
}: MatchReplayProps): ReactNode {
  const { name, program } = required(entrants[entrant]);
  const episodes = useChoice(scenario.world, 'episodes');
  const [wanted, setWanted] = useState(1);
  const episode = Math.min(wanted, episodes);
  const seed = episodeSeed(
    usePreferences((preferences) => preferences.seed),
    episode - 1,
  );
  const { replay, refusal } = useMemo(
    () => replayOrRefusal(scenario, program, seed),
    [scenario, program, seed],
  );
  return (
    <section className="pane player" aria-label="Replay">
      <header className="pane-header">
        <h2 className="grow ellipsis">
          {name} <span className="faint">against</span> {entrants[rival]?.name}
        </h2>
        <Field label="Episode" inline>
          <CountInput
            value={episode}
            least={1}
            greatest={episodes}
            width={48}
            onChange={setWanted}
          />
        </Field>
        {replay && <LayerMenu replay={replay} />}
      </header>
      {replay ? <Screen replay={replay} /> : <Empty title="They cannot play" advice={refusal} />}
    </section>
  );
}

function Screen({ replay }: { readonly replay: ReplayView }): ReactNode {
  const playback = usePlayback(replay, replay.lastTurn);
  const frame = useMemo(() => replay.frameAt(playback.turn), [replay, playback.turn]);
  return (
    <section
      className="column grow match-replay"
      aria-label="Match"
      tabIndex={-1}
      onKeyDown={(event) => onPlayerKey(playback, event)}
      onClick={onPlayerClick}
    >
      <MapView replay={replay} frame={frame} />
      <ReplayLegend replay={replay} />
      <TeamStatus frame={frame} />
      <Transport playback={playback} markers={replay.markers} />
    </section>
  );
}
