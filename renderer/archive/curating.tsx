import { Trash2 } from 'lucide-react';

import { sum } from '#core/analysis/moments';
import { counted, shortened } from '#core/wording';

import type { Command } from '../commands/command';
import { service } from '../connection/service';
import { isActive, refreshRuns, type RunListing } from '../runs/queries';
import { confirmLoss } from '../ui/dialogs';
import { tell } from '../ui/toasts';
import { editLabels } from './LabelsDialog';
import { refreshStars, type Star } from './queries';

export function describeRun({ id, name, tags, note }: RunListing): Promise<void> {
  return editLabels({
    title: `Run ${id}`,
    labels: { name, tags: tags.join(', '), note },
    async save(labels) {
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
  return editLabels({
    title: 'Starred individual',
    labels: { name, note },
    async save(labels) {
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
