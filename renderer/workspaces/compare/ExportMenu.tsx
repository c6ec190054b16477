import { Download } from 'lucide-react';
import type { ReactNode } from 'react';

import { required } from '#core/errors';

import type { Command } from '../../commands/command';
import { Menu } from '../../commands/controls';
import { exportFile } from '../../commands/exporting';
import { service } from '../../connection/service';
import { IconButton } from '../../ui/Button';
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
      await exportFile(`episodes.${format}`, MEDIA_TYPES[format], (signal) =>
        service.comparison.results({ scenario, episodes, seed, trees, format }, { signal }),
      );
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
