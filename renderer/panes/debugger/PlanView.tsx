import { ChevronDown, ChevronUp, TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';

import type { TreeDocument } from '#core/language/checking/document';
import { everySite } from '#core/language/edits/borrowed';
import type { Site } from '#core/language/edits/outline';
import type { Node } from '#core/language/program/node';
import type { Decision, StepOrigin } from '#core/tracing/decision';
import { stateNamesOf } from '#core/tracing/var-names';

import { CommandButton } from '../../commands/controls';
import { activeDocument, goToSite } from '../../state/documents/store';
import { focusGraph } from '../../state/focus';
import { IconButton } from '../../ui/Button';
import type { AgentView } from '../world/view';
import { DEBUG_COMMANDS } from './commands';
import { type Step, stepsOf } from './session';
import './debugger.css';

interface VarsProps {
  readonly shown: TreeDocument;
  readonly vars: Readonly<Record<string, number>>;
}

/** What an agent's `var`s hold after its decision. States come first, by name. */
function Vars({ shown, vars }: VarsProps): ReactNode {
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
        <IconButton
          icon={isOpen ? ChevronUp : ChevronDown}
          label={`Show all ${entries.length} vars`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      )}
    </div>
  );
}

/** Of a long plan, only the steps round the present one fit. */
const STEPS_BEFORE = 1;
const STEPS_SHOWN = 6;

function goToAuthor(shown: TreeDocument, author: StepOrigin | undefined): void {
  const document = activeDocument();
  const sites = new Map<Node, Site>(everySite(shown).map((site) => [site.outer, site]));
  const site = author?.evaluation.origins.flatMap((origin) => sites.get(origin) ?? []).at(-1);
  if (!site || document?.shown !== shown) return;
  goToSite(document, site);
  focusGraph();
}

function whenDecided(decision: Decision | undefined, turn: number): string {
  if (!decision) return turn === 0 ? 'Nothing is decided until turn 1.' : 'Nothing was decided.';
  return `Decided on ${decision.turn === turn ? 'this turn' : `turn ${decision.turn}`}.`;
}

function hintFor({ author, isOverridden }: Step): string {
  if (author?.forced) return `Forced, because ${author.forced}`;
  return `${isOverridden ? 'A later step overrode it. ' : ''}Go to the node that planned it`;
}

interface PlanViewProps {
  readonly shown: TreeDocument;
  readonly agent: AgentView | undefined;
  /** Whether to say whose plan it is. */
  readonly named: boolean;
  readonly turn: number;
  readonly playing: boolean;
}

/** The plan behind the turn on screen. Each step leads to the node that planned it. */
export function PlanView({ shown, agent, named, turn, playing }: PlanViewProps): ReactNode {
  const { decision, step = 0, name, vars = {} } = agent ?? {};
  const { instantPlans = false } = shown.vocabulary;
  const all = agent ? stepsOf(agent, instantPlans) : [];
  const first = instantPlans ? 0 : Math.max(0, step - STEPS_BEFORE);
  const steps = all.slice(first, instantPlans ? undefined : first + STEPS_SHOWN);
  const later = all.length - first - steps.length;
  const forced = all.find(({ isCurrent }) => isCurrent)?.author?.forced;
  return (
    <div className="plan figure" role="group" aria-label="Plan" data-instant={instantPlans}>
      <span className="soft">{named ? `${name}'s plan` : 'Plan'}</span>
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
        <CommandButton command={DEBUG_COMMANDS.previousRun} />
        <CommandButton command={DEBUG_COMMANDS.breakpoint} />
        <CommandButton command={DEBUG_COMMANDS.nextRun} />
      </div>
      {!instantPlans && (
        <p className="plan-note" data-forced={forced !== undefined} data-playing={playing}>
          {forced ? `Forced to wait: ${forced}.` : whenDecided(decision, turn)}
        </p>
      )}
      {Object.keys(vars).length > 0 && <Vars shown={shown} vars={vars} />}
    </div>
  );
}
