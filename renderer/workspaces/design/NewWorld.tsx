import { Globe } from 'lucide-react';
import type { ReactNode } from 'react';

import type { Command } from '../../commands/command';
import { type Inputs, service } from '../../connection/service';
import { FolderField, freeFolder } from '../../state/documents/example-copies';
import { openFile } from '../../state/documents/files';
import { showForm } from '../../ui/dialogs';
import { Field, Select } from '../../ui/Field';
import { tell } from '../../ui/toasts';

type NewWorld = Required<Inputs['worlds']['create']>;

const KINDS = [
  ['module', 'A JavaScript module'],
  ['python', 'A Python program'],
  ['gym', 'A Gymnasium environment'],
] as const;

function fieldsOf(world: NewWorld, change: (world: NewWorld) => void): ReactNode {
  const { kind, folder } = world;
  const text = (key: 'id' | 'python', label: string, placeholder: string): ReactNode => (
    <Field label={label}>
      <input
        className="input"
        spellCheck={false}
        placeholder={placeholder}
        value={world[key]}
        onChange={({ target }) => change({ ...world, [key]: target.value })}
      />
    </Field>
  );
  return (
    <>
      <Select
        label="Simulator"
        options={KINDS}
        value={kind}
        onChange={(to) => change({ ...world, kind: to })}
      />
      {kind === 'gym' && text('id', 'Environment', 'Such as CartPole-v1')}
      {kind !== 'module' && text('python', 'Python', 'The usual one, or the path of another')}
      <FolderField folder={folder} onChange={(to) => change({ ...world, folder: to })} />
      {kind === 'gym' && (
        <p className="faint">
          This runs Python, to ask Gymnasium what the environment observes and does.
        </p>
      )}
    </>
  );
}

async function create({ kind, folder, id, python }: NewWorld): Promise<void> {
  const request = { kind, id, folder: folder.trim(), python: python.trim() || undefined };
  await openFile(await service.worlds.create(request));
  tell('Its vocabulary and its simulator are beside this tree. Change them in any editor.');
}

export const NEW_WORLD_COMMAND: Command = {
  id: 'file.newWorld',
  label: 'New world…',
  icon: Globe,
  run: async () =>
    showForm<NewWorld>({
      title: 'New world',
      detail:
        'It writes a vocabulary, a simulator that already works and a first tree, for you to make your own.',
      confirm: 'Create',
      initial: {
        kind: 'module',
        id: 'CartPole-v1',
        python: '',
        folder: await freeFolder('my-world'),
      },
      fields: fieldsOf,
      onSubmit: create,
    }),
};
