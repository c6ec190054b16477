import { getOrInsert } from '#core/collections';
import type { Vocabulary } from '#core/language/vocabulary/vocabulary';
import type { Series } from '#core/worlds/own/recording';
import type { Acts } from '#core/worlds/own/replay';

import type { Plot } from '../../panes/world/view';

/** One agent's readings, and then each action or task that it used, in the vocabulary's order. */
export function plotsOf(
  { functions }: Vocabulary,
  readings: readonly Series[],
  acts: Acts,
): Plot[] {
  const used = new Map<string, { kind: Plot['kind']; values: (number | null)[] }>();
  for (const [turn, ofTurn] of acts.entries()) {
    for (const { name, amount } of ofTurn) {
      const plot = getOrInsert(used, name, () => ({
        kind: 'action' as const,
        values: acts.map(() => null),
      }));
      plot.values[turn] = Number.isFinite(amount) ? (amount ?? 1) : 1;
      if (amount !== undefined) plot.kind = 'amount';
    }
  }
  const conditions = new Set(functions.flatMap((fn) => (fn.type === 'condition' ? fn.name : [])));
  return [
    ...readings.map((series): Plot => ({
      ...series,
      kind: conditions.has(series.name) ? 'condition' : 'number',
    })),
    ...functions.flatMap(({ name }) => {
      const plot = used.get(name);
      return plot ? { name, ...plot } : [];
    }),
  ];
}
