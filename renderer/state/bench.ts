import { CircuitBoard } from 'lucide-react';
import { create } from 'zustand';

import type { BenchInputs } from '#core/bench/inputs';

import type { Command } from '../commands/command';
import { onDocument } from './documents/commands';
import { whyUnrunnable } from './documents/document';
import { watch } from './tests';

/** A document's bench. Its inputs outlast closing it. */
export interface BenchState {
  readonly inputs: BenchInputs;
  /** It is there while the bench is open. A new one starts it again from the first tick. */
  readonly opening?: object;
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
    ({ parsed }) => whyUnrunnable(parsed),
  ),
};
