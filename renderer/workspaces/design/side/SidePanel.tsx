import { RadioGroup } from 'radix-ui';
import { memo, type ReactNode } from 'react';

import { capitalised } from '#core/wording';

import { keysLabel } from '../../../commands/keys';
import type { OpenDocument } from '../../../state/documents/document';
import { useSettled } from '../../../state/documents/useSettled';
import { usePreferences } from '../../../state/preferences';
import { Contained } from '../../../ui/notices';
import { Tip } from '../../../ui/Tip';
import { Palette } from '../Palette';
import { TestsPane } from '../tests/TestsPane';
import { Blackboard } from './Blackboard';
import { showSideTab, SIDE_COMMANDS, type SideTab } from './commands';
import { Inspector } from './Inspector';
import { Outline } from './Outline';
import { Words } from './Words';
import './side.css';

/** Only the chosen tab has room for its name. The open files are the workspace's only tabs, to a screen reader. */
const SideTabs = memo(function SideTabs({ chosen }: { readonly chosen: SideTab }): ReactNode {
  return (
    <RadioGroup.Root
      className="view-tabs"
      aria-label="Side panel"
      value={chosen}
      onValueChange={(tab) => showSideTab(tab as SideTab)}
    >
      {Object.entries(SIDE_COMMANDS).map(([tab, command]) => (
        <Tip key={tab} text={capitalised(tab)} keys={keysLabel(command)}>
          <RadioGroup.Item value={tab} aria-label={capitalised(tab)}>
            {command.icon && <command.icon />}
            {tab === chosen && capitalised(tab)}
          </RadioGroup.Item>
        </Tip>
      ))}
    </RadioGroup.Root>
  );
});

const SideContent = memo(function SideContent({
  document,
  chosen,
}: {
  readonly document: OpenDocument;
  readonly chosen: SideTab;
}): ReactNode {
  const panes: Record<SideTab, ReactNode> = {
    palette: <Palette document={document} />,
    inspector: <Inspector key={document.id} document={document} />,
    outline: <Outline key={document.id} document={document} />,
    blackboard: <Blackboard key={document.id} document={document} />,
    tests: <TestsPane key={document.id} document={document} />,
    words: <Words key={document.id} document={document} />,
  };
  return panes[chosen];
});

/** The column beside the graph. */
export function SidePanel({ document }: { readonly document: OpenDocument }): ReactNode {
  const chosen = usePreferences(({ sideTab }) => sideTab);
  const settled = useSettled(document);
  const readsAll = chosen === 'outline' || chosen === 'words';
  return (
    <div className="pane side-panel">
      <SideTabs chosen={chosen} />
      <div className="grow side-content">
        <Contained key={chosen}>
          <SideContent document={readsAll ? settled : document} chosen={chosen} />
        </Contained>
      </div>
    </div>
  );
}
