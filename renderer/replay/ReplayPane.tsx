import { Pause, Play, RotateCcw, StepBack, StepForward, X } from 'lucide-react';
import {
  type KeyboardEvent,
  type ReactNode,
  useDeferredValue,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';

import { episodeSeed } from '#core/analysis/episodes';
import { worldOf } from '#core/worlds/registry';

import type { OpenDocument } from '../documents/document';
import { useScenarios } from '../scenarios/store';
import { usePreferences } from '../shell/preferences';
import { playable, whyUnplayable } from '../testing/playable';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { fitnessText } from '../ui/figures';
import type { Film } from './film';
import { Stage } from './Stage';
import { watch, type Watching } from './store';
import { usePlayback } from './usePlayback';
import { makeFilm } from './worlds';
import './replay.css';

const TURNS_PER_SECOND = 12;
const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

interface ReplayPaneProps {
  readonly document: OpenDocument;
  readonly watching: Watching;
}

/** Plays one seed with whatever the tree now is, so an edit shows in the same episode. */
export function ReplayPane({ document, watching }: ReplayPaneProps): ReactNode {
  const shown = useDeferredValue(document.shown);
  const program = playable(shown)?.program;
  const { scenario } = useScenarios(worldOf(shown)).chosen;
  const seed = episodeSeed(
    usePreferences((preferences) => preferences.seed),
    watching.episode,
  );
  const film = useMemo(
    () => program && makeFilm(scenario, program, seed),
    [scenario, program, seed],
  );
  return (
    <section className="pane" aria-label="Replay">
      <header className="pane-header">
        <h2>Episode {watching.episode + 1}</h2>
        <span className="grow faint ellipsis figure">
          {scenario.name}
          {film && ` · fitness ${fitnessText(scenario.fitness(film.table)[0])}`}
        </span>
        <Button
          look="icon"
          icon={X}
          label="Close the replay"
          onClick={() => watch(document.id, undefined)}
        />
      </header>
      <Player film={film} take={watching} obstacle={whyUnplayable(shown)} />
    </section>
  );
}

interface PlayerProps {
  readonly film: Film | undefined;
  readonly take: unknown;
  readonly obstacle: string | undefined;
}

function Player({ film, take, obstacle }: PlayerProps): ReactNode {
  const [speed, setSpeed] = useState(1);
  const { turn, playing, seek, toggle } = usePlayback(
    take,
    film?.lastTurn ?? 0,
    TURNS_PER_SECOND * speed,
  );
  const still = useMemo(() => film?.stillAt(turn), [film, turn]);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // So that Space pauses at once, unless the arrow keys are going through the list of episodes.
    if (!document.activeElement?.matches('[role=listbox]:focus-visible')) element.current?.focus();
  }, [take]);
  if (!film || !still) return <Empty title="This tree cannot be played yet" advice={obstacle} />;

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target instanceof HTMLSelectElement) return;
    const step = event.shiftKey ? 10 : 1;
    if (event.key === 'ArrowLeft') seek(turn - step);
    else if (event.key === 'ArrowRight') seek(turn + step);
    else if (event.key === ' ' && !(event.target instanceof HTMLButtonElement)) toggle();
    else return;
    event.preventDefault();
  };
  const atEnd = turn === film.lastTurn;

  return (
    <div
      ref={element}
      className="player column grow"
      role="group"
      aria-label="Player"
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <Stage film={film} still={still} />
      <ul className="legend" aria-label="Legend">
        {film.legend}
      </ul>
      <ul className="team-status">{still.status}</ul>
      <div className="transport">
        <Button
          look="icon"
          icon={StepBack}
          label="Step back"
          keys="←"
          blocked={turn === 0 ? 'This is the start.' : undefined}
          onClick={() => seek(turn - 1)}
        />
        <Button
          look="icon"
          icon={playing ? Pause : atEnd ? RotateCcw : Play}
          label={playing ? 'Pause' : atEnd ? 'Play again' : 'Play'}
          keys="Space"
          onClick={toggle}
        />
        <Button
          look="icon"
          icon={StepForward}
          label="Step forward"
          keys="→"
          blocked={atEnd ? 'This is the end.' : undefined}
          onClick={() => seek(turn + 1)}
        />
        <input
          type="range"
          className="grow"
          aria-label="Turn"
          min={0}
          max={film.lastTurn}
          value={turn}
          onChange={({ target }) => seek(target.valueAsNumber)}
        />
        <span className="turn figure soft">
          {turn} / {film.lastTurn}
        </span>
        <select
          className="input"
          aria-label="Speed"
          value={speed}
          onChange={({ target }) => setSpeed(Number(target.value))}
        >
          {SPEEDS.map((option) => (
            <option key={option} value={option}>
              {option}×
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}
