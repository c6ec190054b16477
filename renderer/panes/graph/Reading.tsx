import { Check, ChevronsRight, type LucideIcon, Play, Square, X } from 'lucide-react';
import type { ReactNode } from 'react';

import { isTaskState, type TaskState } from '#core/tracing/decision';
import { listed } from '#core/wording';

import type { Annotation } from '../../state/annotations';
import type { BreakOn } from '../../state/documents/document';

const ICONS: Readonly<Record<TaskState, LucideIcon>> = {
  running: Play,
  success: Check,
  failure: X,
  halted: Square,
  skipped: ChevronsRight,
};

/** The sign of a task's state, which is the same in the graph, the timeline and the bench. */
export function StateIcon({ state }: { readonly state: TaskState }): ReactNode {
  const Icon = ICONS[state];
  return <Icon className="state-icon" data-state={state} aria-hidden />;
}

/** The tag that an annotation hangs on its node. */
export function Reading({ annotation }: { readonly annotation: Annotation }): ReactNode {
  const { tone, text, detail, before, isMarked, isOutdated } = annotation;
  return (
    <span
      className="reading"
      title={detail}
      data-marked={isMarked}
      data-hook={annotation.isHook}
      data-outdated={isOutdated}
    >
      {before && (
        <span
          className="reading-before"
          role="img"
          aria-label={`${before}, then`}
          data-tone={before}
        >
          {isTaskState(before) ? <StateIcon state={before} /> : before}
        </span>
      )}
      {isTaskState(tone) && <StateIcon state={tone} />}
      {text}
    </span>
  );
}

const EVENTS: Readonly<Record<BreakOn, string>> = {
  start: 'starts',
  end: 'ends',
  halt: 'is halted',
};

/** The usual breakpoint is a disc. One that waits only for an end is a ring, and one for a halt a square. */
export function BreakpointDot({ kinds }: { readonly kinds: ReadonlySet<BreakOn> }): ReactNode {
  const events = listed(
    [...kinds].map((kind) => EVENTS[kind]),
    'or',
  );
  return (
    <span
      className="breakpoint"
      role="img"
      aria-label="Breakpoint"
      title={`Playback pauses when it ${events}`}
      data-on={[...kinds].join(' ')}
    />
  );
}
