import { Ellipsis } from 'lucide-react';
import { memo, type ReactNode } from 'react';

import { required } from '#core/errors';
import type { TypeName } from '#core/language/vocabulary/vocabulary';

import { Menu } from '../../commands/controls';
import { NodeIcon } from '../../panes/graph/NodeIcon';
import type { OpenDocument } from '../../state/documents/document';
import { activeDocument, graphBlocked } from '../../state/documents/store';
import { IconButton } from '../../ui/Button';
import { attempt } from '../../ui/toasts';

type Action = (document: OpenDocument, name: string) => unknown;

/** What can be done with each entry of a list. */
export interface EntryActions {
  readonly goTo: Action;
  readonly menu: readonly { label: string; run: Action; edits?: boolean }[];
}

interface EntryRowProps {
  readonly name: string;
  readonly type: TypeName;
  readonly icon: string;
  readonly title: string;
  readonly figure?: string;
  readonly actions: EntryActions;
}

/** A declaration or a tree, under the palette. It takes no document, so that an edit does not redraw every one. */
export const EntryRow = memo(function EntryRow(props: EntryRowProps): ReactNode {
  const { name, type, icon, title, figure, actions } = props;
  const commands = actions.menu.map(({ label, run, edits }) => ({
    id: label,
    label,
    blocked: () => (edits ? graphBlocked(required(activeDocument())) : undefined),
    run: () => run(required(activeDocument()), name),
  }));
  return (
    <div className="row">
      <NodeIcon type={type} name={icon} />
      <button
        type="button"
        className="grow ellipsis"
        title={title}
        onClick={() => attempt(() => actions.goTo(required(activeDocument()), name))}
      >
        {name}
      </button>
      {figure !== undefined && <span className="figure">{figure}</span>}
      <Menu groups={[commands]} align="start">
        <IconButton icon={Ellipsis} label={`More for ${name}`} />
      </Menu>
    </div>
  );
});
