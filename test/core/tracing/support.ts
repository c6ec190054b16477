import type { BenchChange } from '#core/bench/inputs';
import { openBench } from '#core/bench/replay';
import { runnable } from '#core/language/checking/document';
import { explainHalt } from '#core/tracing/halts';
import { placeLabel } from '#core/tracing/labels';
import type { Place } from '#core/tracing/unfold';
import { type Stubs, taskDocument } from '#test/support/bench';

/** A tree on the bench. A stub's name may end in `@3`, for answers that start on that tick. */
export function benched(text: string, stubs: Stubs, ticks: number, vars: Stubs = {}) {
  const changesOf = (of: BenchChange['of'], given: Stubs) =>
    Object.entries(given).map(([key, answers]) => {
      const [name, tick = '1'] = key.split('@');
      return { of, name, tick: Number(tick), text: answers };
    });
  const changes = [...changesOf('stub', stubs), ...changesOf('var', vars)];
  const document = taskDocument(text);
  const replay = openBench(runnable(document), { ticks, member: 0, changes });
  const [trace] = replay.traces();
  const label = (place: Place) => placeLabel(document, place);
  const explained = trace.halts.map((halt) => explainHalt(trace, halt, { document, unit: 'tick' }));
  return { document, replay, trace, label, explained };
}
