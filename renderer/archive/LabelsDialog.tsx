import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';

import { Button } from '../ui/Button';
import { DialogFrame, showDialog } from '../ui/dialogs';
import { Field } from '../ui/Field';

interface Labels {
  readonly name: string;
  readonly note: string;
  /** With commas between them. What takes no tags has none. */
  readonly tags?: string;
}

interface LabelsDialogProps {
  readonly title: string;
  readonly labels: Labels;
  /** If it rejects, the dialog stays open and shows why. */
  readonly save: (labels: Labels) => Promise<void>;
}

export async function editLabels(props: LabelsDialogProps): Promise<void> {
  await showDialog((close) => <LabelsDialog {...props} close={() => close()} />);
}

function LabelsDialog(props: LabelsDialogProps & { readonly close: () => void }): ReactNode {
  const { title, save, close } = props;
  const [labels, setLabels] = useState(props.labels);
  const { mutate, error } = useMutation({
    mutationFn: save,
    onSuccess: close,
    networkMode: 'always',
  });
  const bound = (key: keyof Labels): object => ({
    className: 'input',
    value: labels[key],
    onChange: ({ target }: { target: { value: string } }) =>
      setLabels({ ...labels, [key]: target.value }),
  });
  return (
    <DialogFrame title={title}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          mutate(labels);
        }}
      >
        <Field label="Name">
          <input {...bound('name')} />
        </Field>
        {labels.tags !== undefined && (
          <Field label="Tags, with commas between them">
            <input {...bound('tags')} spellCheck={false} />
          </Field>
        )}
        <Field label="Note">
          <textarea {...bound('note')} rows={5} />
        </Field>
        {error && (
          <p className="danger" role="alert">
            {error.message}
          </p>
        )}
        <div className="dialog-buttons">
          <Button label="Cancel" onClick={close} />
          <Button type="submit" look="primary" label="Save" />
        </div>
      </form>
    </DialogFrame>
  );
}
