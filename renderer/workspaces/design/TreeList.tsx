import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';

import { treeWithId } from '#core/drawing/subtrees';
import type { XmlProject } from '#core/language/xml/document';
import type { XmlTree } from '#core/language/xml/project';
import { baseName } from '#core/wording';

import { askToRenameInProject } from '../../panes/graph/commands/names';
import { NODE_COMMANDS } from '../../panes/graph/commands/nodes';
import { openTree } from '../../panes/graph/commands/subtrees';
import { goToSite } from '../../state/documents/store';
import { type EntryActions, EntryRow } from './EntryRow';
import { PaletteList } from './PaletteList';

const ADD_TREE = { ...NODE_COMMANDS.addTree, icon: Plus };

const ACTIONS: EntryActions = {
  goTo(document, id) {
    const root = treeWithId(document.shown, id);
    return root ? goToSite(document, root) : openTree(document, id);
  },
  menu: [
    { label: 'Open in its own tab', run: openTree },
    {
      label: 'Rename…',
      edits: true,
      run: (document, name) => askToRenameInProject(document, { kind: 'tree', name }),
    },
  ],
};

/** Every tree of an XML file's project, its own first. */
export function TreeList({ project }: { readonly project: XmlProject }): ReactNode {
  const isOwn = ({ file }: XmlTree): number => Number(file === project.own);
  const trees = [...project.trees.values()].toSorted((a, b) => isOwn(b) - isOwn(a));
  return (
    <PaletteList
      title="Trees"
      label="Trees of the project"
      add={ADD_TREE}
      entries={trees}
      renderEntry={({ id, file }) => (
        <li key={id} data-type="task">
          <EntryRow
            name={id}
            type="task"
            icon="SubTree"
            title={`Go to ${id}, of ${baseName(file.source.file)}`}
            actions={ACTIONS}
          />
        </li>
      )}
    />
  );
}
