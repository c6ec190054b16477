import { takesFirstValue } from '#core/language/edits/declarations';
import { varTypesIn } from '#core/language/edits/variables';
import type { TypeName, Vocabulary } from '#core/language/vocabulary/vocabulary';

import { showForm } from '../../../ui/dialogs';
import { Field, Select } from '../../../ui/Field';

interface NewVar {
  readonly name: string;
  readonly type: TypeName;
  /** As it was typed. With none, the var starts missing. */
  readonly first: string;
}

const usualFirst = (type: TypeName): string => (type === 'number' ? '0' : '');

export function showVarForm(
  vocabulary: Vocabulary,
  type: TypeName,
  onSubmit: (form: NewVar) => void,
): Promise<void> {
  return showForm<NewVar>({
    title: 'Add a var',
    confirm: 'Add var',
    initial: { name: '', type, first: usualFirst(type) },
    fields: (form, change) => (
      <div className="dialog-fields">
        <Field label="Name">
          <input
            className="input"
            spellCheck={false}
            value={form.name}
            onChange={({ target }) => change({ ...form, name: target.value })}
          />
        </Field>
        <Select
          label="Type"
          options={varTypesIn(vocabulary)}
          value={form.type}
          onChange={(to) => change({ ...form, type: to, first: usualFirst(to) })}
        />
        <Field label="First value">
          <input
            className="input"
            spellCheck={false}
            placeholder="missing"
            disabled={!takesFirstValue(form.type)}
            title={takesFirstValue(form.type) ? undefined : 'A var of this type starts missing.'}
            value={form.first}
            onChange={({ target }) => change({ ...form, first: target.value })}
          />
        </Field>
      </div>
    ),
    onSubmit: (form) => onSubmit({ ...form, name: form.name.trim() }),
  });
}
