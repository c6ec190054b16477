import { Pause, Play } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';

import { clockOf } from '#core/study/clips';
import type { ArenaSeat } from '#core/worlds/arena/replay/seat';
import { type Settings, TURN_MS } from '#core/worlds/arena/scenario/settings';

import { Legend } from '../../replay/arena/Legend';
import { LINGERS, sizeOf } from '../../replay/arena/painter';
import { Viewport } from '../../replay/Viewport';
import { Button } from '../../ui/Button';
import { Cockpit } from '../Cockpit';
import { MOUSE } from '../inputs';
import { type Session, useSession } from '../session';
import { CONTROLS, Controls } from './controls';
import { Dashboard } from './Dashboard';
import { drawSight, latestIn, type Memory } from './draw';

/** In CSS pixels. A map that would need smaller cells scrolls instead. */
const LEAST_CELL = 13;
/** A touchpad sends a stream of small turns of the wheel. */
const WHEEL_REST_MS = 120;
const EXPLAINED = new Set(['sight', 'fog', 'noticed']);

interface LiveArenaProps {
  readonly session: Session;
  readonly seat: ArenaSeat;
  readonly settings: Settings;
}

/** A match in real time. It runs only while the board has the keys. */
export function LiveArena({ session, seat, settings }: LiveArenaProps): ReactNode {
  const board = useRef<HTMLDivElement>(null);
  const wheeledAt = useRef(0);
  const [controls] = useState(() => new Controls());
  const [memory, setMemory] = useState<Memory>(() => [seat.sight()]);
  const [isPaused, setPaused] = useState(true);
  const isSaving = useSession((state) => state.isSaving);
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
      session.play(controls.takeInput(known));
      const next = (known = seat.sight());
      setMemory((old) => [...old.slice(-LINGERS.death), next]);
    }, TURN_MS);
    addEventListener('mouseup', release);
    return () => {
      clearInterval(timer);
      removeEventListener('mouseup', release);
      controls.releaseAll();
    };
  }, [isRunning, session, seat, controls]);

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
    <Cockpit
      session={session}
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
        draw={(context, scale) => drawSight(context, scale, memory, session.names, settings)}
        onPoint={(cell) => controls.point(cell)}
        onPress={(button, cell) => isRunning && controls.click(button, cell)}
      >
        <div className="news" role="log" aria-label="News">
          {[...new Set(fallen)].map((victim) => (
            <p key={victim}>{session.names[victim]} fell</p>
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
    </Cockpit>
  );
}
