import { SkipBack, SkipForward, ZoomIn, ZoomOut } from 'lucide-react';
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';

import { countUpTo } from '#core/collections';
import { required } from '#core/errors';
import { placeLabel, siteOfNode } from '#core/tracing/labels';
import { DID, type Lane, stateAt, stretchesOf } from '#core/tracing/lane';
import { type Halt, haltOf, type Trace } from '#core/tracing/trace';
import type { Place } from '#core/tracing/unfold';
import { counted, grouped } from '#core/wording';

import { Button } from '../../ui/Button';
import { Empty } from '../../ui/notices';
import { useSize } from '../../ui/useSize';
import { VirtualList } from '../../ui/VirtualList';
import { onScreen, revealTogether } from '../graph/camera';
import { StateIcon } from '../graph/Reading';
import { Player } from '../replay/Player';
import { LaneBars, type Scale, shareOf } from './LaneBars';
import { pickPlace, type Session, useSession } from './session';
import './timeline.css';

const USUAL_SPAN = 40;
const LEAST_SPAN = 10;
/** In pixels. */
const SIGN_WIDTH = 9;
const NUMBER_WIDTH = 56;
const INDENT = 8;
/** Deeper lanes share one indent, or their names would be out of sight. */
const DEEPEST_INDENT = 8;

/** Turn 0 is the start, on which nothing is done. */
function turnsIn({ firstTurn, lastTurn }: Session['playback']): number {
  return lastTurn - Math.max(1, firstTurn) + 1;
}

/** Pages by half its span when the turn on screen leaves it, so it keeps still under the pointer. */
function useScale(playback: Session['playback'], wanted: number, width: number): Scale {
  const { turn, firstTurn, lastTurn } = playback;
  // A live recording is still growing, and would change the scale with each turn.
  const span = playback.pace ? Math.max(1, Math.min(wanted, turnsIn(playback))) : wanted;
  const [kept, keep] = useState(1);
  const isInView = turn >= kept && turn < kept + span;
  const start = isInView ? kept : turn - Math.floor(span / 2);
  const first = Math.max(1, firstTurn, Math.min(start, lastTurn - span + 1));
  if (first !== kept) keep(first);
  return { first, span, size: Math.ceil((span * SIGN_WIDTH) / Math.max(width, 10 * SIGN_WIDTH)) };
}

/** Round turns, as many as there is room to write. */
function numberedTurns({ first, span }: Scale, width: number): number[] {
  const least = (span * NUMBER_WIDTH) / Math.max(width, NUMBER_WIDTH);
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const start = Math.ceil(first / step) * step;
  return Array.from(
    { length: Math.ceil((first + span - start) / step) },
    (_, at) => start + at * step,
  );
}

/** The turn under the pointer. Where a sign stands for many turns, it is that of a halt among them. */
function turnAt({ clientX, currentTarget }: MouseEvent, scale: Scale, lane?: Lane): number {
  const { first, span, size } = scale;
  const { left, width } = currentTarget.getBoundingClientRect();
  const offset = Math.max(0, Math.min(span - 1, Math.floor((span * (clientX - left)) / width)));
  const from = first + offset - (offset % size);
  const halt = lane && stretchesOf(lane, from, from + size - 1).find(({ did }) => did & DID.halted);
  return halt ? Math.min(halt.to, Math.max(halt.from, first + offset)) : first + offset;
}

/** The halt before or after the one on show. One turn can have several. */
function haltBeside(
  { trace: { halts }, playback, selected }: Session,
  way: -1 | 1,
): Halt | undefined {
  const upTo = (turn: number): number => countUpTo(halts, turn, (halt) => halt.turn);
  const [from, to] = [upTo(playback.turn - 1), upTo(playback.turn)];
  if (from === to) return halts[way > 0 ? to : from - 1];
  const shown = halts.slice(from, to).findLastIndex(({ task }) => task === selected);
  return halts[from + Math.max(0, shown) + way];
}

