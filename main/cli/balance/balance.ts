import { quantityText, spanText } from '#core/analysis/quantities';
import type { Balance } from '#core/balance/balance';
import { verdictOf } from '#core/balance/verdict';
import { InputError, required } from '#core/errors';
import { grouped } from '#core/wording';
import { nameFromFile } from '#core/worlds/files/reading';

import { balanced, balanceOnPool } from '../../evaluation/balance';
import { withPool } from '../../evaluation/pool';
import { WrittenScenario } from '../../service/files/changed-scenario';
import { files, readEntrants } from '../io/inputs';
import { untilInterrupted } from '../io/interrupt';
import { assertSavable, printLine, save } from '../io/output';
import { withProgress } from '../io/progress';
import {
  alignedRight,
  formatSummary,
  formatTable,
  printJson,
  scenarioJson,
  summaryJson,
} from '../io/report';
import type { BalanceFlags } from './commands';

const PLOT_COLUMNS = 41;

export async function balance(path: string, flags: BalanceFlags): Promise<void> {
  const { target, vary, tolerance, episodes, seed, workers, out, archive } = flags;
  const { programs, scenario } = await readEntrants([path], flags);
  const written = new WrittenScenario(files, scenario, flags.scenario);
  if (out !== undefined) assertSavable(out, { archive });
  const goal = { measure: target.measure, target: target.value, tolerance };
  const request = { scenario, written: written.fields, ...vary, ...goal, episodes, seed };

  await untilInterrupted(async (signal) => {
    const started = performance.now();
    const result = await withPool({ workers, signal }, (pool) =>
      withProgress((onProgress) =>
        balanced(balanceOnPool(pool, required(programs[0]), request, signal), ({ done }) =>
          onProgress(done),
        ),
      ),
    );
    const { setting, nearest, check } = result;
    if (check && out !== undefined)
      save(out, written.changed(setting, nearest.value, out), { archive });

    if (flags.json) {
      const score = check && {
        ...summaryJson(check.summary),
        ...scenarioJson(scenario),
        ...(out !== undefined && { scenario: nameFromFile(out) }),
        turnsPerSecond: Math.round(result.turns / ((performance.now() - started) / 1000)),
      };
      printJson({ ...score, balance: balanceJson(result) });
    } else {
      printLine(`${path} on ${scenario.name}, seed ${seed}\n\n${formatCurve(result)}\n`);
      if (check) printLine(`${verdictOf(result)}\n\n${formatSummary(scenario, check.summary)}`);
      if (check && out !== undefined) printLine(`\nSaved the scenario as ${out}.`);
    }
    if (!check)
      throw new InputError(
        verdictOf(result) + (out === undefined ? '' : ` ${out} was not written.`),
      );
  });
}

/** These have a key of their own, since a user's world may call its measures anything. */
function balanceJson(result: Balance): object {
  const { setting, measure, target, tolerance, isReached, nearest, curve } = result;
  const goal = { measure: measure.key, target, tolerance };
  return { reached: isReached, field: setting.name, value: nearest.value, ...goal, curve };
}

/** A row for each value, with its mean and interval drawn against the target. */
function formatCurve({ setting, measure, target, curve, nearest, isReached }: Balance): string {
  const isRate = measure.kind === 'outcome';
  const least = isRate ? 0 : Math.min(target, ...curve.map(({ low }) => low));
  const greatest = isRate ? 1 : Math.max(target, ...curve.map(({ high }) => high));
  const columnOf = (value: number): number =>
    Math.round(((PLOT_COLUMNS - 1) * (value - least)) / (greatest - least || 1));
  const rows = alignedRight([
    ['', setting.name, measure.label, '95% interval', 'Episodes'],
    ...curve.map((point) => [
      isReached && point === nearest ? '>' : '',
      String(point.value),
      quantityText(measure, point.mean),
      spanText(measure, point),
      grouped(point.episodes),
    ]),
  ]);
  const plots = curve.map(({ low, mean, high }) => {
    const cells = Array.from({ length: PLOT_COLUMNS }, () => ' ');
    cells.fill('-', columnOf(low), columnOf(high) + 1);
    cells[columnOf(target)] = '|';
    cells[columnOf(mean)] = 'o';
    return cells.join('');
  });
  const heading = 'target'.padStart(columnOf(target) + 3);
  return formatTable(rows.map((row, at) => [...row, plots[at - 1] ?? heading]));
}
