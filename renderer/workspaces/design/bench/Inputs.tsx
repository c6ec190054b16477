import { Undo2 } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from 'react';

import {
  type BenchChange,
  type BenchInputs,
  changeInForce,
  withChange,
  withoutChange,
} from '#core/bench/inputs';
import type { BenchReplay } from '#core/bench/replay';
import { isQuestion, isReading, parseAnswers, parseValue } from '#core/bench/stubs';
import { messageOf } from '#core/errors';
import { type FunctionSpec, isBehaviourType } from '#core/language/vocabulary/vocabulary';
import { type Trace, varAt, type VarHistory, varText } from '#core/tracing/trace';

import { VarName } from '../../../panes/debugger/Vars';
import { Button } from '../../../ui/Button';
import { usePendingField } from '../../../ui/pending-fields';
import { reportError } from '../../../ui/toasts';
import { Assumptions, GivenPorts } from './Reports';

interface EntryProps extends Omit<ComponentProps<'input'>, 'value'> {
  readonly value: string;
  /** It throws an `InputError` to refuse the text. */
  readonly onEnter: (text: string) => void;
}

/** Text that counts once Enter is pressed or the focus leaves, since half of it would mean something else. */
export function TextEntry({ value, onEnter, ...rest }: EntryProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const [isRefused, setRefused] = useState(false);
  const drop = (): void => {
    setTyped(undefined);
    setRefused(false);
  };
  const enter = (): void => {
    try {
      if (typed !== undefined) onEnter(typed);
      drop();
    } catch (error) {
      if (!isRefused) reportError(messageOf(error));
      setRefused(true);
    }
  };
  usePendingField(typed !== undefined && !isRefused, enter);
  return (
    <input
      className="input code"
      spellCheck={false}
      {...rest}
      value={typed ?? value}
      aria-invalid={isRefused}
      onChange={({ target }) => {
        setTyped(target.value);
        setRefused(false);
      }}
      onKeyDown={({ key }) => (key === 'Enter' ? enter() : key === 'Escape' && drop())}
      onBlur={() => {
        enter();
        drop();
      }}
    />
  );
}

interface InputsProps {
  /** As they are kept, with the changes that fit no leaf just now, which an undo may bring back. */
  readonly given: BenchInputs;
  readonly replay: BenchReplay;
  readonly trace: Trace;
  /** The one on screen. */
  readonly tick: number;
  readonly onChange: (inputs: BenchInputs) => void;
}

type Target = Pick<BenchChange, 'of' | 'name'>;

/** The start has no tick of its own, so a change there is for the first. */
function give({ given, tick, onChange }: InputsProps, target: Target, text: string): void {
  onChange(withChange(given, { ...target, tick: Math.max(1, tick), text }));
}

/** Says when the change in force was made, and takes it back. */
function Since({
  change,
  given,
  onChange,
}: InputsProps & { readonly change?: BenchChange }): ReactNode {
  if (!change) return <span />;
  return (
    <span className="bench-since faint">
      {change.tick}
      <Button
        look="icon"
        icon={Undo2}
        label={`Take back what ${change.name} was given on tick ${change.tick}`}
        onClick={() => onChange(withoutChange(given, change))}
      />
    </span>
  );
}

/** The answers that a click can give: each as a script spells it, and in words. */
function answersFor(leaf: FunctionSpec): Record<string, string> {
  if (isBehaviourType(leaf.type)) return { S: 'succeeds', F: 'fails', R: 'keeps running' };
  if (isQuestion(leaf))
    return isReading(leaf)
      ? { 1: 'chooses its first child', 2: 'chooses its second child' }
      : { S: 'is told yes', F: 'is told no' };
  if (!isReading(leaf)) return { S: 'is true', F: 'is false', M: 'is missing' };
  return leaf.type === 'text' ? { '?': 'is missing' } : { S: 'has a value', '?': 'is missing' };
}

function exampleFor(leaf: FunctionSpec): string {
  if (isQuestion(leaf) && isReading(leaf)) return '1,3,2';
  if (isReading(leaf)) return leaf.type === 'number' ? '80,60,?' : 'one,other,?';
  return leaf.type === 'condition' ? 'FFS' : 'RRS';
}

