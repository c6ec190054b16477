import { TriangleAlert, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';

import { outlineOf } from '#core/language/edits/outline';

import { CommandButton } from '../../commands/CommandButton';
import { DEBUG_COMMANDS } from '../../debugger/commands';
import { hasErrors, type OpenDocument } from '../../documents/document';
import { Empty } from '../../ui/Empty';
import { NODE_COMMANDS } from './node-commands';
import { SearchBar } from './SearchBar';
import { VIEW_COMMANDS } from './view-commands';

const { zoomOut, zoomIn, fit, turn, fold, minimap, find } = VIEW_COMMANDS;
const TOOLS = [
  zoomOut,
  zoomIn,
  fit,
  turn,
  fold,
  minimap,
  find,
  DEBUG_COMMANDS.coverage,
  DEBUG_COMMANDS.impact,
];

/** What lies over the canvas: its tools, and whatever needs saying about the graph as a whole. */
export function GraphOverlays({ document }: { readonly document: OpenDocument }): ReactNode {
  const { parsed, shown } = document;
  const bare = outlineOf(shown).sites.length === 0;
  const fresh = shown.trees.length === 1 && shown.trees[0]?.kind === 'hole' && !hasErrors(parsed);
  return (
    <>
      {bare && !hasErrors(parsed) && (
        <Empty
          icon={Workflow}
          title="This file holds no tree"
          advice="Add one here, or type one in the text."
        >
          <CommandButton command={NODE_COMMANDS.addTree} look="primary" />
        </Empty>
      )}
      {fresh && <p className="graph-hint">Click the empty slot to choose the first action.</p>}
      {hasErrors(parsed) && (
        <p className="banner graph-notice" role="status">
          <TriangleAlert />
          {shown === parsed
            ? 'The text has errors. Mend them to edit the graph.'
            : 'The text has errors, so this is the last graph that had none.'}
        </p>
      )}
      <span className="graph-credit faint">React Flow</span>
      <SearchBar document={document} />
      <div className="graph-tools" role="toolbar" aria-label="View">
        {TOOLS.map((command) => (
          <CommandButton key={command.id} command={command} />
        ))}
      </div>
    </>
  );
}
