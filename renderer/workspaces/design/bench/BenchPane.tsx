import { Eraser, ListPlus, SquareTerminal, Undo2, X } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo } from 'react';

import { type BenchTick, ON_BENCH } from '#core/bench/bench';
import { type BenchInputs, tickCommandOf } from '#core/bench/inputs';
import { type BenchReplay, openBench } from '#core/bench/replay';
import { InputError, required } from '#core/errors';
import { runnable, type TreeDocument } from '#core/language/checking/document';
import { durationValue } from '#core/language/syntax/syntax';
import { STATUS_NAMES } from '#core/tasks/task';
import type { TaskState } from '#core/tracing/decision';
import { shortened } from '#core/wording';

import type { Stops } from '../../../panes/debugger/breakpoints';
import { useDebugging, useStops } from '../../../panes/debugger/session';
import { TickFault } from '../../../panes/debugger/TickFault';
import { StateIcon } from '../../../panes/graph/Reading';
import { type Playback, Player, Transport, usePlayback } from '../../../panes/replay/Player';
import type { Marker } from '../../../panes/world/view';
import { eraseBench, restoreBench, updateBench, useBench } from '../../../state/bench';
import { isUnsaved, type OpenDocument, whyUnrunnable } from '../../../state/documents/document';
import { Button } from '../../../ui/Button';
import { Field, InlineCount, Select } from '../../../ui/Field';
import { Empty } from '../../../ui/notices';
import { attempt, tell } from '../../../ui/toasts';
import { VirtualList } from '../../../ui/VirtualList';
import { addRecording } from '../tests/adding';
import { Inputs, TextEntry } from './Inputs';
import './bench.css';

/** Every change ticks them all again, in the window's own thread. */
const MOST_TICKS = 10_000;
/** Slow enough to answer a leaf as it plays. */
const TICKS_PER_SECOND = 3;

function periodIn(text: string): number | undefined {
  if (text.trim() === '') return undefined;
  const seconds = durationValue(text.replaceAll(' ', ''));
  if (seconds !== undefined && seconds >= 0 && seconds < Infinity)
    return Number((1000 * seconds).toPrecision(12));
  throw new InputError(`The period is a time such as 100ms or 2s, and not "${shortened(text)}".`);
}

const periodText = (ms: number): string => (ms % 1000 === 0 ? `${ms / 1000}s` : `${ms}ms`);

function callsText(calls: BenchTick['calls'] = []): string {
  return calls.map(({ name, answer }) => `${name}:${answer}`).join(' ');
}

function markersOf({ inputs, lastTurn }: BenchReplay): Marker[] {
  return inputs.changes
    .filter(({ tick }) => tick <= lastTurn)
    .map(({ tick, name, text }) => ({
      turn: tick,
      label: `${name} is given ${text.trim() || 'no value'}`,
      symbol: '◆',
      colour: 'text-soft',
      major: false,
    }));
}

/** The command that gives the same ticks, or why there is none. */
function commandFor(
  document: OpenDocument,
  replay?: BenchReplay,
): { text?: string; blocked?: string } {
  if (!replay) return { blocked: 'This tree cannot be ticked yet.' };
  if (!document.path || isUnsaved(document))
    return { blocked: 'Save the tree first, since the command reads its file.' };
  const { entries = [] } = document.shown.xml ?? {};
  const id = entries.length > 1 ? entries[replay.inputs.member]?.id : undefined;
  const text = tickCommandOf(document.path, replay.inputs, id);
  return text ? { text } : { blocked: 'The command cannot change an input after the first tick.' };
}

async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  tell('The command is on the clipboard.');
}

interface BenchPaneProps {
  readonly document: OpenDocument;
  readonly inputs: BenchInputs;
  readonly opening: { readonly tick?: number };
}

