import { type ReactNode, useMemo, useState } from 'react';

import { required } from '#core/errors';
import { grouped } from '#core/wording';

import { LineChart } from '../../../panes/charts/LineChart';
import { lineOver } from '../../../panes/runs/FitnessChart';
import type { ChartProps } from './TrendCharts';

/** How often each function occurs in one generation, and how that of one has changed. */
export function FunctionCensus(props: ChartProps): ReactNode {
  const { world, generations, marked } = props;
  const { vocabulary } = world;
  const { functions, generation } = required(generations[marked ?? -1] ?? generations.at(-1));
  const counts = Object.entries(functions).toSorted(
    ([nameA, a], [nameB, b]) => b - a || nameA.localeCompare(nameB),
  );
  const [commonest, most] = required(counts[0]);
  const [clicked, setClicked] = useState<string>();
  const chosen = clicked ?? commonest;
  return (
    <div className="census grow">
      <ul className="scroll" aria-label={`Functions in generation ${generation}`}>
        {counts.map(([name, count]) => {
          const isLiteral = vocabulary.types.includes(name);
          const fn = isLiteral ? undefined : vocabulary.find(name);
          return (
            <li key={name}>
              <button
                type="button"
                className="census-row figure"
                data-type={isLiteral ? name : fn?.type}
                title={fn?.help}
                aria-pressed={name === chosen}
                onClick={() => setClicked(name)}
              >
                <span className="ellipsis">{isLiteral ? `A written ${name}` : name}</span>
                <span className="census-bar" style={{ width: `${(100 * count) / most}%` }} />
                <span className="faint right">{grouped(count)}</span>
              </button>
            </li>
          );
        })}
      </ul>
      <Occurrences {...props} name={chosen} />
    </div>
  );
}

function Occurrences(props: ChartProps & { readonly name: string }): ReactNode {
  const { run, generations, marked, onPick, name } = props;
  const lines = useMemo(
    () => [lineOver(generations, name, (each) => each.functions[name])],
    [generations, name],
  );
  return (
    <LineChart
      title="Occurrences"
      lines={lines}
      format={grouped}
      xRange={[0, run.plannedGenerations - 1]}
      yRange={[0, null]}
      marked={marked}
      onPick={onPick}
    />
  );
}
