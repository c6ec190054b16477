import type { ReactNode } from 'react';

import type { StubCall } from '#core/bench/bench';
import { givenText } from '#core/bench/given';

/** What the bench takes for granted of the user's own code. */
export function Assumptions({
  assumptions,
}: {
  readonly assumptions: readonly string[];
}): ReactNode {
  if (assumptions.length === 0) return null;
  return (
    <details className="bench-assumptions" open>
      <summary className="caption">Assumed</summary>
      {assumptions.map((sentence) => (
        <p key={sentence} className="soft">
          {sentence}
        </p>
      ))}
    </details>
  );
}

/** A tick may call leaves many thousands of times. */
const MOST_SHOWN = 100;

interface GivenPortsProps {
  readonly calls: readonly StubCall[] | undefined;
  readonly tick: number;
}

/** What the inputs of each leaf held as a tick called it. */
export function GivenPorts({ calls = [], tick }: GivenPortsProps): ReactNode {
  const rows = calls.flatMap(({ name, given, node }, call) =>
    given ? [{ call, name, type: node.type, text: givenText(given) }] : [],
  );
  if (rows.length === 0) return null;
  return (
    <section className="bench-given" aria-label="Inputs of the leaves">
      <h3 className="caption">Given on tick {tick}</h3>
      {rows.slice(0, MOST_SHOWN).map(({ call, name, type, text }) => (
        <p key={call}>
          <span className="bench-leaf" data-type={type}>
            {name}
          </span>{' '}
          <span className="code soft">{text}</span>
        </p>
      ))}
      {rows.length > MOST_SHOWN && <p className="faint">and {rows.length - MOST_SHOWN} more</p>}
    </section>
  );
}
