import { memo, type ReactNode } from 'react';

import type { TaskState } from '#core/tracing/decision';
import { coarseStretchesOf, DID, type Lane } from '#core/tracing/lane';

import { StateIcon } from '../graph/Reading';

/** The turns that the timeline shows. Each `size` of them share the room of one sign. */
export interface Scale {
  readonly first: number;
  readonly span: number;
  readonly size: number;
}

/** How far across a number of turns reaches. */
export const shareOf = (turns: number, span: number): string => `${(100 * turns) / span}%`;

/** Where several fall in one spot, the first of these is drawn. */
const SIGNS = ['halted', 'failure', 'success', 'skipped'] as const satisfies TaskState[];

/** A result that comes more often than this in a row is drawn once, and a line carries it on. */
const MOST_REPEATED = 3;

/** A bar while a task runs, and a sign where it ends. */
export const LaneBars = memo(function LaneBars(props: Scale & { readonly lane: Lane }): ReactNode {
  const { lane, first, span, size } = props;
  return coarseStretchesOf(lane, first, first + span - 1, size).map(({ from, to, did }) => {
    const sign = SIGNS.find((state) => did & DID[state]);
    const turns = to - from + 1;
    const spots = Math.ceil(turns / size);
    const signs = sign === 'halted' || spots <= MOST_REPEATED ? spots : 1;
    const style = {
      left: shareOf(from - first, span),
      width: shareOf(turns, span),
      '--sign': shareOf(1, spots),
    };
    return (
      <span
        key={from}
        className="stretch"
        data-running={(did & DID.running) !== 0}
        data-repeats={signs < spots ? sign : undefined}
        style={style}
      >
        {sign &&
          Array.from({ length: signs }, (_, spot) => (
            <span key={spot}>
              <StateIcon state={sign} />
            </span>
          ))}
      </span>
    );
  });
});
