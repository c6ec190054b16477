import { FileOutput, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';

import { sum } from '#core/analysis/moments';
import { counted, shortened } from '#core/wording';

import type { Command } from '../../commands/command';
import { exportFile } from '../../commands/exporting';
import { service } from '../../connection/service';
import { isActive, refreshRuns, type RunListing } from '../../state/runs';
import { confirmLoss, showForm } from '../../ui/dialogs';
import { Field } from '../../ui/Field';
import { tell } from '../../ui/toasts';
import { refreshStars, type Star } from './queries';

interface Labels {
  readonly name: string;
  readonly note: string;
  /** With commas between them. What takes no tags has none. */
  readonly tags?: string;
}

function labelFields(labels: Labels, change: (labels: Labels) => void): ReactNode {
  const bound = (key: keyof Labels): object => ({
    className: 'input',
    value: labels[key],
    onChange: ({ target }: { target: { value: string } }) =>
      change({ ...labels, [key]: target.value }),
  });
  return (
    <>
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
    </>
  );
}

export function describeRun({ id, name, tags, note }: RunListing): Promise<void> {
  return showForm<Labels>({
    title: `Run ${id}`,
    confirm: 'Save',
    fields: labelFields,
    initial: { name, tags: tags.join(', '), note },
    async onSubmit(labels) {
      await service.browsing.describe({ ...labels, id, tags: labels.tags?.split(',') ?? [] });
      await refreshRuns();
    },
  });
}

export function deleting(label: string, runs: readonly RunListing[]): Command {
  return {
    id: 'archive.delete',
    label,
    icon: Trash2,
    blocked() {
      const active = runs.find(isActive);
      if (active) return `Run ${active.id} is ${active.status}. Stop it first.`;
      return runs.length === 0 ? 'No run is listed.' : undefined;
    },
    async run() {
      const [only] = runs.length === 1 ? runs : [];
      const what = only ? `“${shortened(only.name, 60)}”` : counted(runs.length, 'run');
      const generations = counted(sum(runs.map((run) => run.generations)), 'generation');
      const detail = `This removes ${generations} from the archive, and cannot be undone. Starred individuals stay in the library.`;
      if (!(await confirmLoss(`Delete ${what}?`, detail, 'Delete'))) return;
      await service.browsing.delete({ ids: runs.map(({ id }) => id) });
      await refreshRuns();
      tell(`Deleted ${what}.`);
    },
  };
}

export function describeStar({ individual, name, note }: Star): Promise<void> {
  return showForm<Labels>({
    title: 'Starred individual',
    confirm: 'Save',
    fields: labelFields,
    initial: { name, note },
    async onSubmit(labels) {
      await service.browsing.library.describe({ ...labels, id: individual });
      await refreshStars();
    },
  });
}

export async function star(individual: number): Promise<void> {
  await service.browsing.library.star({ id: individual });
  await refreshStars();
}

/** It asks first only if starring again would not bring everything back. */
export async function unstar({ individual, name, note }: Star, hasRun: boolean): Promise<void> {
  const loss = hasRun
    ? note && 'Its note goes with it.'
    : 'Its run was deleted, so this is the only copy.';
  if (
    loss &&
    !(await confirmLoss(`Remove “${shortened(name, 60)}” from the library?`, loss, 'Remove'))
  )
    return;
  await service.browsing.library.unstar({ id: individual });
  await refreshStars();
}

export function exportingRun(id: number): Command {
  return {
    id: 'archive.exportRun',
    label: 'Export the whole run',
    icon: FileOutput,
    run: () =>
      exportFile(`run-${id}.json`, 'application/json', (signal) =>
        service.exchange.exportRun({ id }, { signal }),
      ),
  };
}
