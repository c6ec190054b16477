import { type ReactNode, useMemo } from 'react';

import type { TreeDocument } from '#core/language/document';
import { stateNamesOf } from '#core/tracing/var-names';

interface VarsProps {
  readonly shown: TreeDocument;
  readonly vars: Readonly<Record<string, number>>;
}

/** What an agent's `var`s hold after its decision. States come first, by name. */
export function Vars({ shown, vars }: VarsProps): ReactNode {
  const states = useMemo(() => stateNamesOf(shown), [shown]);
  const entries = Object.entries(vars)
    .toSorted(([a], [b]) => Number(states.has(b)) - Number(states.has(a)))
    .map(([name, value]) => ({
      name,
      text: states.get(name)?.get(value) ?? String(Number(value.toFixed(3))),
    }));
  return (
    <dl
      className="vars"
      aria-label="Vars"
      title={entries.map(({ name, text }) => `${name} ${text}`).join('\n')}
    >
      {entries.map(({ name, text }) => (
        <div key={name} data-state={states.has(name)}>
          <dt>{name}</dt>
          <dd aria-label={name}>{text}</dd>
        </div>
      ))}
    </dl>
  );
}
