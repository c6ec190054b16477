import { Bot, ChevronRight, FileText, FolderOpen, Plus, RotateCcw, Trash2, X } from 'lucide-react';
import { memo, type ReactNode, useEffect, useId, useRef, useState } from 'react';

import { decimalValue } from '#core/language/syntax/syntax';
import { capitalised, shortened } from '#core/wording';
import { type FormField, type FormGroup, sameJson, valueAt } from '#core/worlds/files/editing';

import { Menu } from '../../commands/controls';
import { chooseFilesToOpen } from '../../panes/pickers/FilePicker';
import { rebased } from '../../state/documents/paths';
import { Button, IconButton } from '../../ui/Button';
import { Empty } from '../../ui/notices';
import { Tip } from '../../ui/Tip';
import { attempt } from '../../ui/toasts';
import { type Editing, faultAt, problemIn, setField, useEditing } from './editing';
import { isPath, treesIn } from './paths';
import { useTyping } from './useTyping';

const OPEN_AT_FIRST = 2;
/** These have a line of their own, under their label. */
const WIDE = new Set<FormField['kind']>(['line', 'paragraph', 'snippets', 'trees', 'values']);

function matching(group: FormGroup, search: string): FormGroup[] {
  const words = search.toLowerCase().split(/\s+/);
  const fields = group.fields.filter(({ label, path, help }) => {
    const text = [group.title, label, path.join('.'), help].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  });
  return fields.length > 0 ? [{ ...group, fields }] : [];
}

export function SettingsForm(): ReactNode {
  const editing = useEditing();
  const [search, setSearch] = useState('');
  const groups = editing.adapter.groups(editing.draft);
  const shown = groups.flatMap((group) => matching(group, search));
  const [titlesAtFirst] = useState(() => groups.map(({ title }) => title));
  return (
    <section className="pane" aria-label="Settings">
      <header className="pane-header">
        <h2 className="grow">Settings</h2>
        <input
          className="input"
          type="search"
          aria-label="Find a setting"
          placeholder="Find a setting"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      </header>
      <div className="grow scroll column">
        {shown.map((group) => (
          <Group
            key={group.title}
            group={group}
            editing={editing}
            wanted={search !== '' || titlesAtFirst.indexOf(group.title) < OPEN_AT_FIRST}
            isNew={!titlesAtFirst.includes(group.title) && editing.unsaved && search === ''}
          />
        ))}
        {shown.length === 0 && <Empty title="No setting matches" advice="Try fewer words." />}
      </div>
    </section>
  );
}

interface GroupProps {
  readonly group: FormGroup;
  readonly editing: Editing;
  /** It opens when this becomes true. The user can still fold it. */
  readonly wanted: boolean;
  /** It has just been added, so it is brought into view. */
  readonly isNew: boolean;
}

function Group({ group, editing, wanted, isNew }: GroupProps): ReactNode {
  const { title, help, fields, removable } = group;
  const { values, defaults, validation } = editing;
  const element = useRef<HTMLDetailsElement>(null);
  const [arrivedNew] = useState(isNew);
  useEffect(() => {
    if (arrivedNew) element.current?.scrollIntoView({ block: 'nearest' });
  }, [arrivedNew]);

  const problemOf = ({ path }: FormField): string | undefined => {
    const fault = faultAt(validation, path);
    return fault && problemIn(fault);
  };
  const changes = fields.filter(({ path }) => {
    const usual = valueAt(defaults, path);
    return usual !== undefined && !sameJson(valueAt(values, path), usual);
  }).length;

  return (
    <details ref={element} className="settings-group" aria-label={title} open={wanted}>
      <summary className="row">
        <ChevronRight className="faint" />
        <span className="grow ellipsis">{title}</span>
        {fields.some(problemOf) && <span className="badge bad">Fault</span>}
        {changes > 0 && <span className="badge good">{changes} changed</span>}
      </summary>
      {help && <p className="faint">{help}</p>}
      {fields.map((field) => (
        <FieldRow
          key={field.path.join('.')}
          field={field}
          value={valueAt(values, field.path)}
          usual={valueAt(defaults, field.path)}
          problem={problemOf(field)}
        />
      ))}
      {removable && (
        <Button
          look="quiet"
          icon={Trash2}
          label="Remove"
          hint="Its cells become floor."
          onClick={() => setField(removable, undefined)}
        />
      )}
    </details>
  );
}

