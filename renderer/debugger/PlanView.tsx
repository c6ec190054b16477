import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import type { TreeDocument } from '#core/language/document';
import { outlineOf } from '#core/language/edits/outline';
import { type Author, authorsOf, type Decision } from '#core/tracing/decision';

import { CommandButton } from '../commands/CommandButton';
import { activeDocument } from '../documents/store';
import { focusGraph } from '../editor/graph/focus';
import { goToSite } from '../editor/graph/navigation';
import type { AgentStill } from '../replay/film';
import { DEBUG_COMMANDS } from './commands';
import './debugger.css';

/** Of a long plan, only the steps round the present one fit. */
const STEPS_BEFORE = 1;
const STEPS_SHOWN = 6;

function goToAuthor(shown: TreeDocument, author: Author | undefined): void {
  const document = activeDocument();
  const site = outlineOf(shown).sites.findLast(({ outer }) =>
    author?.evaluation.origins.includes(outer),
  );
  if (!site || document?.shown !== shown) return;
  goToSite(document, site);
  focusGraph();
}

function whenDecided(decision: Decision | undefined, turn: number): string {
  if (!decision) return turn === 0 ? 'Nothing is decided until turn 1.' : 'Nothing was decided.';
  return `Decided on ${decision.turn === turn ? 'this turn' : `turn ${decision.turn}`}.`;
}

interface PlanViewProps {
  readonly shown: TreeDocument;
  readonly agent: AgentStill | undefined;
  /** Whether to say whose plan it is. */
  readonly named: boolean;
  readonly turn: number;
  readonly playing: boolean;
}

/** The plan behind the turn on screen. Each step leads to the node that planned it. */
export function PlanView({ shown, agent, named, turn, playing }: PlanViewProps): ReactNode {
  const { decision, plan = [], step = 0, name } = agent ?? {};
  const authors = decision ? authorsOf(decision) : [];
  const first = Math.max(0, step - STEPS_BEFORE);
  const steps = plan.map((text, index) => ({ text, index })).slice(first, first + STEPS_SHOWN);
  const forced = authors[step]?.forced;
  return (
    <div className="plan figure" role="group" aria-label="Plan">
      <span className="soft">{named ? `${name}'s plan` : 'Plan'}</span>
      <div className="row grow plan-steps">
        {first > 0 && <span className="faint">+{first}</span>}
        {steps.map(({ text, index }) => (
          <button
            key={index}
            type="button"
            aria-current={index === step ? 'step' : undefined}
            data-forced={authors[index]?.forced !== undefined}
            title={
              authors[index]?.forced
                ? `Forced, because ${authors[index].forced}`
                : 'Go to the node that planned it'
            }
            onClick={() => goToAuthor(shown, authors[index])}
          >
            {authors[index]?.forced && <TriangleAlert />}
            {text}
          </button>
        ))}
        {first + STEPS_SHOWN < plan.length && (
          <span className="faint">+{plan.length - first - STEPS_SHOWN}</span>
        )}
      </div>
      <div className="toolbar">
        <CommandButton command={DEBUG_COMMANDS.previousRun} />
        <CommandButton command={DEBUG_COMMANDS.breakpoint} />
        <CommandButton command={DEBUG_COMMANDS.nextRun} />
      </div>
      <p className="plan-note" data-forced={forced !== undefined} data-playing={playing}>
        {forced ? `Forced to wait: ${forced}.` : whenDecided(decision, turn)}
      </p>
    </div>
  );
}