function LeafRow({ leaf, ...props }: InputsProps & { readonly leaf: FunctionSpec }): ReactNode {
  const { name } = leaf;
  const target = { of: 'stub', name } as const;
  const change = changeInForce(props.replay.inputs, target, Math.max(1, props.tick));
  const usual = isQuestion(leaf) ? leaf.usually : 'S';
  const answer = (text: string): void => {
    parseAnswers(text, leaf);
    give(props, target, text);
  };
  return (
    <li>
      <span
        className="ellipsis bench-leaf"
        data-type={leaf.type}
        title={leaf.help ? `${name}: ${leaf.help}` : name}
      >
        {name}
      </span>
      <span className="bench-answers">
        {Object.entries(answersFor(leaf)).map(([letter, words]) => (
          <button
            key={letter}
            type="button"
            aria-label={`${name} ${words}`}
            title={`${name} ${words}`}
            aria-pressed={(change?.text.trim().toUpperCase() ?? usual) === letter}
            onClick={() => answer(letter)}
          >
            {letter}
          </button>
        ))}
      </span>
      <TextEntry
        aria-label={`Answers of ${name}`}
        placeholder={`such as ${exampleFor(leaf)}`}
        value={change?.text ?? ''}
        onEnter={(text) =>
          text.trim() ? answer(text) : change && props.onChange(withoutChange(props.given, change))
        }
      />
      <Since {...props} change={change} />
    </li>
  );
}

function VarRow({ history, ...props }: InputsProps & { readonly history: VarHistory }): ReactNode {
  const { replay, tick } = props;
  const { name } = history;
  const target = { of: 'var', name } as const;
  const type = replay.vars.find((each) => each.name === name)?.type;
  const { value, since } = varAt(history, tick);
  const isMissing = typeof value !== 'number' && value.kind === 'missing';
  const change = changeInForce(replay.inputs, target, Math.max(1, tick));
  const held = isMissing ? '' : varText(value);
  const isAwaited = replay.unset.includes(name);
  const hasStopped = replay.fault !== undefined && replay.unset[0] === name;
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (hasStopped) row.current?.scrollIntoView({ block: 'nearest' });
  }, [hasStopped]);
  return (
    <li ref={row} data-awaited={(isAwaited && isMissing && !change) || undefined}>
      <VarName name={name} />
      <span className="ellipsis faint bench-was">
        {tick > 0 && since === tick && `${varText(varAt(history, tick - 1).value)} →`}
      </span>
      <TextEntry
        aria-label={`Value of ${name}`}
        placeholder={isAwaited ? 'needs a value' : 'missing'}
        value={tick === 0 && change ? change.text : held}
        onEnter={(text) => {
          if (type) parseValue(text, type, name);
          give(props, target, text);
        }}
      />
      <Since {...props} change={change} />
    </li>
  );
}

/** What each leaf answers and each `var` holds, on the tick on screen. */
export function Inputs(props: InputsProps): ReactNode {
  const { replay, trace, tick } = props;
  return (
    <div className="grow scroll bench-inputs">
      <Assumptions assumptions={replay.assumptions} />
      <h3 className="caption">Answers from tick {Math.max(1, tick)}</h3>
      <ul aria-label="Leaves">
        {replay.leaves.map((leaf) => (
          <LeafRow key={leaf.name} leaf={leaf} {...props} />
        ))}
      </ul>
      {replay.leaves.length === 0 && <p className="faint">The tree asks nothing of a world.</p>}
      {trace.vars.length > 0 && <h3 className="caption">Blackboard</h3>}
      <ul aria-label="Vars">
        {trace.vars.map((history) => (
          <VarRow key={history.name} history={history} {...props} />
        ))}
      </ul>
      {/* Last, since its height changes with the tick, and would move any field beneath it. */}
      <GivenPorts calls={replay.ticks[tick - 1]?.calls} tick={tick} />
    </div>
  );
}
