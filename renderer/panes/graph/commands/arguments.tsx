import { Parentheses, Plus } from 'lucide-react';

import { required } from '#core/errors';
import {
  addArgument,
  removeArgument,
  toArgument,
  unusedArguments,
  whyNoArgument,
} from '#core/language/edits/arguments';
import type { Site } from '#core/language/edits/outline';
import type { TypeName } from '#core/language/vocabulary/vocabulary';

import type { Command } from '../../../commands/command';
import type { OpenDocument } from '../../../state/documents/document';
import { perform } from '../../../state/documents/store';
import { showForm, showTextForm } from '../../../ui/dialogs';
import { Field, Select } from '../../../ui/Field';
import { showPicker } from '../SlotPicker';
import { onOurSelection } from './selection';

export function askForArgument(document: OpenDocument, { within }: Site): Promise<void> {
  const define = required(within);
  const { types } = document.parsed.vocabulary;
  return showForm<{ name: string; type: TypeName }>({
    title: `Add an argument to ${define.name}`,
    detail: 'Each use gets an empty slot for it.',
    confirm: 'Add argument',
    initial: { name: '', type: 'number' },
    fields: ({ name, type }, change) => (
      <div className="dialog-fields">
        <Field label="Name">
          <input
            className="input"
            spellCheck={false}
            value={name}
            onChange={({ target }) => change({ name: target.value, type })}
          />
        </Field>
        <Field label="Type">
          <Select
            value={type}
            options={types.map((each) => [each, each] as const)}
            onChange={(chosen) => change({ name, type: chosen })}
          />
        </Field>
      </div>
    ),
    onSubmit: ({ name, type }) =>
      perform(document, (parsed) => addArgument(parsed, define, name.trim(), type)),
  });
}

function pickUnused(document: OpenDocument, { within, key }: Site): void {
  const define = required(within);
  const help = 'Each use loses what it gives for this.';
  showPicker({
    prompt: `Remove from ${define.name}…`,
    near: key,
    choices: unusedArguments(define).map(({ label: name, type }) => {
      return { name, type, kind: 'argument', help };
    }),
    onPick: ({ name }) => perform(document, (parsed) => removeArgument(parsed, define, name)),
  });
}

const IN_DEFINE = 'Select a part of a define.';

export const ARGUMENT_COMMANDS = {
  toArgument: {
    id: 'node.toArgument',
    label: 'Turn into an argument…',
    icon: Parentheses,
    keys: ['Alt+A'],
    ...onOurSelection(
      (document, site) =>
        showTextForm({
          title: `Turn into an argument of ${site.within?.name}`,
          fields: { Name: '' },
          confirm: 'Make argument',
          onSubmit: (typed) =>
            perform(document, (parsed) => toArgument(parsed, site, typed('Name'))),
        }),
      whyNoArgument,
    ),
  },
  add: {
    id: 'node.addArgument',
    label: 'Add an argument…',
    icon: Plus,
    ...onOurSelection(askForArgument, ({ within }) => (within ? undefined : IN_DEFINE)),
  },
  remove: {
    id: 'node.removeArgument',
    label: 'Remove an unused argument…',
    ...onOurSelection(pickUnused, ({ within }) => {
      if (!within) return IN_DEFINE;
      return unusedArguments(within).length > 0 ? undefined : `${within.name} has none.`;
    }),
  },
} satisfies Record<string, Command>;
