import { Command as Finder } from 'cmdk';
import { BookOpen, FileText } from 'lucide-react';

import { baseName } from '#core/wording';
import { WORLDS } from '#core/worlds/registry';

import { matchWords } from '../../commands/CommandPalette';
import { blurbOf, EXAMPLES, exampleTreesOf } from '../../state/documents/examples';
import { openExample, openFile } from '../../state/documents/files';
import { usePreferences } from '../../state/preferences';
import { DialogFrame, showDialog } from '../../ui/dialogs';

const TREES = EXAMPLES.filter(({ file }) => file.endsWith('.bt'));
const OF_OTHER_WORLDS = WORLDS.slice(1).map(
  (world) => [world.title, exampleTreesOf(world)] as const,
);
const EXAMPLE_GROUPS = {
  Examples: TREES.filter(
    (tree) =>
      !tree.file.includes('/thesis/') &&
      !OF_OTHER_WORLDS.flatMap(([, trees]) => trees).includes(tree),
  ),
  ...Object.fromEntries(OF_OTHER_WORLDS),
  'From the thesis': TREES.filter(({ file }) => file.includes('/thesis/')),
};

/** Lists recent files and the examples, each by the first line of its comment. */
export async function showQuickOpen(): Promise<void> {
  const { recentFiles } = usePreferences.getState();
  const open = await showDialog<() => unknown>((answer) => (
    <DialogFrame title="Recent files and examples" shape="wide bare">
      <Finder className="finder" label="Recent files and examples" filter={matchWords} loop>
        <Finder.Input placeholder="Search recent files and examples" />
        <Finder.List>
          <Finder.Empty>Nothing has that name.</Finder.Empty>
          {recentFiles.length > 0 && (
            <Finder.Group heading="Recent">
              {recentFiles.map((path) => (
                <Finder.Item
                  key={path}
                  className="menu-item"
                  value={path}
                  onSelect={() => answer(() => openFile(path))}
                >
                  <FileText className="soft" />
                  {baseName(path)}
                  <span className="grow faint ellipsis">{path}</span>
                </Finder.Item>
              ))}
            </Finder.Group>
          )}
          {Object.entries(EXAMPLE_GROUPS).map(([heading, examples]) => (
            <Finder.Group key={heading} heading={heading}>
              {examples.map(({ file, text }) => (
                <Finder.Item
                  key={file}
                  className="menu-item"
                  value={file}
                  onSelect={() => answer(() => openExample(file))}
                >
                  <BookOpen className="soft" />
                  {baseName(file)}
                  <span className="grow faint ellipsis">{blurbOf(text)}</span>
                </Finder.Item>
              ))}
            </Finder.Group>
          ))}
        </Finder.List>
      </Finder>
    </DialogFrame>
  ));
  await open?.();
}
