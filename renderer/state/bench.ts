import { CircuitBoard } from 'lucide-react';
import { create } from 'zustand';

import { ON_BENCH } from '#core/bench/bench';
import { type BenchChange, type BenchInputs, withChanges } from '#core/bench/inputs';
import { varRenamedBetween } from '#core/language/edits/variables';

import type { Command } from '../commands/command';
import { onDocument } from './documents/commands';
import { whyUnrunnable } from './documents/document';
import { useDocuments } from './documents/store';
import { watch } from './tests';

/** A document's bench. Its inputs outlast closing it. */
export interface BenchState {
  readonly inputs: BenchInputs;
  /** What the eraser last took, until that is brought back. */
  readonly erased?: readonly BenchChange[];
  /** It is there while the bench is open. A new one starts it again, from the first tick unless it names another. */
  readonly opening?: { readonly tick?: number };
}

const FIRST_INPUTS: BenchInputs = { ticks: 30, member: 0, changes: [] };

const useBenches = create<Readonly<Record<string, BenchState | undefined>>>(() => ({}));

export function useBench(documentId: string): BenchState | undefined {
  return useBenches((benches) => benches[documentId]);
}

export function updateBench(documentId: string, change: Partial<BenchState>): void {
  useBenches.setState((benches) => ({
    [documentId]: { inputs: FIRST_INPUTS, ...benches[documentId], ...change },
  }));
}

/** Opens the bench on other inputs. Those that it had can be brought back. */
export function showOnBench(documentId: string, inputs: BenchInputs, tick: number): void {
  const { inputs: { changes } = FIRST_INPUTS, erased } = useBenches.getState()[documentId] ?? {};
  watch(documentId, undefined);
  updateBench(documentId, {
    inputs,
    erased: erased ?? (changes.length > 0 ? changes : undefined),
    opening: { tick },
  });
}

/** Takes back every answer and value, and starts again from the first tick. */
export function eraseBench(documentId: string): void {
  const { inputs = FIRST_INPUTS } = useBenches.getState()[documentId] ?? {};
  updateBench(documentId, {
    inputs: { ...inputs, changes: [] },
    erased: inputs.changes,
    opening: {},
  });
}

/** Brings back what was erased, and keeps what has been given since. */
export function restoreBench(documentId: string): void {
  const { inputs = FIRST_INPUTS, erased = [] } = useBenches.getState()[documentId] ?? {};
  updateBench(documentId, {
    inputs: withChanges(inputs, [...erased, ...inputs.changes]),
    erased: undefined,
  });
}

// What a var was given follows it to a new name.
useDocuments.subscribe((now, earlier) => {
  for (const { id, shown } of now.documents) {
    const bench = useBenches.getState()[id];
    const before = bench && earlier.documents.find((each) => each.id === id)?.shown;
    const renamed = before && before !== shown && varRenamedBetween(before, shown);
    if (!bench || !renamed) continue;
    const follow = (change: BenchChange): BenchChange =>
      change.of === 'var' && change.name === renamed.from
        ? { ...change, name: renamed.to }
        : change;
    const { inputs, erased } = bench;
    updateBench(id, {
      inputs: withChanges(inputs, inputs.changes.map(follow)),
      erased: erased?.map(follow),
    });
  }
});

export const BENCH_COMMAND: Command = {
  id: 'run.bench',
  label: 'Tick the tree on the bench, with no world',
  icon: CircuitBoard,
  keys: ['Alt+Shift+B'],
  ...onDocument(
    ({ id }) => {
      watch(id, undefined);
      updateBench(id, { opening: {} });
    },
    ({ parsed }) => whyUnrunnable(parsed, ON_BENCH),
  ),
};
