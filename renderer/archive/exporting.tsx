import { Download } from 'lucide-react';

import type { Command } from '../commands/command';
import { Button } from '../ui/Button';
import { DialogFrame, showDialog } from '../ui/dialogs';
import { download } from '../ui/download';

/** A table that comes sooner than this needs no word that it is coming. */
const QUIET_MS = 500;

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
  const stop = new AbortController();
  let close: (() => void) | undefined;
  const notice = setTimeout(() => {
    const shown = showDialog((answer) => {
      close = answer;
      return (
        <DialogFrame title={`Exporting ${file}`}>
          <progress aria-label="Progress" style={{ width: '100%' }} />
          <div className="dialog-buttons">
            <Button label="Cancel" onClick={() => answer()} />
          </div>
        </DialogFrame>
      );
    });
    void shown.then(() => stop.abort());
  }, QUIET_MS);
  try {
    const table = await fetch(stop.signal);
    const pieces: Blob[] = [];
    for await (const piece of typeof table === 'string' ? [table] : table)
      pieces.push(new Blob([piece]));
    if (!stop.signal.aborted) download(file, new Blob(pieces, { type }));
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    clearTimeout(notice);
    if (!stop.signal.aborted) close?.();
  }
}
