import { X } from 'lucide-react';
import type { ReactNode } from 'react';

import type { OpenDocument } from '../../state/documents/document';
import { IconButton } from '../../ui/Button';
import { closeTree, showTree } from './commands/subtrees';

/** The trees of an XML file that have been opened by themselves. */
export function TreeTabs({ document }: { readonly document: OpenDocument }): ReactNode {
  const { treeTabs, treeTab } = document;
  if (treeTabs.length === 0) return null;
  return (
    <nav className="view-tabs tree-tabs" aria-label="Trees">
      {[undefined, ...treeTabs].map((tree) => (
        <span key={tree === undefined ? '' : `tree ${tree}`} data-current={tree === treeTab}>
          <button
            type="button"
            aria-current={tree === treeTab}
            onClick={() => showTree(document, tree)}
          >
            {tree ?? 'All trees'}
          </button>
          {tree !== undefined && (
            <IconButton
              icon={X}
              label={`Close ${tree}`}
              onClick={() => closeTree(document, tree)}
            />
          )}
        </span>
      ))}
    </nav>
  );
}
