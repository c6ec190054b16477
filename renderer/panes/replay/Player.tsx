import { Pause, Play, Radio, RotateCcw, StepBack, StepForward } from 'lucide-react';
import {
  type ComponentProps,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';

import { Button } from '../../ui/Button';
import { Select } from '../../ui/Field';
import type { Marker } from '../world/view';
import './replay.css';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8].map((speed) => [speed, `${speed}×`] as const);
const TURNS_PER_SECOND = 12;
const NO_STOPS: readonly number[] = [];

/** The turn that each playback last showed, by its key. It outlasts the player. */
const bookmarks = new WeakMap<object, number>();

export interface Playback {
  readonly turn: number;
  /** It is 0, but for a recording that began late or has dropped its oldest turns. */
  readonly firstTurn: number;
  readonly lastTurn: number;
  readonly playing: boolean;
  /** A live game sets its own pace, and has none. */
  readonly pace?: { readonly speed: number; readonly setSpeed: (speed: number) => void };
  /** Pauses at a turn. */
  readonly seek: (turn: number) => void;
  readonly toggle: () => void;
}

interface PlaybackOptions {
  /** In order. */
  readonly stops?: readonly number[];
  /** It waits, rather than pass a stop that has not been found yet. */
  readonly awaitsStops?: boolean;
  readonly pausedAt?: number;
  readonly turnsPerSecond?: number;
}

/**
 * Plays from turn 0, or waits at `pausedAt`, at first and again whenever `key` changes. It pauses on
 * reaching any of `stops`. A playback that was left, for another tab or workspace, waits where it was.
 */
