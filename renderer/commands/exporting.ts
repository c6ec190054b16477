import { Download } from 'lucide-react';

import { withProgress } from '../ui/dialogs';
import { download } from '../ui/download';
import type { Command } from './command';

type Fetch = (signal: AbortSignal) => Promise<string | AsyncIterable<string>>;

/** The command that saves a table as `name`.csv. */
export function exporting(label: string, name: string, fetch: Fetch, blocked?: string): Command {
  return {
    id: `export.${name}`,
    label,
    icon: Download,
    blocked: () => blocked,
    run: () => exportFile(`${name}.csv`, 'text/csv', fetch),
  };
}

/** Saves a text that may be long in coming, and can be cancelled meanwhile. */
export async function exportFile(file: string, type: string, fetch: Fetch): Promise<void> {
  const blob = await withProgress(`Exporting ${file}`, async (signal) => {
    const table = await fetch(signal);
    const pieces: Blob[] = [];
    for await (const piece of typeof table === 'string' ? [table] : table)
      pieces.push(new Blob([piece]));
    return new Blob(pieces, { type });
  });
  if (blob) download(file, blob);
}
