import { Pause, Play } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';

import type { Point } from '#core/grid/drawing';
import { clockOf } from '#core/study/clips';
import { type Figure, figureOf, readinessOf } from '#core/worlds/arena/replay/footage';
import type { ArenaSeat } from '#core/worlds/arena/replay/seat';
import { type Sight, UNSEEN } from '#core/worlds/arena/replay/sight';
import type { Settings } from '#core/worlds/arena/scenario/schema';
import { MAP_SYMBOLS, PICKUP_LABELS, TURN_MS, WEAPONS } from '#core/worlds/arena/scenario/settings';

import { GameScreen, Gauge, Tally } from '../../panes/world/GameScreen';
import { MOUSE } from '../../panes/world/inputs';
import type { LiveGame } from '../../panes/world/view';
import { Viewport } from '../../panes/world/Viewport';
import { Button } from '../../ui/Button';
import { CONTROLS, Controls } from './controls';
import { seatColour } from './glyphs';
import { Legend } from './Legend';
import { LINGERS, Painter, sizeOf, type Snapshot } from './painter';

/** The ring where somebody was last noticed fades over this many turns. */
const NOTICED_FOR = 50;

/** What the player knows now, and knew on the turns before. The latest is last. */
type Memory = readonly [...Sight[], Sight];

const latestIn = (memory: Memory): Sight => memory.at(-1) ?? memory[0];

function figureIn({ me, seen }: Sight, seat: number, settings: Settings): Figure | null {
  const other = seen.find((each) => each.seat === seat);
  if (other) return figureOf({ ...other, shield: 0 }, settings);
  return seat === 0 && me.isAlive ? figureOf(me, settings) : null;
}

function snapshotOf(memory: Memory, names: readonly string[], settings: Settings): Snapshot {
  const now = latestIn(memory);
  const cellAt = (seat: number, turn: number): Point | undefined => {
    const sight = memory[turn - memory[0].turn];
    return (sight && figureIn(sight, seat, settings)) ?? undefined;
  };
  return {
    map: now.map,
    turn: now.turn,
    appearances: names.map((name, seat) => ({
      name,
      colour: seatColour(seat),
      isHollow: seat > 0,
    })),
    figures: names.map((_, seat) => figureIn(now, seat, settings)),
    spots: now.spots.map((spot) => ({ ...spot, readiness: readinessOf(spot, settings) })),
    shots: memory.flatMap(({ shots }) => shots),
    falls: memory.flatMap(({ turn, fallen }) =>
      fallen.flatMap((victim) => {
        const cell = cellAt(victim, turn - 1);
        return cell ? { turn, victim, cell } : [];
      }),
    ),
    cellAt,
  };
}

function drawSight(
  context: CanvasRenderingContext2D,
  scale: number,
  memory: Memory,
  names: readonly string[],
  settings: Settings,
): void {
  const { map, me, noticed } = latestIn(memory);
  const painter = new Painter(context, scale, snapshotOf(memory, names, settings));
  const { brush } = painter;
  const cells = map.join('');
  brush.shade(brush.colours('fog'), (cell) => cells[cell] === UNSEEN);
  // Beside fog, a wall needs more weight than in a replay.
  brush.shade(`${brush.colours('wall')}66`, (cell) => cells[cell] === MAP_SYMBOLS.wall);
  if (me.isAlive) brush.shade(brush.colours('sight'), (cell) => me.visible[cell] === 1);
  painter.pickups();
  if (me.isAlive) brush.line(brush.colours(seatColour(0)), [me, ...me.route], 0.12, 0.3);
  for (const { seat, turnsAgo, ...cell } of noticed) {
    context.globalAlpha = Math.max(0.25, 1 - turnsAgo / NOTICED_FOR);
    painter.circle(seatColour(seat), cell, 0.6);
  }
  context.globalAlpha = 1;
  painter.action();
  painter.captions();
}

/** In CSS pixels. A map that would need smaller cells scrolls instead. */
const LEAST_CELL = 13;
/** A touchpad sends a stream of small turns of the wheel. */
const WHEEL_REST_MS = 120;
const EXPLAINED = new Set(['sight', 'fog', 'noticed']);

interface LiveArenaProps {
  readonly game: LiveGame;
  readonly seat: ArenaSeat;
  readonly settings: Settings;
}