/** Ticks whatever the tree now is with no world, so an edit shows under the same inputs at the same tick. */
export function BenchPane({ document, inputs, opening }: BenchPaneProps): ReactNode {
  const shown = useDeferredValue(document.shown);
  const replay = useMemo(
    () =>
      whyUnrunnable(shown, ON_BENCH) ? undefined : openBench(runnable(shown, ON_BENCH), inputs),
    [shown, inputs],
  );
  const stops = useStops(replay, shown, document);
  const playback = usePlayback(opening, replay?.lastTurn ?? 0, {
    stops: stops?.turns,
    awaitsStops: stops?.isPartial,
    pausedAt: opening.tick ?? 1,
    turnsPerSecond: TICKS_PER_SECOND,
  });
  const change = (changed: Partial<BenchInputs>): void =>
    updateBench(document.id, { inputs: { ...inputs, ...changed } });
  const command = commandFor(document, replay);
  const canRestore = useBench(document.id)?.erased !== undefined;

  return (
    <Player className="pane player bench" aria-label="Bench" playback={playback} showing={opening}>
      <header className="pane-header">
        <h2>Bench</h2>
        <span className="grow" />
        <InlineCount
          label="Ticks"
          value={inputs.ticks}
          least={1}
          greatest={MOST_TICKS}
          width={54}
          onChange={(ticks) => change({ ticks })}
        />
        <Field label="Period" inline>
          <TextEntry
            style={{ width: 62 }}
            value={periodText(inputs.periodMs ?? shown.vocabulary.turnMs)}
            onEnter={(text) => change({ periodMs: periodIn(text) })}
          />
        </Field>
        <div className="toolbar">
          <Button
            look="icon"
            icon={ListPlus}
            label="Keep these ticks as a test"
            blocked={replay ? undefined : 'This tree cannot be ticked yet.'}
            onClick={() => attempt(() => addRecording(document, required(replay), playback.turn))}
          />
          <Button
            look="icon"
            icon={SquareTerminal}
            label="Copy as an espalier tick command"
            blocked={command.blocked}
            onClick={() => attempt(() => copy(required(command.text)))}
          />
          <Button
            look="icon"
            icon={Eraser}
            label="Reset the answers and the blackboard"
            blocked={inputs.changes.length > 0 ? undefined : 'Nothing has been given yet.'}
            onClick={() => eraseBench(document.id)}
          />
          <Button
            look="icon"
            icon={Undo2}
            label="Bring back what was reset"
            blocked={canRestore ? undefined : 'Nothing has been reset.'}
            onClick={() => restoreBench(document.id)}
          />
          <Button
            look="icon"
            icon={X}
            label="Close the bench"
            onClick={() => updateBench(document.id, { opening: undefined })}
          />
        </div>
      </header>
      {replay ? (
        <DebuggedBench
          {...{ document, shown, inputs, replay, playback, stops }}
          onChange={change}
        />
      ) : (
        <Empty title="This tree cannot be ticked yet" advice={whyUnrunnable(shown, ON_BENCH)} />
      )}
    </Player>
  );
}

interface DebuggedBenchProps extends Omit<BenchPaneProps, 'opening'> {
  readonly shown: TreeDocument;
  readonly replay: BenchReplay;
  readonly playback: Playback;
  readonly stops: Stops | undefined;
  readonly onChange: (inputs: Partial<BenchInputs>) => void;
}

function DebuggedBench({ document, inputs, onChange, ...debugged }: DebuggedBenchProps): ReactNode {
  const { shown, replay, playback } = debugged;
  const { turn: tick, seek } = playback;
  const { member } = replay.inputs;
  const agents = useMemo(
    () =>
      shown.trees.map((_, index) => ({
        name: shown.xml?.entries[index]?.id ?? `tree ${index + 1}`,
        isOut: index !== member,
        decision: index === member ? replay.decisionAt(tick) : undefined,
        plan: [],
        step: 0,
      })),
    [shown, replay, member, tick],
  );
  const calls = callsText(replay.ticks[tick - 1]?.calls);
  const remark = calls && `Tick ${tick} calls ${calls}`;
  const session = useDebugging(document, {
    ...debugged,
    agents,
    chosen: member,
    unit: 'tick',
    remark,
  });
  const markers = useMemo(() => markersOf(replay), [replay]);
  const renderTick = (index: number): ReactNode => {
    const row = required(replay.ticks[index]);
    const state = STATUS_NAMES[row.status].toLowerCase() as TaskState;
    // Halts stand apart, so that a long list of calls cannot push them out of sight.
    const halts = callsText(row.calls.filter(({ answer }) => answer === 'halt'));
    return (
      <>
        <span className="right faint">{index + 1}</span>
        <span className="row bench-status">
          <StateIcon state={state} />
          {state}
        </span>
        <span className="row" title={callsText(row.calls)}>
          <span className="ellipsis soft">
            {callsText(row.calls.filter(({ answer }) => answer !== 'halt'))}
          </span>
          {halts && <span className="ellipsis bench-halts">{halts}</span>}
        </span>
      </>
    );
  };
  return (
    <>
      <TickFault session={session} />
      {agents.length > 1 && (
        <div className="bench-member">
          <Select
            label={shown.xml ? 'Tree' : 'Member'}
            inline
            value={member}
            options={agents.map(({ name }, index) => [index, name] as const)}
            onChange={(chosen) => onChange({ member: chosen })}
          />
        </div>
      )}
      <Inputs
        given={inputs}
        replay={replay}
        trace={session.trace}
        tick={tick}
        onChange={onChange}
      />
      <div className="column bench-ticks">
        <div className="list-head bench-tick">
          <span className="right">Tick</span>
          <span>Status</span>
          <span>Calls</span>
        </div>
        <VirtualList
          label="Ticks"
          count={replay.ticks.length}
          rowHeight={20}
          rowClass="bench-tick"
          selected={tick > 0 ? tick - 1 : undefined}
          onSelect={(index) => seek(index + 1)}
          renderRow={renderTick}
        />
      </div>
      <Transport playback={playback} markers={markers} unit="Tick" />
    </>
  );
}
