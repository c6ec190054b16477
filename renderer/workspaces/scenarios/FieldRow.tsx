import { Bot, FileText, FolderOpen, Plus, RotateCcw, X } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { memo, type ReactNode, useId } from 'react';

import { decimalValue } from '#core/language/syntax/syntax';
import { capitalised, shortened } from '#core/wording';
import { type FormField, sameJson, valueAt } from '#core/worlds/files/editing';

import { chooseFilesToOpen } from '../../panes/pickers/FilePicker';
import { Button } from '../../ui/Button';
import { Tip } from '../../ui/Tip';
import { attempt } from '../../ui/toasts';
import { setField, useEditing } from './editing';
import { isPath, rebased, treesIn } from './paths';
import { useTyping } from './useTyping';

/** Text that is no number is kept as text, for the reader to refuse in its own words. */
function numberOrText(text: string): number | string {
  const isGrouped = /^[1-9]\d{0,2}(?:,\d{3})+$/.test(text);
  const value = decimalValue(isGrouped ? text.replaceAll(',', '') : text);
  return value !== undefined && Number.isFinite(value) ? value : text;
}

export function valueOfText({ kind, choices }: FormField, text: string): unknown {
  switch (kind) {
    case 'number':
      return numberOrText(text.trim());
    case 'numbers':
      return text.match(/[^\s,[\]]+/g)?.map(numberOrText) ?? [];
    case 'snippets':
      return text.split(/\n\s*\n/).flatMap((snippet) => snippet.trim() || []);
    case 'choice':
      return choices?.find((choice) => String(choice) === text);
    default:
      return text;
  }
}

export function nameOfTree(entry: unknown): string {
  return String(valueAt(entry, ['name']) ?? entry);
}

export function textOfValue({ kind }: FormField, value: unknown): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  return Array.isArray(value) ? value.join(kind === 'snippets' ? '\n\n' : ', ') : String(value);
}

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

interface TreeListProps {
  readonly field: FormField;
  readonly value: unknown;
  readonly onChange: (entries: readonly unknown[]) => void;
}

/** Trees that a scenario names: any of the field's choices, or tree files. */
export function TreeList({ field, value, onChange }: TreeListProps): ReactNode {
  const entries = treesIn(value);
  const addFiles = async (): Promise<void> => {
    const home = useEditing.getState().home.path;
    const paths = await chooseFilesToOpen('tree', home);
    onChange([...entries, ...paths.map((path) => (home ? rebased(path, null, home) : path))]);
  };
  return (
    <div className="tree-list" role="group" aria-label={field.label}>
      {entries.map((entry, place) => (
        // oxlint-disable-next-line react/no-array-index-key -- one bot may take several places
        <div key={place} className="row">
          {isPath(entry) ? <FileText className="soft" /> : <Bot className="soft" />}
          <span className="grow ellipsis" title={nameOfTree(entry)}>
            <bdi>{nameOfTree(entry)}</bdi>
          </span>
          <Button
            look="icon"
            icon={X}
            label={`Remove ${nameOfTree(entry)}`}
            onClick={() => onChange(entries.toSpliced(place, 1))}
          />
        </div>
      ))}
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger asChild>
          <Button look="quiet" icon={Plus} label={`Add to the ${field.label.toLowerCase()}`} />
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content className="floating menu" align="start" sideOffset={4}>
            {field.choices?.map((choice) => (
              <DropdownMenu.Item
                key={choice}
                className="menu-item"
                onSelect={() => onChange([...entries, choice])}
              >
                <Bot className="soft" /> {choice}
              </DropdownMenu.Item>
            ))}
            <DropdownMenu.Item className="menu-item" onSelect={() => attempt(addFiles)}>
              <FolderOpen className="soft" /> A tree file…
            </DropdownMenu.Item>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
    </div>
  );
}
