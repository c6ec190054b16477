import { ChevronDown, ChevronUp, Circle } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { getOrInsert } from '#core/collections';
import type { TreeDocument } from '#core/language/checking/document';
import { varAt, type VarHistory, varText, type VarValue } from '#core/tracing/trace';
import { stateNamesOf, type ValueNames } from '#core/tracing/var-names';
import { shortened } from '#core/wording';

import { activeDocument, activeIn, update, useDocuments } from '../../state/documents/store';
import { IconButton } from '../../ui/Button';
import { type Session, useSession } from './session';

function toggleWatched(name: string): void {
  const { id = '' } = activeDocument() ?? {};
  update(id, (document) => {
    const watchedVars = new Set(document.watchedVars);
    if (!watchedVars.delete(name)) watchedVars.add(name);
    return { ...document, watchedVars };
  });
}

/** A `var`'s name, which is also the switch of a breakpoint on its changes. */
export function VarName({ name }: { readonly name: string }): ReactNode {
  const isWatched = useDocuments((state) => activeIn(state)?.watchedVars.has(name) ?? false);
  const label = `Break when ${name} changes`;
  return (
    <button
      type="button"
      className="var-name"
      aria-label={label}
      title={label}
      aria-pressed={isWatched}
      onClick={() => toggleWatched(name)}
    >
      <Circle />
      <span className="ellipsis">{name}</span>
    </button>
  );
}

const knownStates = new WeakMap<TreeDocument, ReadonlyMap<string, ValueNames>>();

function statesIn({ shown }: Session): ReadonlyMap<string, ValueNames> {
  return getOrInsert(knownStates, shown, stateNamesOf);
}

function textOf(value: VarValue, names: ValueNames | undefined): string {
  if (typeof value !== 'number') return shortened(value.text);
  return names?.get(value) ?? varText(Number(value.toFixed(3)));
}

interface ValueProps {
  readonly history: VarHistory;
  readonly session: Session;
  readonly names: ValueNames | undefined;
}

/** What a `var` holds as the turn ends. If the turn changed it, a pause also shows what it held before. */
function VarReading({ history, session: { playback, unit }, names }: ValueProps): ReactNode {
  const { turn, playing } = playback;
  const { value, since } = varAt(history, turn);
  const isChanged = turn > 0 && since === turn;
  const whole =
    typeof value === 'number' || textOf(value, names) === value.text ? '' : `${value.text}\n`;
  return (
    <dd
      className="var-value ellipsis"
      aria-label={history.name}
      data-changed={isChanged}
      title={whole + (since > 0 ? `It changed on ${unit} ${since}.` : 'This is its first value.')}
    >
      {isChanged && !playing && <del>{textOf(varAt(history, turn - 1).value, names)} → </del>}
      {textOf(value, names)}
    </dd>
  );
}

/** One `var` of whatever is being debugged, as a term and its value in a list of them. */
export function LiveVar({ name }: { readonly name: string }): ReactNode {
  const session = useSession((state) => state.session);
  const history = session?.trace.vars.find((each) => each.name === name);
  if (!session || !history) return null;
  return (
    <div>
      <dt className="faint">Now</dt>
      <VarReading history={history} session={session} names={statesIn(session).get(name)} />
    </div>
  );
}

interface VarsProps {
  readonly session: Session;
  readonly startsOpen?: boolean;
}

/** The blackboard of the member on show. States come first, by name. */
export function Vars({ session, startsOpen = false }: VarsProps): ReactNode {
  const { trace } = session;
  const [isOpen, setOpen] = useState(startsOpen);
  const states = statesIn(session);
  const vars = trace.vars.toSorted(
    (a, b) => Number(states.has(b.name)) - Number(states.has(a.name)),
  );
  return (
    <div className="vars" data-open={isOpen}>
      <dl aria-label="Vars">
        {vars.map((history) => (
          <div
            key={history.name}
            data-state={states.has(history.name)}
            data-wide={states.has(history.name) || typeof history.values[0] !== 'number'}
          >
            <dt>
              <VarName name={history.name} />
            </dt>
            <VarReading history={history} session={session} names={states.get(history.name)} />
          </div>
        ))}
      </dl>
      {vars.length > 1 && (
        <IconButton
          icon={isOpen ? ChevronUp : ChevronDown}
          label={`Show all ${vars.length} vars`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      )}
    </div>
  );
}
