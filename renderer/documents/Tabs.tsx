import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';

import { CommandButton } from '../commands/CommandButton';
import { attempt } from '../ui/toasts';
import { DOCUMENT_COMMANDS } from './commands';
import { isUnsaved } from './document';
import { closeDocument } from './files';
import { activate, useDocuments } from './store';
import './documents.css';

const NEW_TAB = { ...DOCUMENT_COMMANDS.create, icon: Plus };

const scrollIntoView = (tab: HTMLElement | null): void =>
  tab?.scrollIntoView({ inline: 'nearest' });

export function Tabs(): ReactNode {
  const { documents, activeId } = useDocuments();
  return (
    <div className="row grow tab-strip">
      {/* A tab list may hold only tabs, so it claims them from among their close buttons. */}
      <div
        role="tablist"
        aria-label="Open trees"
        aria-owns={documents.map(({ id }) => `tab-${id}`).join(' ')}
        className="unseen"
      />
      <div className="tabs">
        {documents.map((document) => {
          const { id, name, path } = document;
          const close = (): void => attempt(() => closeDocument(id));
          const unsaved = isUnsaved(document);
          return (
            <div
              key={id}
              className="tab"
              data-active={id === activeId}
              data-unsaved={unsaved}
              ref={id === activeId ? scrollIntoView : undefined}
              onAuxClick={({ button }) => button === 1 && close()}
            >
              <button
                type="button"
                role="tab"
                id={`tab-${id}`}
                className="ellipsis"
                aria-selected={id === activeId}
                aria-label={unsaved ? `${name}, unsaved` : name}
                title={path ?? 'Not saved to a file yet'}
                onClick={() => activate(id)}
              >
                {name}
              </button>
              <button
                type="button"
                className="tab-close"
                aria-label={`Close ${name}`}
                onClick={close}
              >
                <X />
              </button>
            </div>
          );
        })}
      </div>
      <CommandButton command={NEW_TAB} />
    </div>
  );
}
