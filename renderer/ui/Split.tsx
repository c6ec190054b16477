import { Fragment, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';

import { Contained } from './notices';

interface Pane {
  readonly id: string;
  readonly content: ReactNode;
  /** Pixels, or a percentage such as `'30%'`. */
  readonly size?: number | string;
  readonly least?: number;
}

interface SplitProps {
  readonly id: string;
  /** One above another, rather than side by side. */
  readonly isStacked?: boolean;
  readonly panes: readonly (Pane | false)[];
}

/** Panes that resize and remember their sizes. A fault in one leaves the others working. */
export function Split({ id, isStacked, panes }: SplitProps): ReactNode {
  const direction = isStacked ? 'vertical' : 'horizontal';
  const present = panes.filter((pane) => pane !== false);
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id,
    panelIds: present.map((pane) => pane.id),
    onlySaveAfterUserInteractions: true,
    storage: localStorage,
  });
  return (
    <Group orientation={direction} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      {present.map((pane, index) => (
        <Fragment key={pane.id}>
          {index > 0 && <Separator className="splitter" />}
          <Panel id={pane.id} defaultSize={pane.size} minSize={pane.least ?? 120} style={CLIPPED}>
            <Contained>{pane.content}</Contained>
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}

const CLIPPED = { overflow: 'hidden' };