/** The nearest turn before or after this one on which a lane starts to do something else. */
function changeBeside(
  lane: Lane,
  { lastTurn }: Trace,
  turn: number,
  way: -1 | 1,
): number | undefined {
  // It looks further only if it must, since a log's lane can have millions of stretches.
  for (let reach = USUAL_SPAN; ; reach *= 2) {
    const [first, last] = way > 0 ? [turn, turn + reach] : [turn - reach, turn - 1];
    const starts = stretchesOf(lane, Math.max(1, first), Math.min(last, lastTurn))
      .filter(({ did, from }) => did !== DID.running && from > first)
      .map(({ from }) => from);
    if (starts.length > 0 || reach > lastTurn) return starts.at(way > 0 ? 0 : -1);
  }
}

function depthOf(place: Place): number {
  let depth = 0;
  for (let above = place.parent; above && depth < DEEPEST_INDENT; above = above.parent) depth++;
  return depth;
}

function hintFor({ trace, unit, remark }: Session): string {
  if (remark) return remark;
  if (trace.halts.length === 0) return `Nothing is halted on any ${unit}.`;
  return `${counted(trace.halts.length, 'halt')}. Select a square sign to see why.`;
}

/** Brings what the explanation of a halt names into view, unless the user is busy with another node. */
function useHaltInView({ shown, trace, playback: { turn }, selected, halt }: Session): void {
  const last = useRef<{ shown: object; trace: Trace; turn: number }>(undefined);
  useEffect(() => {
    const before = last.current;
    last.current = { shown, trace, turn };
    const hasArrived = before?.shown === shown && (before.turn !== turn || before.trace !== trace);
    const isSelected = selected && haltOf(trace, turn, selected);
    if (!halt || !(isSelected || hasArrived)) return undefined;
    const sites = [isSelected ? selected : halt.halted, halt.trigger, halt.successor].map(
      (place) => place?.origins[0] && siteOfNode(shown, place.origins[0]),
    );
    const request = requestAnimationFrame(
      () => onScreen.camera && revealTogether(onScreen.camera, sites),
    );
    return () => cancelAnimationFrame(request);
  }, [shown, trace, turn, selected, halt]);
}

