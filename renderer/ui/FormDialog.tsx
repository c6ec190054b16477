import { type ReactNode, useState } from 'react';

import { InputError, messageOf } from '#core/errors';
import { decimalValue } from '#core/language/syntax/syntax';

import { Button } from './Button';
import { DialogFrame, showDialog } from './dialogs';
import { Field } from './Field';

interface Form<Label extends string> {
  readonly title: string;
  /** What each field starts with, by its label. */
  readonly fields: Readonly<Record<Label, string>>;
  readonly confirm: string;
  /** If it throws, the dialog stays open and shows why. */
  readonly onSubmit: (typed: (label: Label) => string) => void;
}

export async function showForm<Label extends string>(form: Form<Label>): Promise<void> {
  await showDialog((close) => <FormDialog form={form} close={() => close()} />);
}

export function numberIn(label: string, typed: string): number {
  const value = decimalValue(typed);
  if (value !== undefined && Number.isFinite(value)) return value;
  throw new InputError(`${label} must be a number, such as 12 or -0.5.`);
}

function FormDialog<Label extends string>({
  form,
  close,
}: {
  readonly form: Form<Label>;
  readonly close: () => void;
}): ReactNode {
  const [values, setValues] = useState<Readonly<Record<string, string>>>(form.fields);
  const [refusal, setRefusal] = useState<string>();
  return (
    <DialogFrame title={form.title}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          try {
            form.onSubmit((label) => values[label]?.trim() ?? '');
            close();
          } catch (error) {
            setRefusal(messageOf(error));
          }
        }}
      >
        <div className="dialog-fields">
          {Object.entries(values).map(([label, value]) => (
            <Field key={label} label={label}>
              <input
                className="input"
                spellCheck={false}
                value={value}
                onChange={({ target }) => {
                  setValues({ ...values, [label]: target.value });
                  setRefusal(undefined);
                }}
              />
            </Field>
          ))}
        </div>
        {refusal && (
          <p className="danger" role="alert">
            {refusal}
          </p>
        )}
        <div className="dialog-buttons">
          <Button label="Cancel" onClick={close} />
          <Button type="submit" look="primary" label={form.confirm} />
        </div>
      </form>
    </DialogFrame>
  );
}
