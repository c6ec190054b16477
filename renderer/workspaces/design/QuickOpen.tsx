import { BookOpen, FileText } from 'lucide-react';

import type { SourceFile } from '#core/language/syntax/diagnostics';
import { baseName } from '#core/wording';
import { WORLDS } from '#core/worlds/registry';

import { blurbOf, EXAMPLES, exampleTreesOf } from '../../state/documents/examples';
import { openExample, openFile } from '../../state/documents/files';
import { usePreferences } from '../../state/preferences';
import { showDialog } from '../../ui/dialogs';
import { described, QuickPick, type QuickPickItem } from '../../ui/QuickPick';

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

function exampleItem({ file, text }: SourceFile): QuickPickItem<() => unknown> {
  const content = described(BookOpen, baseName(file), blurbOf(text));
  return { key: file, words: file, content, value: () => openExample(file) };
}

/** Lists recent files and the examples, each by the first line of its comment. */
export async function showQuickOpen(): Promise<void> {
  const { recentFiles } = usePreferences.getState();
  const recent = recentFiles.map((path) => ({
    key: path,
    words: path,
    content: described(FileText, baseName(path), path),
    value: () => openFile(path),
  }));
  const examples = Object.entries(EXAMPLE_GROUPS).map(
    ([heading, trees]) => [heading, trees.map(exampleItem)] as const,
  );
  const open = await showDialog<() => unknown>((answer) => (
    <QuickPick<() => unknown>
      title="Recent files and examples"
      placeholder="Search recent files and examples"
      groups={{ Recent: recent, ...Object.fromEntries(examples) }}
      onPick={answer}
    />
  ));
  await open?.();
}
