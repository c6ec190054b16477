import { Download } from 'lucide-react';
import type { ReactNode } from 'react';

import type { SourceFile } from '#core/language/syntax/diagnostics';

import { exporting } from '../../archive/exporting';
import { Menu } from '../../commands/Menu';
import { service } from '../../connection/service';
import { Button } from '../../ui/Button';

const TABLES = [
  ['players', 'Humanness of each player'],
  ['clips', 'Votes per clip'],
  ['bias', 'Bias towards the followed side'],
] as const;

interface CsvMenuProps {
  readonly of: { readonly id: number } | SourceFile;
  /** How the files' names begin. */
  readonly name: string;
  readonly blocked?: string;
}

export function CsvMenu({ of, name, blocked }: CsvMenuProps): ReactNode {
  const commands = TABLES.map(([table, label]) =>
    exporting(label, `${name}-${table}`, () => service.studies.csv({ of, table }), blocked),
  );
  return (
    <Menu groups={[commands]}>
      <Button icon={Download} label="CSV" />
    </Menu>
  );
}