/** A match in real time. It runs only while the board has the keys. */
export function LiveArena({ game, seat, settings }: LiveArenaProps): ReactNode {
  const board = useRef<HTMLDivElement>(null);
  const wheeledAt = useRef(0);
  const [controls] = useState(() => new Controls());
  const [memory, setMemory] = useState<Memory>(() => [seat.sight()]);
  const [isPaused, setPaused] = useState(true);
  const { isSaving } = game;
  const isRunning = !isPaused && !isSaving && !seat.isOver;
  const sight = latestIn(memory);

  useEffect(() => {
    if (!isRunning) return undefined;
    let known = seat.sight();
    const release = ({ button }: MouseEvent): void => {
      if (button === MOUSE.left) controls.release('Click');
    };
    const timer = setInterval(() => {
      if (seat.isOver) return;
      game.play(controls.takeInput(known));
      const next = (known = seat.sight());
      setMemory((old) => [...old.slice(-LINGERS.death), next]);
    }, TURN_MS);
    addEventListener('mouseup', release);
    return () => {
      clearInterval(timer);
      removeEventListener('mouseup', release);
      controls.releaseAll();
    };
  }, [isRunning, game, seat, controls]);

  const resume = (): void => {
    board.current?.focus();
    setPaused(false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { code, repeat } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (code === 'Escape') setPaused(true);
    else if (code === 'KeyP' || (isPaused && code === 'Enter'))
      setPaused(repeat ? isPaused : !isPaused);
    else if (isPaused || !controls.press(code)) return;
    event.preventDefault();
  };
  const legend = useMemo(() => <Legend settings={settings} layers={EXPLAINED} />, [settings]);
  const fallen = memory.flatMap((each) => each.fallen).filter((victim) => victim > 0);

  return (
    <GameScreen
      game={game}
      board={board}
      progress={`${clockOf(settings.turns - sight.turn)} left`}
      tools={
        <Button
          icon={isPaused ? Play : Pause}
          label={isPaused ? 'Play' : 'Pause'}
          keys="P"
          // Taking the focus would pause the match, and the click would then resume it.
          onMouseDown={(event) => event.preventDefault()}
          onClick={isPaused ? resume : () => setPaused(true)}
        />
      }
      dashboard={<Dashboard sight={sight} settings={settings} />}
      controls={CONTROLS}
      legend={legend}
      data-running={isRunning}
      onKeyDown={onKeyDown}
      onKeyUp={({ code }) => controls.release(code)}
      onBlur={() => setPaused(true)}
      onClick={resume}
      onWheel={({ deltaY, timeStamp }) => {
        if (!isRunning || timeStamp - wheeledAt.current < WHEEL_REST_MS) return;
        wheeledAt.current = timeStamp;
        controls.cycleWeapon(sight, Math.sign(deltaY));
      }}
    >
      <Viewport
        label="What you see"
        map={sizeOf(settings)}
        following={sight.me}
        leastCell={() => LEAST_CELL}
        draw={(context, scale) => drawSight(context, scale, memory, game.names, settings)}
        onPoint={(cell) => controls.point(cell)}
        onPress={(button, cell) => isRunning && controls.click(button, cell)}
      >
        <div className="news" role="log" aria-label="News">
          {[...new Set(fallen)].map((victim) => (
            <p key={victim}>{game.names[victim]} fell</p>
          ))}
          {sight.me.isAlive && sight.me.ammo[sight.me.weapon] === 0 && (
            <p className="danger">Out of ammo. Change weapon with 1 to 9.</p>
          )}
          {!sight.me.isAlive && (
            <p className="danger">
              You fell. Back in {Math.ceil((sight.backIn * TURN_MS) / 1000)}…
            </p>
          )}
        </div>
        {isPaused && !isSaving && (
          <div className="map-notice">
            <h3>{sight.turn === 0 ? 'Ready' : 'Paused'}</h3>
            <p className="soft">
              Click the map or press P to {sight.turn === 0 ? 'start' : 'go on'}.
            </p>
          </div>
        )}
      </Viewport>
    </GameScreen>
  );
}

function Dashboard({
  sight: { me },
  settings,
}: {
  readonly sight: Sight;
  readonly settings: Settings;
}): ReactNode {
  return (
    <>
      <div className="gauges">
        <Gauge label="Life" value={me.life} most={settings.player.life} colour="medikit" />
        <Gauge
          label="Shield"
          value={me.shield}
          most={settings.items.largeShield.most}
          colour="shield"
        />
        <Tally label="Frags" value={me.frags} />
        <Tally label="Deaths" value={me.deaths} />
      </div>
      <ul className="arsenal figure" aria-label="Weapons">
        {WEAPONS.map((weapon, index) => (
          <li key={weapon} data-held={weapon in me.ammo} aria-current={weapon === me.weapon}>
            <kbd>{index + 1}</kbd>
            <span className="grow">{PICKUP_LABELS[weapon]}</span>
            {me.ammo[weapon] === Infinity ? '∞' : me.ammo[weapon]}
          </li>
        ))}
      </ul>
    </>
  );
}
