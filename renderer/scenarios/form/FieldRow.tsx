import { RotateCcw } from 'lucide-react';
import { memo, type ReactNode, useId } from 'react';

import { capitalised, shortened } from '#core/wording';
import { type FormField, sameJson } from '#core/worlds/files/editing';

import { Button } from '../../ui/Button';
import { Tip } from '../../ui/Tip';
import { attempt } from '../../ui/toasts';
import { setField } from '../editing';
import { useTyping } from '../useTyping';
import { TreeList } from './TreeList';
import { textOfValue, valueOfText } from './values';

interface FieldRowProps {
  readonly field: FormField;
  readonly value: unknown;
  /** What it is if the file leaves it out. A field that must be given has none. */
  readonly usual: unknown;
  readonly problem: string | undefined;
}

export const FieldRow = memo(function FieldRow(props: FieldRowProps): ReactNode {
  const { field, value, usual, problem } = props;
  const { path, label, kind, unit, help } = field;
  const id = useId();
  const typing = useTyping(value, textOfValue(field, value));
  const changed = usual !== undefined && !sameJson(value, usual);
  const isWide = kind === 'line' || kind === 'paragraph' || kind === 'snippets' || kind === 'trees';
  // The usual value is left out rather than repeated, so a field that follows another goes on doing so.
  const set = (next: unknown, gesture?: object): void =>
    attempt(() => setField(path, sameJson(next, usual) ? undefined : next, gesture));

  const control = {
    id,
    'aria-invalid': problem !== undefined,
    'aria-describedby': problem && `${id}-problem`,
    'aria-description': help,
    'data-shared-undo': true,
  };
  const box = {
    ...control,
    value: typing.text,
    placeholder: isWide ? help : undefined,
    spellCheck: kind === 'paragraph',
    onBlur: typing.finish,
    onChange({ target }: { target: { value: string } }): void {
      const next = valueOfText(field, target.value);
      set(next, typing.type(target.value, next));
    },
  };

  return (
    <div className="setting" data-changed={changed} data-wide={isWide} data-kind={kind}>
      <Tip text={help} side="top">
        <label htmlFor={id} className="ellipsis" data-help={help !== undefined && !isWide}>
          {label}
        </label>
      </Tip>
      {kind === 'flag' ? (
        <input
          {...control}
          type="checkbox"
          checked={value === true}
          onChange={({ target }) => set(target.checked)}
        />
      ) : kind === 'trees' ? (
        <TreeList field={field} value={value} onChange={set} />
      ) : kind === 'choice' ? (
        <select
          {...control}
          className="input figure"
          value={String(value)}
          onChange={({ target }) => set(valueOfText(field, target.value))}
        >
          {field.choices?.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : kind === 'paragraph' || kind === 'snippets' ? (
        <textarea {...box} className={kind === 'snippets' ? 'input code' : 'input'} />
      ) : (
        <input
          {...box}
          className="input figure"
          inputMode={kind === 'number' ? 'decimal' : 'text'}
          onKeyDown={({ key }) => key === 'Enter' && typing.finish()}
        />
      )}
      {!isWide && <span className="faint setting-unit">{unit}</span>}
      {changed && (
        <Button
          look="icon"
          icon={RotateCcw}
          label={`Reset ${label}`}
          hint={`Reset to ${shortened(textOfValue(field, usual)) || 'nothing'}`}
          onClick={() => set(usual)}
        />
      )}
      {problem && (
        <p id={`${id}-problem`} className="danger">
          {capitalised(problem)}
        </p>
      )}
    </div>
  );
});
