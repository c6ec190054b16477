import { Ellipsis, Plus } from 'lucide-react';
import type { ReactNode } from 'react';

import { treeWithId } from '#core/drawing/subtrees';
import type { XmlProject } from '#core/language/xml/document';
import type { XmlTree } from '#core/language/xml/project';
import { baseName } from '#core/wording';

import type { Command } from '../../commands/command';
import { Menu } from '../../commands/controls';
import { askToRenameInProject } from '../../panes/graph/commands/names';
import { NODE_COMMANDS } from '../../panes/graph/commands/nodes';
import { openTree } from '../../panes/graph/commands/subtrees';
import { NodeIcon } from '../../panes/graph/NodeIcon';
import type { OpenDocument } from '../../state/documents/document';
import { goToSite, graphBlocked } from '../../state/documents/store';
import { IconButton } from '../../ui/Button';
import { attempt } from '../../ui/toasts';
import { PaletteList } from './PaletteList';

const ADD_TREE = { ...NODE_COMMANDS.addTree, icon: Plus };

interface TreeListProps {
  readonly document: OpenDocument;
  readonly project: XmlProject;
}

/** Every tree of an XML file's project, its own first. */
export function TreeList({ document, project }: TreeListProps): ReactNode {
  const isOwn = ({ file }: XmlTree): number => Number(file === project.own);
  const trees = [...project.trees.values()].toSorted((a, b) => isOwn(b) - isOwn(a));
  return (
    <PaletteList
      title="Trees"
      label="Trees of the project"
      add={ADD_TREE}
      entries={trees}
      renderEntry={(tree) => <TreeEntry key={tree.id} document={document} tree={tree} />}
    />
  );
}

function TreeEntry({ document, tree }: { document: OpenDocument; tree: XmlTree }): ReactNode {
  const { id, file } = tree;
  const commands: Command[] = [
    { id: 'tab', label: 'Open in its own tab', run: () => openTree(document, id) },
    {
      id: 'rename',
      label: 'Rename…',
      blocked: () => graphBlocked(document),
      run: () => askToRenameInProject(document, { kind: 'tree', name: id }),
    },
  ];
  const goTo = (): unknown => {
    const root = treeWithId(document.shown, id);
    return root ? goToSite(document, root) : openTree(document, id);
  };
  return (
    <li data-type="task">
      <div className="row">
        <NodeIcon type="task" name="SubTree" />
        <button
          type="button"
          className="grow ellipsis"
          title={`Go to ${id}, of ${baseName(file.source.file)}`}
          onClick={() => attempt(goTo)}
        >
          {id}
        </button>
        <Menu groups={[commands]} align="start">
          <IconButton icon={Ellipsis} label={`More for ${id}`} />
        </Menu>
      </div>
    </li>
  );
}