/** Text that is no number is kept as text, for the reader to refuse in its own words. */
function numberOrText(text: string): number | string {
  const isGrouped = /^[1-9]\d{0,2}(?:,\d{3})+$/.test(text);
  const value = decimalValue(isGrouped ? text.replaceAll(',', '') : text);
  return value !== undefined && Number.isFinite(value) ? value : text;
}

function valueOfText({ kind, choices }: FormField, text: string): unknown {
  switch (kind) {
    case 'number':
      return numberOrText(text.trim());
    case 'numbers':
      return text.match(/[^\s,[\]]+/g)?.map(numberOrText) ?? [];
    case 'range': {
      const ends = text.split(/\s*(?:to|\.\.|(?<=\d)-|[\s,:;–[\]])\s*/i).filter(Boolean);
      // One number alone is a range that gives only that.
      return (ends.length === 1 ? [...ends, ...ends] : ends).map(numberOrText);
    }
    case 'values':
      return text
        .split(',')
        .flatMap((each) => each.trim() || [])
        .map((each) => choices?.find((choice) => String(choice) === each) ?? each);
    case 'snippets':
      return text.split(/\n\s*\n/).flatMap((snippet) => snippet.trim() || []);
    case 'choice':
      return choices?.find((choice) => String(choice) === text);
    default:
      return text;
  }
}

function nameOfTree(entry: unknown): string {
  return String(valueAt(entry, ['name']) ?? entry);
}

const SEPARATORS: Partial<Record<FormField['kind'], string>> = { snippets: '\n\n', range: ' to ' };

function textOfValue({ kind }: FormField, value: unknown): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  return Array.isArray(value) ? value.join(SEPARATORS[kind] ?? ', ') : String(value);
}

interface FieldRowProps {
  readonly field: FormField;
  readonly value: unknown;
  /** What it is if the file leaves it out. A field that must be given has none. */
  readonly usual: unknown;
  readonly problem: string | undefined;
}

const FieldRow = memo(function FieldRow(props: FieldRowProps): ReactNode {
  const { field, value, usual, problem } = props;
  const { path, label, kind, unit, help } = field;
  const id = useId();
  const typing = useTyping(value, textOfValue(field, value));
  const changed = usual !== undefined && !sameJson(value, usual);
  const isWide = WIDE.has(kind);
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
            <option key={String(choice)}>{choice}</option>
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
        <IconButton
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
function TreeList({ field, value, onChange }: TreeListProps): ReactNode {
  const entries = treesIn(value);
  const addFiles = async (): Promise<void> => {
    const home = useEditing.getState().home.path;
    const paths = await chooseFilesToOpen('tree', home);
    onChange([...entries, ...paths.map((path) => (home ? rebased(path, null, home) : path))]);
  };
  const bots = (field.choices ?? []).map((choice) => ({
    id: String(choice),
    label: String(choice),
    icon: Bot,
    run: () => onChange([...entries, choice]),
  }));
  return (
    <div className="tree-list" role="group" aria-label={field.label}>
      {entries.map((entry, place) => (
        // oxlint-disable-next-line react/no-array-index-key -- one bot may take several places
        <div key={place} className="row">
          {isPath(entry) ? <FileText className="soft" /> : <Bot className="soft" />}
          <span className="grow ellipsis" title={nameOfTree(entry)}>
            <bdi>{nameOfTree(entry)}</bdi>
          </span>
          <IconButton
            icon={X}
            label={`Remove ${nameOfTree(entry)}`}
            onClick={() => onChange(entries.toSpliced(place, 1))}
          />
        </div>
      ))}
      <Menu
        groups={[
          [...bots, { id: ':file', label: 'A tree file…', icon: FolderOpen, run: addFiles }],
        ]}
        align="start"
      >
        <Button look="quiet" icon={Plus} label={`Add to the ${field.label.toLowerCase()}`} />
      </Menu>
    </div>
  );
}
