import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import { required } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import { taskNameOf } from '#core/language/vocabulary/tasks';
import { type Decision, type StepOrigin, stepOriginsOf } from '#core/tracing/decision';
import { siteOfNode } from '#core/tracing/labels';

import { CommandButton } from '../../commands/controls';
import { focusGraph } from '../../state/focus';
import { DEBUG_COMMANDS } from './commands';
import { goToNode, type Session } from './session';
import { type Step, stepsOf } from './steps';
import { Vars } from './Vars';
import './debugger.css';

/** Of a long plan, only the steps round the present one fit. */
const STEPS_BEFORE = 1;
const STEPS_SHOWN = 6;

function goToAuthor(shown: TreeDocument, author: StepOrigin | undefined): void {
  goToNode(
    shown,
    author?.evaluation.origins.findLast((origin) => siteOfNode(shown, origin)),
  );
  focusGraph();
}

/** A game's own task does its work in its method, and plans no step. */
function isGameAtWork(decision: Decision): boolean {
  const { value, origins } = stepOriginsOf(decision)[0]?.evaluation ?? decision.root;
  const node = origins.at(-1);
  return (
    value.kind === 'running' &&
    node?.kind === 'call' &&
    node.type === 'task' &&
    !taskNameOf(node.fn)
  );
}

function whenDecided(decision: Decision | undefined, turn: number): string {
  if (!decision) return turn === 0 ? 'Nothing is decided until turn 1.' : 'Nothing was decided.';
  const { action, ticks, root } = decision;
  if (ticks && !action) {
    if (root.planTo > 0) return 'A task took this step.';
    return isGameAtWork(decision) ? 'This task is running.' : 'No task took a step.';
  }
  const decided = (action ?? decision).turn;
  return `Decided on ${decided === turn ? 'this turn' : `turn ${decided}`}.`;
}

function hintFor({ author, isOverridden }: Step): string {
  if (author?.forced) return `Forced, because ${author.forced}`;
  if (author?.isIdle) return 'Go to the task at which the tick ended';
  return `${isOverridden ? 'A later step overrode it. ' : ''}Go to the node that planned it`;
}

interface PlanViewProps {
  readonly session: Session;
  /** For a pane that has room for them all. */
  readonly opensVars?: boolean;
  /** More buttons for its toolbar. */
  readonly children?: ReactNode;
}

/** The plan behind the turn on screen. Each step leads to the node that planned it. */
export function PlanView({ session, opensVars, children }: PlanViewProps): ReactNode {
  const { shown, agents, trace } = session;
  const { turn, playing } = session.playback;
  const agent = required(agents[session.agent]);
  const { decision, step, name } = agent;
  const { instantPlans = false } = shown.vocabulary;
  const all = stepsOf(agent, instantPlans);
  const first = instantPlans ? 0 : Math.max(0, step - STEPS_BEFORE);
  const steps = all.slice(first, instantPlans ? undefined : first + STEPS_SHOWN);
  const later = all.length - first - steps.length;
  const forced = all.find(({ isCurrent }) => isCurrent)?.author?.forced;
  return (
    <div className="plan figure" role="group" aria-label="Plan" data-instant={instantPlans}>
      <span className="soft">{agents.length > 1 ? `${name}'s plan` : 'Plan'}</span>
      <div className="row grow plan-steps">
        {first > 0 && <span className="faint">+{first}</span>}
        {steps.map((each) => (
          <button
            key={each.index}
            type="button"
            aria-current={each.isCurrent ? 'step' : undefined}
            data-forced={each.author?.forced !== undefined}
            data-overridden={each.isOverridden}
            title={hintFor(each)}
            onClick={() => goToAuthor(shown, each.author)}
          >
            {each.author?.forced && <TriangleAlert />}
            {each.text}
          </button>
        ))}
        {later > 0 && <span className="faint">+{later}</span>}
        {instantPlans && decision?.turn !== turn && (
          <span className="faint">{whenDecided(decision, turn)}</span>
        )}
        {instantPlans && decision?.turn === turn && all.length === 0 && (
          <span className="faint">It does nothing.</span>
        )}
      </div>
      <div className="toolbar">
        {children}
        <CommandButton command={DEBUG_COMMANDS.previousRun} />
        <CommandButton command={DEBUG_COMMANDS.breakpoint} />
        <CommandButton command={DEBUG_COMMANDS.nextRun} />
      </div>
      {!instantPlans && (
        <p className="plan-note" data-forced={forced !== undefined} data-playing={playing}>
          {forced ? `Forced to wait: ${forced}.` : whenDecided(decision, turn)}
        </p>
      )}
      {trace.vars.length > 0 && <Vars session={session} startsOpen={opensVars} />}
    </div>
  );
}
