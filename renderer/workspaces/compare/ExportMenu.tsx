import { Download } from 'lucide-react';
import type { ReactNode } from 'react';

import { required } from '#core/errors';

import type { Command } from '../../commands/command';
import { Menu } from '../../commands/controls';
import { service } from '../../connection/service';
import { IconButton } from '../../ui/Button';
import { withProgress } from '../../ui/dialogs';
import { download } from '../../ui/download';
import type { Scored } from './scoring';

const MEDIA_TYPES = { csv: 'text/csv', json: 'application/json' } as const;

function exporting(scored: readonly Scored[], format: keyof typeof MEDIA_TYPES): Command {
  return {
    id: `compare.export.${format}`,
    label: `Every episode as ${format.toUpperCase()}`,
    async run() {
      const { scenario, episodes, seed } = required(scored[0]).result.request;
      const trees = scored.map(({ contender, result }) => ({
        name: contender.file.name,
        program: result.request.program,
      }));
      const text = await withProgress('Exporting the episodes', (signal) =>
        service.comparison.results({ scenario, episodes, seed, trees, format }, { signal }),
      );
      if (text !== undefined)
        download(`episodes.${format}`, new Blob([text], { type: MEDIA_TYPES[format] }));
    },
  };
}

/** Saves each contender's results, episode by episode. */
export function ExportMenu({ scored }: { readonly scored: readonly Scored[] }): ReactNode {
  if (scored.length === 0) return null;
  return (
    <Menu groups={[[exporting(scored, 'csv'), exporting(scored, 'json')]]}>
      <IconButton icon={Download} label="Export the episodes" />
    </Menu>
  );
}
