import type { ReactNode } from 'react';

import type { Command } from '../../commands/command';
import { CommandButton } from '../../commands/controls';

const MOST_LISTED = 200;

interface PaletteListProps<Entry> {
  readonly title: string;
  readonly label?: string;
  readonly add: Command;
  readonly entries: readonly Entry[];
  readonly renderEntry: (entry: Entry) => ReactNode;
}

/** The list under the palette, of what a file declares or a project holds. */
export function PaletteList<Entry>({
  title,
  label = title,
  add,
  entries,
  renderEntry,
}: PaletteListProps<Entry>): ReactNode {
  return (
    <section className="declarations column" aria-label={label}>
      <header className="row">
        <h2 className="caption grow">{title}</h2>
        <CommandButton command={add} />
      </header>
      <ul className="scroll">{entries.slice(0, MOST_LISTED).map(renderEntry)}</ul>
    </section>
  );
}
