import { ChevronDown, ChevronUp } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';

import type { TreeDocument } from '#core/language/program/document';
import { stateNamesOf } from '#core/tracing/var-names';

import { Button } from '../ui/Button';

interface VarsProps {
  readonly shown: TreeDocument;
  readonly vars: Readonly<Record<string, number>>;
}

/** What an agent's `var`s hold after its decision. States come first, by name. */
export function Vars({ shown, vars }: VarsProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const states = useMemo(() => stateNamesOf(shown), [shown]);
  const entries = Object.entries(vars)
    .toSorted(([a], [b]) => Number(states.has(b)) - Number(states.has(a)))
    .map(([name, value]) => ({
      name,
      text: states.get(name)?.get(value) ?? String(Number(value.toFixed(3))),
    }));
  return (
    <div className="vars" data-open={isOpen}>
      <dl aria-label="Vars">
        {entries.map(({ name, text }) => (
          <div key={name} data-state={states.has(name)} title={`${name} ${text}`}>
            <dt className="ellipsis">{name}</dt>
            <dd aria-label={name}>{text}</dd>
          </div>
        ))}
      </dl>
      {entries.length > 1 && (
        <Button
          look="icon"
          icon={isOpen ? ChevronUp : ChevronDown}
          label={`Show all ${entries.length} vars`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      )}
    </div>
  );
}
