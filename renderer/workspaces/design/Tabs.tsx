import { ChevronDown, Plus, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, type WheelEvent } from 'react';

import { CommandButton, Menu } from '../../commands/controls';
import { isUnsaved, type OpenDocument } from '../../state/documents/document';
import { activate, useDocuments } from '../../state/documents/store';
import { IconButton } from '../../ui/Button';
import { attempt } from '../../ui/toasts';
import { useSize } from '../../ui/useSize';
import { DOCUMENT_COMMANDS } from './commands';
import { closeDocument } from './saving';
import './tabs.css';

const NEW_TAB = { ...DOCUMENT_COMMANDS.create, icon: Plus };

const scrollIntoView = (tab: HTMLElement | null): void =>
  tab?.scrollIntoView({ inline: 'nearest' });

/** Most mice have no wheel that goes across. */
const scrollSideways = ({ currentTarget, deltaY }: WheelEvent): void =>
  currentTarget.scrollBy({ left: deltaY });

export function Tabs(): ReactNode {
  const { documents, activeId } = useDocuments();
  const strip = useRef<HTMLDivElement>(null);
  const row = useRef<HTMLDivElement>(null);
  const overflows = useSize(row).width > useSize(strip).width + 1;
  // The button for all tabs takes room from the strip, and may push the active one out.
  useEffect(() => {
    if (overflows) scrollIntoView(row.current?.querySelector('[data-active=true]') ?? null);
  }, [overflows]);
  const goingTo = documents.map(({ id, name }) => ({
    id,
    label: name,
    checked: () => id === activeId,
    run: () => activate(id),
  }));
  return (
    <div className="row grow tab-strip">
      {/* A tab list may hold only tabs, so it claims them from among their close buttons. */}
      <div
        role="tablist"
        aria-label="Open trees"
        aria-owns={documents.map(({ id }) => `tab-${id}`).join(' ')}
        className="unseen"
      />
      <div className="tabs" ref={strip} onWheel={scrollSideways}>
        <div className="tab-row" ref={row}>
          {documents.map((document) => (
            <Tab key={document.id} document={document} isActive={document.id === activeId} />
          ))}
        </div>
      </div>
      {overflows && (
        <Menu groups={[goingTo]}>
          <IconButton icon={ChevronDown} label="All open trees" />
        </Menu>
      )}
      <CommandButton command={NEW_TAB} />
    </div>
  );
}

function Tab({
  document,
  isActive,
}: {
  readonly document: OpenDocument;
  readonly isActive: boolean;
}): ReactNode {
  const { id, name, path } = document;
  const close = (): void => attempt(() => closeDocument(id));
  const unsaved = isUnsaved(document);
  return (
    <div
      className="tab"
      data-active={isActive}
      data-unsaved={unsaved}
      ref={isActive ? scrollIntoView : undefined}
      onAuxClick={({ button }) => button === 1 && close()}
    >
      <button
        type="button"
        role="tab"
        id={`tab-${id}`}
        className="ellipsis"
        aria-selected={isActive}
        aria-label={unsaved ? `${name}, unsaved` : name}
        title={path ?? 'Not saved to a file yet'}
        onClick={() => activate(id)}
      >
        {name}
      </button>
      <button type="button" className="tab-close" aria-label={`Close ${name}`} onClick={close}>
        <X />
      </button>
    </div>
  );
}