export function usePlayback(
  key: object,
  lastTurn: number,
  {
    stops = NO_STOPS,
    awaitsStops,
    pausedAt,
    turnsPerSecond = TURNS_PER_SECOND,
  }: PlaybackOptions = {},
): Playback {
  const waitsAt = bookmarks.get(key) ?? pausedAt;
  const opening = { key, time: waitsAt ?? 0, playing: waitsAt === undefined };
  const [speed, setSpeed] = useState(1);
  // `time` may lie past the end of an episode that an edit has shortened, and returns if it is undone.
  const [state, setState] = useState(opening);
  if (state.key !== key) setState(opening);
  const turn = Math.min(lastTurn, state.time);
  const playing = state.playing && turn < lastTurn;

  useEffect(() => void bookmarks.set(state.key, state.time), [state]);
  useEffect(() => {
    if (!playing || awaitsStops) return undefined;
    const advance = (turns: number): void =>
      setState((old) => {
        const stop = stops.find((each) => each > old.time) ?? lastTurn;
        const time = Math.min(stop, old.time + turns);
        return old.playing ? { ...old, time, playing: time < stop } : old;
      });
    let before = performance.now();
    let owed = 0;
    let request = requestAnimationFrame(function tick(now) {
      // A window that was hidden carries on from where it was, rather than leaping ahead.
      owed += (Math.max(0, Math.min(now - before, 250)) * turnsPerSecond * speed) / 1000;
      before = now;
      if (owed >= 1) advance(Math.floor(owed));
      owed %= 1;
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [playing, speed, lastTurn, stops, awaitsStops, turnsPerSecond]);

  // A replay that has yet to open has no turns. Keys still pause it, but must not lose its place.
  const goTo = (time: number, plays: boolean): void =>
    setState({ key, time: lastTurn > 0 ? time : state.time, playing: plays });
  return {
    turn,
    firstTurn: 0,
    lastTurn,
    playing,
    pace: { speed, setSpeed },
    seek: (to) => goTo(Math.max(0, Math.min(lastTurn, to)), false),
    toggle: () => goTo(turn < lastTurn ? turn : 0, lastTurn > 0 ? !playing : !state.playing),
  };
}

/** Space plays and pauses, the arrows step (ten turns with Shift), and Home and End go to the ends. */
function onPlayerKey({ turn, lastTurn, seek, toggle }: Playback, event: KeyboardEvent): void {
  const { target, key } = event;
  if (event.defaultPrevented || !(target instanceof Element)) return;
  if (target.closest('select, [role=menu], input:not([type=range])')) return;
  const step = event.shiftKey ? 10 : 1;
  if (key === 'ArrowLeft') seek(turn - step);
  else if (key === 'ArrowRight') seek(turn + step);
  else if (key === 'Home') seek(0);
  else if (key === 'End') seek(lastTurn);
  else if (key === ' ' && !target.matches('button')) toggle();
  else return;
  event.preventDefault();
}

/** A button that the mouse pressed hands the keys back, so that Space plays rather than pressing it again. */
function onPlayerClick({ detail, currentTarget }: MouseEvent<HTMLElement>): void {
  const focused = document.activeElement;
  if (
    detail > 0 &&
    currentTarget.contains(focused) &&
    focused?.matches('button:not([aria-haspopup])')
  )
    currentTarget.focus();
}

interface PlayerProps extends ComponentProps<'section'> {
  readonly playback: Playback;
  /** It takes the focus at first and whenever this changes, so that Space pauses at once. */
  readonly showing?: unknown;
  /** A selector of what keeps the focus all the same, while the keyboard is at work in it. */
  readonly busy?: string;
}

/** The part of the window in which the keys work a playback. */
export function Player({
  playback,
  showing,
  busy = '[role=listbox]',
  ...rest
}: PlayerProps): ReactNode {
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    const isBusy = document.activeElement?.matches(`:is(${busy}):focus-visible`);
    if (showing !== undefined && !isBusy) element.current?.focus();
  }, [showing, busy]);
  return (
    <section
      ref={element}
      tabIndex={-1}
      onKeyDown={(event) => onPlayerKey(playback, event)}
      onClick={onPlayerClick}
      {...rest}
    />
  );
}

/** Marks closer than one part in this many of the timeline would only hide each other. */
const PLACES = 150;

function Marks({
  markers,
  firstTurn,
  lastTurn,
  unit,
}: {
  readonly markers: readonly Marker[];
  readonly unit: string;
  readonly firstTurn: number;
  readonly lastTurn: number;
}): ReactNode {
  const shareOf = (turn: number): number => (turn - firstTurn) / Math.max(1, lastTurn - firstTurn);
  const placeOf = ({ turn, symbol, major }: Marker): string =>
    `${symbol} ${major ? turn : Math.round(shareOf(turn) * PLACES)}`;
  return [...new Map(markers.toReversed().map((marker) => [placeOf(marker), marker]))].map(
    ([place, { turn, label, symbol, colour, major }]) => (
      <button
        key={place}
        type="button"
        value={turn}
        tabIndex={major ? 0 : -1}
        data-major={major}
        aria-label={`${label}, ${unit.toLowerCase()} ${turn}`}
        title={`${label}, ${unit.toLowerCase()} ${turn}`}
        style={{ left: `${100 * shareOf(turn)}%`, color: `var(--${colour})` }}
      >
        {symbol}
      </button>
    ),
  );
}

interface TransportProps {
  readonly playback: Playback;
  readonly markers: readonly Marker[];
  readonly unit?: 'Turn' | 'Tick' | 'Step';
}

export function Transport({ playback, markers, unit = 'Turn' }: TransportProps): ReactNode {
  const { turn, firstTurn, lastTurn, playing, pace, seek, toggle } = playback;
  const atEnd = turn === lastTurn;
  const [playIcon, playLabel] = !pace
    ? [Radio, 'Return to live']
    : atEnd
      ? [RotateCcw, 'Play again']
      : [Play, 'Play'];
  const marks = useMemo(
    () => <Marks markers={markers} firstTurn={firstTurn} lastTurn={lastTurn} unit={unit} />,
    [markers, firstTurn, lastTurn, unit],
  );
  return (
    <div className="transport">
      <Button
        look="icon"
        icon={StepBack}
        label="Step back"
        keys="←"
        blocked={turn === firstTurn ? 'This is the start.' : undefined}
        onClick={() => seek(turn - 1)}
      />
      <Button
        look="icon"
        icon={playing ? Pause : playIcon}
        label={playing ? 'Pause' : playLabel}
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
      <div className="timeline grow">
        <div
          className="timeline-marks"
          role="group"
          aria-label="Events"
          onClick={({ target }) =>
            target instanceof HTMLButtonElement && seek(Number(target.value))
          }
        >
          {marks}
        </div>
        <input
          type="range"
          aria-label={unit}
          min={firstTurn}
          max={lastTurn}
          value={turn}
          onChange={({ target }) => seek(target.valueAsNumber)}
        />
      </div>
      <span className="turn figure soft">
        {turn} / {lastTurn}
      </span>
      {pace && (
        <Select aria-label="Speed" options={SPEEDS} value={pace.speed} onChange={pace.setSpeed} />
      )}
    </div>
  );
}
