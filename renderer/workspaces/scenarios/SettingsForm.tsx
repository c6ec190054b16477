import { ChevronRight, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';

import { type FormField, type FormGroup, sameJson, valueAt } from '#core/worlds/files/editing';

import { Button } from '../../ui/Button';
import { Empty } from '../../ui/Empty';
import { type Editing, faultAt, problemIn, setField, useEditing } from './editing';
import { FieldRow } from './FieldRow';

const OPEN_AT_FIRST = 2;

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
