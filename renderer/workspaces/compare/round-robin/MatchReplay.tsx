import { type ReactNode, useMemo, useState } from 'react';

import { episodeSeed } from '#core/analysis/episodes';
import { required } from '#core/errors';

import { FilmLegend, LayerMenu } from '../../../panes/replay/layers';
import { Stage } from '../../../panes/replay/MapView';
import { TeamStatus } from '../../../panes/replay/Screen';
import { onPlayerClick, onPlayerKey, Transport } from '../../../panes/replay/Transport';
import { usePlayback } from '../../../panes/replay/usePlayback';
import type { Film } from '../../../panes/world/replay-view';
import { useChoice, usePreferences } from '../../../state/preferences';
import { Empty } from '../../../ui/Empty';
import { CountInput, Field } from '../../../ui/Field';
import { filmOrRefusal } from '../../../worlds/registry';
import type { Entrant, Fixture } from './tournament';

interface BoutProps {
  readonly fixture: Fixture;
  readonly entrants: readonly Entrant[];
}

/** Replays any episode of one pairing. */
export function Bout({ fixture: { scenario, entrant, rival }, entrants }: BoutProps): ReactNode {
  const { name, program } = required(entrants[entrant]);
  const episodes = useChoice(scenario.world, 'episodes');
  const [wanted, setWanted] = useState(1);
  const episode = Math.min(wanted, episodes);
  const seed = episodeSeed(
    usePreferences((preferences) => preferences.seed),
    episode - 1,
  );
  const { film, refusal } = useMemo(
    () => filmOrRefusal(scenario, program, seed),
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
        {film && <LayerMenu film={film} />}
      </header>
      {film ? <Screen film={film} /> : <Empty title="They cannot play" advice={refusal} />}
    </section>
  );
}

function Screen({ film }: { readonly film: Film }): ReactNode {
  const playback = usePlayback(film, film.lastTurn);
  const still = useMemo(() => film.stillAt(playback.turn), [film, playback.turn]);
  return (
    <section
      className="column grow bout"
      aria-label="Match"
      tabIndex={-1}
      onKeyDown={(event) => onPlayerKey(playback, event)}
      onClick={onPlayerClick}
    >
      <Stage film={film} still={still} />
      <FilmLegend film={film} />
      <TeamStatus still={still} />
      <Transport playback={playback} moments={film.moments} />
    </section>
  );
}