function Lanes({ session }: { readonly session: Session }): ReactNode {
  const { shown, trace, playback, selected, halt, agents, agent, timeAt } = session;
  const { turn, seek } = playback;
  const ruler = useRef<HTMLDivElement>(null);
  const { width } = useSize(ruler);
  const [wantedSpan, setSpan] = useState(USUAL_SPAN);
  const scale = useScale(playback, wantedSpan, width);
  const { first, span } = scale;
  const row = useMemo(
    () => trace.lanes.findIndex(({ place }) => place === selected),
    [trace, selected],
  );
  const [earlier, later] = [haltBeside(session, -1), haltBeside(session, 1)];
  useHaltInView(session);

  const goToHalt = (found: Halt | undefined): void => {
    if (!found) return;
    seek(found.turn);
    pickPlace(shown, found.task);
  };
  const goToChange = (way: -1 | 1): void => {
    const lane = trace.lanes[Math.max(0, row)];
    seek((lane && changeBeside(lane, trace, turn, way)) ?? turn);
  };
  const zoomIn = (): void => setSpan(Math.max(LEAST_SPAN, Math.ceil(span / 2)));
  const zoomOut = (): void => setSpan(Math.max(wantedSpan, 2 * span));
  const onKeyDown = (event: KeyboardEvent): void => {
    const actions: Record<string, () => void> =
      event.ctrlKey || event.metaKey
        ? { ArrowLeft: () => goToChange(-1), ArrowRight: () => goToChange(1) }
        : {
            '[': () => goToHalt(earlier),
            ']': () => goToHalt(later),
            '+': zoomIn,
            '=': zoomIn,
            '-': zoomOut,
          };
    const action = actions[event.key];
    action?.();
    if (action) event.preventDefault();
  };

  const cursor = turn > 0 && (
    <span
      className="lane-cursor"
      style={{ left: shareOf(turn - first, span), width: shareOf(1, span) }}
    />
  );
  const renderRow = (index: number): ReactNode => {
    const lane = required(trace.lanes[index]);
    const { place } = lane;
    const [label, state] = [
      session.labelOf?.(place) ?? placeLabel(shown, place),
      stateAt(lane, turn),
    ];
    return (
      <>
        <span
          className="lane-name"
          title={label}
          data-marked={place === halt?.trigger || place === halt?.successor}
          style={{ paddingLeft: depthOf(place) * INDENT }}
        >
          <span className="ellipsis grow">{label}</span>
          {state && <StateIcon state={state} />}
          <span className="unseen">: {state ?? 'idle'}</span>
        </span>
        <span className="lane" onClick={(event) => seek(turnAt(event, scale, lane))}>
          {cursor}
          <LaneBars lane={lane} {...scale} />
        </span>
      </>
    );
  };

  return (
    <Player
      className="pane lanes"
      aria-label="Timeline"
      playback={playback}
      onKeyDownCapture={onKeyDown}
    >
      <div className="list-head lane-row">
        <h2 className="ellipsis">Timeline{agents.length > 1 && ` of ${agents[agent]?.name}`}</h2>
        <div ref={ruler} className="lane" onClick={(event) => seek(turnAt(event, scale))}>
          {cursor}
          {numberedTurns(scale, width).map((each) => (
            <span
              key={each}
              className="lane-turn"
              style={{ left: shareOf(each - first + 0.5, span) }}
            >
              {timeAt ? each <= playback.lastTurn && timeAt(each) : grouped(each)}
            </span>
          ))}
        </div>
      </div>
      <VirtualList
        label="Lanes"
        count={trace.lanes.length}
        rowHeight={18}
        rowClass="lane-row"
        selected={row < 0 ? undefined : row}
        onSelect={(index) => pickPlace(shown, required(trace.lanes[index]).place)}
        renderRow={renderRow}
      />
      <footer className="row">
        <p className={halt ? 'grow' : 'grow faint'} role="status" aria-label="Why it was halted">
          {halt?.text ?? hintFor(session)}
        </p>
        <div className="toolbar">
          <Button
            look="icon"
            icon={SkipBack}
            label="Previous halt"
            keys="["
            blocked={earlier ? undefined : 'There is no earlier halt.'}
            onClick={() => goToHalt(earlier)}
          />
          <Button
            look="icon"
            icon={SkipForward}
            label="Next halt"
            keys="]"
            blocked={later ? undefined : 'There is no later halt.'}
            onClick={() => goToHalt(later)}
          />
          <Button
            look="icon"
            icon={ZoomOut}
            label="Show more turns"
            keys="-"
            blocked={span < turnsIn(playback) ? undefined : 'They are all in view.'}
            onClick={zoomOut}
          />
          <Button
            look="icon"
            icon={ZoomIn}
            label="Show fewer turns"
            keys="+"
            blocked={span > LEAST_SPAN ? undefined : 'This is as close as it goes.'}
            onClick={zoomIn}
          />
        </div>
      </footer>
    </Player>
  );
}

/** A lane for each task that ran in whatever is being debugged, in step with its transport. */
export function Timeline(): ReactNode {
  const session = useSession((state) => state.session);
  if (session && session.trace.lanes.length > 0) return <Lanes session={session} />;
  const advice = session?.replay.fault
    ? 'An error stopped the very first tick. Mend it, and each task that runs will have a lane here.'
    : `Each task that runs has a lane here.${session ? ' In a team, choose a member whose tree is a task.' : ''}`;
  return (
    <section className="pane" aria-label="Timeline">
      <Empty title="No task has run" advice={advice} />
    </section>
  );
}
